"""The format, as the steps that build it, and whether a database keeps to it."""

import json
import sqlite3
import zlib
from pathlib import Path
from typing import Any

from upcard.errors import UpcardError
from upcard.storage.files import DamageError

APPLICATION_ID = int.from_bytes(b"UPCD")
# A change of format is a new step, never an edit.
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
# Above this, start-up checks only the newest rows, so that it does not grow with the history.
CHECKED_IN_FULL = 2_000_000  # bytes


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


def inspect(db: sqlite3.Connection, path: Path, *, in_full: bool = False) -> bool:
    """Whether it holds a table. Raises DamageError, or refuses a newer format."""
    version = version_of(db)
    if version == 0 and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
        return False
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID or version < 1:
        raise DamageError("it is not an Upcard database")
    refuse_newer(path, version)
    if in_full or path.stat().st_size <= CHECKED_IN_FULL:
        (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise DamageError("its pages do not fit together")
    for table in ("rounds", "ledger"):
        db.execute(f"SELECT * FROM {table} ORDER BY id DESC LIMIT 1").fetchall()
    return read_state(db) is not None


def read_state(db: sqlite3.Connection) -> dict[str, Any] | None:
    row = db.execute("SELECT CAST(json AS BLOB), crc FROM state").fetchone()
    if row is None:
        return None
    if zlib.crc32(row[0] or b"") != row[1]:
        raise DamageError("the saved table fails its checksum")
    state: dict[str, Any] = json.loads(row[0])
    return state


def last_id(db: sqlite3.Connection, table: str) -> int:
    return int(db.execute(f"SELECT coalesce(max(id), 0) FROM {table}").fetchone()[0])


def leads_to(earlier: sqlite3.Connection, later: sqlite3.Connection) -> bool:
    """Whether `later` has the ledger entry that `earlier` ends on."""
    query, at = "SELECT * FROM ledger WHERE id = ?", [last_id(earlier, "ledger")]
    return bool(earlier.execute(query, at).fetchone() == later.execute(query, at).fetchone())
