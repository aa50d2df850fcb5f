"""Saves the table and the facts that it reports, together or not at all.

A save is one transaction, with the saved table and the new rows of each table of facts. The backup
and the scores' checkpoint are brought up to date apart from it, so that no display waits for them.
`open` puts the folder right first: it finishes what a power cut interrupted, converts older files,
and mends damage.
"""

import logging
import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path

from upcard.contract.events import ChipsMoved, Fact, Recovery, RoundReversed, RoundSettled
from upcard.contract.records import to_json
from upcard.errors import UpcardError
from upcard.storage import files, migrations, schema
from upcard.storage.backup import Backup
from upcard.storage.copy import Copy
from upcard.storage.files import DamageError, DiskError, sorted_errors
from upcard.storage.lock import lock
from upcard.storage.migrations.older_folder import upgrade
from upcard.storage.recovery import (
    MEND,
    finish_interrupted,
    forget_recovery,
    put_in_place,
    recover,
    replacement_for,
)
from upcard.storage.schema import Ends
from upcard.storage.scorekeeper import Scorekeeper

log = logging.getLogger(__name__)


class Store:
    """Locks a data folder, and writes its database and its backup."""

    def __init__(self, folder: Path, connect: files.Connect = files.connect) -> None:
        self.folder = folder
        self.path = folder / files.DATABASE
        self._journal = Path(f"{self.path}-wal")
        self._connect = connect
        self._backup = Backup(folder, connect)
        self._scorekeeper = Scorekeeper(folder, ledger_end=0)
        self._lock: ExitStack | None = None
        self._db: sqlite3.Connection | None = None
        self._files: list[int | None] = []  # which ones the connection has open
        self._ends: Ends = {}
        self._recovery: Recovery | None = None

    @property
    def facts_stored(self) -> int:
        return sum(self._ends.values())

    def open(self) -> tuple[str | None, Recovery | None]:
        """The saved table, and what came of any damage. May be tried again after a DiskError."""
        with sorted_errors():
            self._lock = self._lock or lock(self.folder)
            self._disconnect()
            finish_interrupted(self.folder, self._connect)
            was_older = upgrade(self.folder, self._connect)
            self._recovery = recover(self.folder, self._connect)
            self._database()
            with closing(Copy(self.path)) as main:
                self._ends = main.ends
            self._scorekeeper = Scorekeeper(self.folder, main.ends["ledger"])
            if was_older or self._recovery:
                self._scorekeeper.start_again()
        if main.state:
            self._backup.catch_up()
        return main.state, self._recovery

    def save(self, state: str, round_: int, facts: Sequence[Fact]) -> None:
        """Returns once it is on the disk. After a DiskError, give the same facts again."""
        try:
            with sorted_errors():
                if self._db and self._files != self._files_now():
                    self._put_back(self._db)
                self._write(state, round_, facts)
                if self._recovery:
                    forget_recovery(self.folder)
                    self._recovery = None
        except DiskError:
            self._disconnect()  # a disk that was remounted needs its files opened afresh
            raise
        except DamageError as damage:
            self._disconnect()
            with sorted_errors():
                (self.folder / MEND).touch()
            raise UpcardError(
                f"{self.path} is damaged ({damage}). Start Upcard again, and it will mend it."
            ) from damage

    def back_up(self) -> None:
        if self._db is not None:
            self._backup.catch_up()
            self._scorekeeper.keep_up(self._ends["ledger"])

    def close(self) -> None:
        self._disconnect()
        if self._lock is not None:
            self._lock.close()
            self._lock = None

    def _database(self) -> sqlite3.Connection:
        if self._db is None:
            self._db = self._connect(self.path)
            try:
                self._db.execute("PRAGMA journal_mode = WAL")
                migrations.migrate(self._db)
                self._files = self._files_now()
            except BaseException:
                self._disconnect()
                raise
        return self._db

    def _files_now(self) -> list[int | None]:
        return [_inode(self.path), _inode(self._journal)]

    def _put_back(self, db: sqlite3.Connection) -> None:
        """SQLite would go on saving into the deleted file. It can still read all of it, though."""
        if self._lock:  # the folder may have gone too
            self._lock.close()
        self._lock = lock(self.folder)
        with replacement_for(self.path, self._connect) as copy:
            db.backup(copy)
        self._disconnect()
        put_in_place(self.path, self.folder)
        log.warning("%s was deleted or replaced while in use, and is put back.", self.path)

    def _disconnect(self) -> None:
        if self._db is not None:
            self._db.close()
            self._db = None

    def _write(self, state: str, round_: int, facts: Sequence[Fact]) -> None:
        # We number the rows ourselves, so that repeating a save that did land adds nothing.
        db = self._database()
        ends = self._ends.copy()
        time = datetime.now(UTC).isoformat(timespec="seconds") if facts else ""

        def add(table: str, *values: object) -> None:
            ends[table] += 1
            schema.put_row(db, table, (ends[table], *values))

        with db:
            db.execute("BEGIN IMMEDIATE")
            for fact in facts:
                match fact:
                    case RoundSettled(number, record):
                        add("rounds", number, time, to_json(record))
                    case RoundReversed():
                        add("reversals", time, ends["rounds"])
                    case ChipsMoved(seat, player, label, amount, reason):
                        name = str(label.text)
                        whose = player, label.kind.value, label.ordinal
                        add("ledger", time, round_, seat, name, amount, reason.value, *whose)
            schema.put_state(db, state, ends)
        self._ends = ends


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except (FileNotFoundError, NotADirectoryError):
        return None
