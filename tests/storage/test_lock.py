"""One table to a folder, and nothing takes SQLite's own lock from it."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from support.helpers import UPCARD, upcard
from support.house import House
from support.tables import Evening
from upcard.storage.lock import is_locked


def second_table(data):
    (data.parent / "nothing").touch()
    command = [*UPCARD, "sim", "--data", data, "--script", data.parent / "nothing"]
    return subprocess.run(command, capture_output=True, text=True)


def as_a_folder(path):
    """Which nobody can write to, root included."""
    path.unlink(missing_ok=True)
    path.mkdir()


@pytest.mark.parametrize(
    "upset", [Path.unlink, as_a_folder, lambda path: path.write_bytes(bytes(4096))]
)
def test_whatever_becomes_of_the_lock_file_one_table_starts_and_no_second(tmp_path, upset):
    with closing(Evening(data=(data := tmp_path / "data"))):
        upset(data / "lock")
        assert "already running" in second_table(data).stderr
    with closing(Evening(data=data)):
        assert is_locked(data)
    assert not is_locked(data)


def test_the_first_releases_lock_is_respected(tmp_path):
    (data := tmp_path / "data").mkdir()
    with closing(sqlite3.connect(data / "lock", isolation_level=None)) as theirs:
        theirs.execute("PRAGMA journal_mode = OFF")
        theirs.execute("BEGIN EXCLUSIVE")
        assert "already running" in second_table(data).stderr


def test_reading_history_in_the_table_leaves_its_journal_safe_from_other_programs():
    look = "import sqlite3, sys;(db := sqlite3.connect(sys.argv[1])).execute('SELECT 1 FROM state')"
    look += "; db.close()"
    with House(cards="A A 9 K K 9") as house:
        house.pair().deal().api("history")
        house.request("GET", "/panel/history.csv")
        upcard("history", "--data", house.data)
        subprocess.run([sys.executable, "-c", look, house.data / "upcard.db"], check=True)
        assert (house.data / "upcard.db-wal").exists()
