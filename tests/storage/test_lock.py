"""One table to a folder, and nothing takes SQLite's own lock from it."""

import subprocess
import sys
from contextlib import closing

import pytest

from support.helpers import UPCARD, upcard
from support.house import House
from support.tables import Evening
from upcard.storage.lock import InUseError, is_locked, lock


def second_table(data):
    (data.parent / "nothing").touch()
    command = [*UPCARD, "sim", "--data", data, "--script", data.parent / "nothing"]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_second_table_is_refused_even_if_every_file_is_deleted(tmp_path):
    data = tmp_path / "data"
    with closing(Evening(data=data)):
        for path in data.iterdir():
            if path.is_file():
                path.unlink()
        assert "already running" in second_table(data).stderr
        assert is_locked(data)
    assert not is_locked(data)


@pytest.mark.parametrize("left_behind", [b"", bytes(4096)], ids=["empty", "junk"])
def test_a_system_that_cannot_lock_a_folder_locks_a_file(tmp_path, monkeypatch, left_behind):
    monkeypatch.setitem(sys.modules, "fcntl", None)
    (tmp_path / "lock").write_bytes(left_behind)
    with lock(tmp_path):
        assert is_locked(tmp_path)
        with pytest.raises(InUseError):
            lock(tmp_path)
    assert not is_locked(tmp_path)


def test_reading_history_in_the_table_leaves_its_journal_safe_from_other_programs():
    look = "import sqlite3, sys;(db := sqlite3.connect(sys.argv[1])).execute('SELECT 1 FROM state')"
    look += "; db.close()"
    with House(cards="A A 9 K K 9") as house:
        house.pair().deal().api("history")
        house.request("GET", "/panel/history.csv")
        upcard("history", "--data", house.data)
        subprocess.run([sys.executable, "-c", look, house.data / "upcard.db"], check=True)
        assert (house.data / "upcard.db-wal").exists()
