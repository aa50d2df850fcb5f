"""Reads a database, and decides whether it can be trusted."""

import json
import sqlite3
import zlib
from pathlib import Path
from typing import Any

from upcard.storage.errors import DamageError
from upcard.storage.schema import APPLICATION_ID, refuse_newer, version_of

# Above this, start-up checks only the newest rows, so that it does not grow with the history.
CHECKED_IN_FULL = 2_000_000  # bytes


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
