"""What reaches the disk, and in what order."""

import os
import sqlite3
from contextlib import closing

from support.books import rows
from upcard.storage.files import write_whole
from upcard.storage.store import Store


def test_the_store_writes_its_database_and_its_backup_with_full_flushes(tmp_path, monkeypatch):
    connect, writes = sqlite3.connect, {}

    class Watched(sqlite3.Connection):
        def execute(self, sql, *parameters):
            if sql.startswith(("INSERT", "REPLACE")):
                path = super().execute("PRAGMA database_list").fetchone()[2]
                level = super().execute("PRAGMA synchronous").fetchone()[0]
                writes.setdefault(path, set()).add(level)
            return super().execute(sql, *parameters)

    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k | {"factory": Watched}))
    with closing(Store(tmp_path)) as store:
        store.open()
        store.save("{}", 0, [])
        store.back_up()
    (tmp_path / "upcard.db").write_bytes(b"rubbish" * 999)
    with closing(Store(tmp_path)) as store:
        store.open()  # which makes it anew, as partial.db
    full, names = 2, ("upcard.db", "backup/upcard.db", "partial.db")
    assert writes == {str(tmp_path / name): {full} for name in names}
    assert rows(tmp_path, "PRAGMA journal_mode") == [("wal",)]


def watch_flushes(monkeypatch, target):
    """For each fsync: the file flushed, its size, and what `target` held just then."""
    flushes = []

    def fsync(descriptor):
        about = os.fstat(descriptor)
        flushes.append((about.st_ino, about.st_size, target.exists() and target.read_bytes()))

    monkeypatch.setattr(os, "fsync", fsync)
    return flushes


def test_a_new_file_is_flushed_before_it_takes_the_old_ones_place(tmp_path, monkeypatch):
    (path := tmp_path / "table.toml").write_bytes(b"old")
    flushes = watch_flushes(monkeypatch, path)
    write_whole(path, b"newer")
    assert flushes[0] == (path.stat().st_ino, len(b"newer"), b"old")
    if os.name == "posix":  # and then its folder, which holds the new name
        assert [(file, held) for file, _, held in flushes[1:]] == [
            (tmp_path.stat().st_ino, b"newer")
        ]
