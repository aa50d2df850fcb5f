"""Saves the table and the facts that it reports, together or not at all."""

import json
import logging
import sqlite3
import zlib
from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from upcard.contract.events import ChipsMoved, Fact, RoundReversed, RoundSettled, Snapshot
from upcard.errors import UpcardError
from upcard.storage import files
from upcard.storage.backup import Backup
from upcard.storage.files import DamageError, DiskError, sorted_errors, write_whole
from upcard.storage.schema import FACTS, inspect, last_id, migrate, read_state, refuse_newer_header

log = logging.getLogger(__name__)


class Opened(NamedTuple):
    """The saved table, if there is one, and whether it is what a recovery left."""

    saved: Snapshot | None
    was_damaged: bool


class Store:
    """Owns a data folder: its lock, its database and its backup."""

    def __init__(self, folder: Path, connect: files.Connect = files.connect) -> None:
        self.folder, self.path = folder, folder / files.DATABASE
        self._connect = connect
        self._backup = Backup(folder, connect)
        self._lock: sqlite3.Connection | None = None
        self._db: sqlite3.Connection | None = None
        self._last_ids: dict[str, int] = {}
        # A file, so that a cut or a full disk just after a recovery cannot make it forgotten.
        self._recovery = folder / "recovering"
        self._was_damaged = False

    def open(self) -> Opened:
        """May be tried again after a DiskError."""
        with sorted_errors():
            self._lock = self._lock or files.lock(self.folder)
            refuse_newer_header(self.path)
            try:
                self._inspect()
            except DamageError as damage:
                self._recover(damage)
            db = self._database()
            self._last_ids = {table: last_id(db, table) for table in FACTS}
            self._was_damaged = self._recovery.exists()
            return Opened(read_state(db), self._was_damaged)

    def save(self, state: Snapshot, events: Sequence[Fact]) -> None:
        """Returns once it is on the disk. After a DiskError, give the same events again."""
        try:
            with sorted_errors():
                self._write(state, events)
                if self._was_damaged:
                    self._recovery.unlink(missing_ok=True)
                    self._was_damaged = False
        except DiskError:
            self._disconnect()  # a disk that was remounted needs its files opened afresh
            raise
        except DamageError as damage:
            self._disconnect()
            with sorted_errors():
                home = files.set_aside(self.path, self.folder)
            raise UpcardError(
                f"{self.path} is damaged ({damage}), and is kept in {home}. "
                "Start Upcard again: it will go on from its backup."
            ) from damage

    def back_up(self) -> None:
        if self._db is not None:
            self._backup.catch_up(self._db)

    def close(self) -> None:
        self._disconnect()
        if self._lock is not None:
            self._lock.close()
            self._lock = None

    def _inspect(self) -> None:
        # Read-only, so that a damaged or newer file stays as it was found.
        if self.path.exists():
            with sorted_errors(), closing(files.connect_to_read(self.path)) as db:
                if inspect(db, self.path):
                    if self._backup.is_ahead_of(db):
                        raise DamageError("it lacks its newest entries")
                    return
        if self._backup.path.exists():
            raise DamageError("it is missing or empty")

    def _recover(self, damage: DamageError) -> None:
        self._recovery.touch()
        has_backup = self._backup.is_good()
        home = files.set_aside(self.path, self.folder)
        if has_backup:
            with self._backup.path.open("rb") as backup:
                write_whole(self.path, backup)
        else:
            files.set_aside(self._backup.path, self.folder)
        log.warning(
            "%s was damaged (%s).%s %s",
            self.path,
            damage,
            f" It is kept in {home}." if home else "",
            "Going on from the backup." if has_backup else "No backup is good, so starting afresh.",
        )

    def _database(self) -> sqlite3.Connection:
        if self._db is None:
            self._db = self._connect(self.path)
            try:
                self._db.execute("PRAGMA journal_mode = WAL")
                migrate(self._db)
            except BaseException:
                self._disconnect()
                raise
        return self._db

    def _disconnect(self) -> None:
        if self._db is not None:
            self._db.close()
            self._db = None

    def _write(self, state: Snapshot, events: Sequence[Fact]) -> None:
        # We number the rows ourselves, so that repeating a save that did land adds nothing.
        db, ids = self._database(), self._last_ids.copy()
        time = datetime.now(UTC).isoformat(timespec="seconds")

        def add(table: str, *values: object) -> None:
            ids[table] += 1
            marks = ", ?" * len(values)
            db.execute(f"REPLACE INTO {table} VALUES (?{marks})", [ids[table], *values])

        text = json.dumps(state, separators=(",", ":"))
        with db:
            db.execute("BEGIN IMMEDIATE")
            db.execute("REPLACE INTO state VALUES (1, ?, ?)", [text, zlib.crc32(text.encode())])
            for event in events:
                match event:
                    case RoundSettled(number, record):
                        add("rounds", number, time, json.dumps(record, separators=(",", ":")))
                    case RoundReversed():
                        add("reversals", time, ids["rounds"])
                    case ChipsMoved(seat, player, amount, reason):
                        add("ledger", time, state["rounds"], seat, player, amount, reason.value)
        self._last_ids = ids
