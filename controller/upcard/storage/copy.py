"""Reads one database file, and checks every row that it gives.

Damage never raises here. The first sign of it is kept in `damage`, and whatever can still be read
is read. The saved table says how many rows each other table has, so a missing row is noticed too.
A file of an earlier format gives nothing but `is_older`: opening.py has it converted.
"""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from upcard.blackjack.money import Money
from upcard.contract.events import Reason
from upcard.storage import files, migrations, schema
from upcard.storage.files import DamageError, DiskError, sorted_errors
from upcard.storage.migrations.identify import identify
from upcard.storage.schema import FACTS, Ends, LedgerRow, Row

BATCH = 200  # rows to a read, so that a slow reader never keeps the journal from being emptied
_LONGEST_GAP = 2000  # rows: many pages' worth
# Above this, start-up checks only the newest rows, so that it does not grow with the history.
CHECKED_IN_FULL = 2_000_000  # bytes


class StandIn(NamedTuple):
    """A temporary database that is read in the place of a file."""

    db: sqlite3.Connection
    damage: str  # that was found in the file


class Copy:
    """A read-only connection to the database or the backup, and the damage found in it."""

    def __init__(
        self,
        path: Path,
        traceless: bool = False,
        optional: bool = False,
        stand_in: StandIn | None = None,
    ) -> None:
        """Raises if the file is from a newer Upcard, or cannot be read and is not `optional`."""
        self.path = path
        self.version = 0  # of its format; 0 if it has no tables
        self.damage = stand_in.damage if stand_in else ""
        self.unreadable: DiskError | None = None
        self.state: str | None = None  # as JSON
        self.ends: Ends = dict.fromkeys(FACTS, 0)
        self._optional = optional
        self._db = stand_in.db if stand_in else None
        try:
            with self._noting_damage():
                self._open(traceless)
        except BaseException:
            self.close()
            raise

    @property
    def is_older(self) -> bool:
        return 0 < self.version < migrations.newest()

    def close(self) -> None:
        if self._db:
            self._db.close()

    def note_damage(self, damage: str) -> None:
        """Only the first is kept."""
        self.damage = self.damage or damage

    def rows(self, table: str, first: int, last: int) -> dict[int, Row]:
        """Those in this range that are sound, by id."""
        last = min(last, self.ends[table])
        if first > last:
            return {}
        found: dict[int, Row] = {}
        for raw in self._select(f"SELECT * FROM {table} WHERE id BETWEEN ? AND ?", first, last):
            row = self._checked(table, decoded(raw))
            if row and first <= row[0] <= last:
                found[row[0]] = row
        if self.unreadable:
            return found
        if len(found) <= last - first:
            self.note_damage(f"a row of its {table} fails its checksum")
        if not found and first < last:  # one bad page must not cost its neighbours
            for number in range(first, last + 1):
                found |= self.rows(table, number, number)
        return found

    def check(self, in_full: bool = False) -> None:
        """Looks for damage in the newest rows, or everywhere if the file is small."""
        if not self.version:
            return
        in_full = in_full or self.path.stat().st_size <= CHECKED_IN_FULL
        if in_full:
            self.check_pages()
        for table, end in self.ends.items():
            start = 1 if in_full else max(1, end)
            for first in range(start, end + 1, BATCH):
                self.rows(table, first, first + BATCH - 1)

    def check_pages(self) -> None:
        for (verdict,) in self._select("PRAGMA integrity_check(1)"):
            if verdict != b"ok":
                self.note_damage("its pages do not fit together")

    def evening_start(self, before: int = sys.maxsize) -> int:
        """A ledger row at or before the last new evening. It is only a hint, from an index."""
        query = "SELECT max(id) FROM ledger WHERE reason = 'new-evening' AND id < ?"
        for (number,) in self._select(query, before):
            if isinstance(number, int):
                row = self.rows("ledger", number, number).get(number)
                if row and LedgerRow(*row).reason == Reason.NEW_EVENING:
                    return number
        return 1

    def sums(self, first: int) -> dict[int, Money]:
        """Each player's total from that row of the ledger on. It is quick, and checks no row."""
        query = "SELECT player_id, sum(amount) FROM ledger WHERE id BETWEEN ? AND ? GROUP BY 1"
        return dict(self._select(query, first, self.ends["ledger"]))

    def _open(self, traceless: bool) -> None:
        if self._db is None:
            if not self.path.exists():
                return
            self._db = files.connect_to_read(self.path, traceless)
        self._db.text_factory = bytes  # damaged text must not stop a read
        found = identify(self._db, self.path)
        self.version = found.version
        if not found.is_certain:
            self.note_damage("its header or its tables are not Upcard's")
        if self.version:
            self._read_state()

    def _read_state(self) -> None:
        if self.is_older:
            return
        for raw in self._select("SELECT * FROM state LIMIT 1"):
            self._take_state(decoded(raw))
        if self.state is None:
            self._find_ends()

    def _take_state(self, row: Row) -> None:
        match row:
            case _, str(text), crc, *ends if crc == schema.checksum("state", text, *ends):
                self.state = text
                self.ends = dict(zip(FACTS, ends, strict=True))
            case _:
                self.note_damage("the saved table fails its checksum")

    def _find_ends(self) -> None:
        self.ends = {table: self._find_end(table) for table in FACTS}

    def _find_end(self, table: str) -> int:
        """With no sound count to go by. A bad page spoils SQLite's own, so this looks past it."""
        counted = self._select(f"SELECT count(*) FROM {table}")
        end: int = counted[0][0] if counted else 0
        number = end + 1
        while self._db and number - end < _LONGEST_GAP:
            with self._noting_damage():
                if self._db.execute(f"SELECT 1 FROM {table} WHERE id = ?", [number]).fetchone():
                    end = number
                elif not self.damage or number - end == _LONGEST_GAP - 1:
                    return end
            number += 1
        return end + 1  # its last page is bad, so at least one row is lost

    def _checked(self, table: str, stored: Row) -> Row | None:
        """The row less its checksum, if it is sound."""
        row = stored[:-1]
        if schema.has_its_types(table, row) and stored[-1] == schema.checksum(table, *row):
            return row
        return None

    def _select(self, query: str, *values: int) -> list[Row]:
        """Nothing, if the query meets damage."""
        with self._noting_damage():
            if self._db and self.version:
                return self._db.execute(query, values).fetchall()
        return []

    @contextmanager
    def _noting_damage(self) -> Iterator[None]:
        try:
            with sorted_errors():
                yield
        except DamageError as damage:
            self.note_damage(str(damage))
        except DiskError as error:
            if not self._optional:
                raise
            self.unreadable = error


def decoded(raw: Row) -> Row:
    return tuple([one.decode(errors="replace") if type(one) is bytes else one for one in raw])
