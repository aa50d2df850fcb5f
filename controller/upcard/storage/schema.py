"""The format, as the steps that build it. A change of format is a new step, never an edit."""

import sqlite3
from pathlib import Path

from upcard.errors import UpcardError

APPLICATION_ID = int.from_bytes(b"UPCD")
MIGRATIONS: tuple[str, ...] = (
    """
    CREATE TABLE state (
        id INTEGER PRIMARY KEY CHECK (id = 1), json TEXT NOT NULL, crc INTEGER NOT NULL);
    CREATE TABLE rounds (
        id INTEGER PRIMARY KEY, number INTEGER NOT NULL, time TEXT NOT NULL, record TEXT NOT NULL);
    CREATE TABLE ledger (
        id INTEGER PRIMARY KEY, time TEXT NOT NULL, round INTEGER NOT NULL, seat INTEGER NOT NULL,
        player TEXT NOT NULL, amount INTEGER NOT NULL, reason TEXT NOT NULL);
    CREATE TABLE reversals (
        id INTEGER PRIMARY KEY, time TEXT NOT NULL, round_id INTEGER NOT NULL UNIQUE);
    CREATE INDEX evenings ON ledger (id) WHERE reason = 'new-evening';
    """,
)
FACTS = ("rounds", "ledger", "reversals")  # rows are only ever added to these


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection) -> None:
    """Each step happens whole or not at all."""
    for version in range(version_of(db), len(MIGRATIONS)):
        db.executescript(
            f"BEGIN IMMEDIATE; {MIGRATIONS[version]}; PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {version + 1}; COMMIT;"
        )


def refuse_newer(path: Path, version: int) -> None:
    if version > len(MIGRATIONS):
        raise UpcardError(
            f"{path} was written by a newer Upcard (format {version}; this one reads up to "
            f"{len(MIGRATIONS)}). It has not been touched. Upgrade Upcard, or use another --data."
        )


def refuse_newer_header(path: Path) -> None:
    """The same from the file's first bytes, before SQLite makes any file beside it."""
    if path.is_file():
        with path.open("rb") as file:
            header = file.read(72)
        if int.from_bytes(header[68:]) == APPLICATION_ID:
            refuse_newer(path, int.from_bytes(header[60:64]))
