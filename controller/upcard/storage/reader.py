"""Reads a data folder. A row that is damaged in one copy is taken from the other.

The backup is used only if its last rows are the database's, since it may have come from another
table. Of the two, the one whose saved table counts more rows leads. opening.py makes a `Reader`.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from upcard.storage.copy import BATCH, Copy
from upcard.storage.schema import FACTS, LedgerRow, Row, lost_row

_ROWS_COMPARED = 5  # of each table


class Likeness(NamedTuple):
    """How many of the last rows that both copies have are the same, and how many are not."""

    same: int
    different: int


class Reader:
    """Both copies of a folder. It takes no lock, so it can read during play."""

    def __init__(self, main: Copy, backup: Copy) -> None:
        self.main = main
        self.backup = backup
        self.copies = [main, backup] if self._are_related() else [main]
        with_a_table = [copy for copy in self.copies if copy.state]
        self.newest = max(with_a_table or self.copies, key=lambda copy: sum(copy.ends.values()))
        if backup not in self.copies:
            backup.damage = "it belongs to another table"
        elif self.newest is backup:
            main.note_damage("it lacks its newest rows" if main.state else "it is missing or empty")

    @property
    def folder(self) -> Path:
        return self.main.path.parent

    def close(self) -> None:
        self.main.close()
        self.backup.close()

    def rows(self, table: str, first: int = 1) -> Iterator[tuple[int, Row | None]]:
        """Each id in turn, with None for a row that neither copy has whole."""
        end = self.newest.ends[table]
        for start in range(first, end + 1, BATCH):
            wanted = range(start, min(start + BATCH, end + 1))
            found = self._batch(table, wanted)
            for number in wanted:
                yield number, found.get(number)

    def row(self, table: str, number: int) -> Row | None:
        if number > self.newest.ends[table]:
            return None
        return self._batch(table, range(number, number + 1)).get(number)

    def ledger(self, first: int) -> Iterator[tuple[int, LedgerRow | None]]:
        for number, row in self.rows("ledger", first):
            yield number, LedgerRow(*row) if row else None

    def check(self, in_full: bool) -> None:
        """Leaves what it finds in each copy's `damage`."""
        for copy in self.copies:
            copy.check(in_full)

    def _batch(self, table: str, wanted: range) -> dict[int, Row]:
        found: dict[int, Row] = {}
        for copy in self.copies:
            if len(found) < len(wanted):
                found = real_rows(copy, table, wanted) | found
        return found

    def _are_related(self) -> bool:
        return self._likeness().different == 0

    def _likeness(self) -> Likeness:
        matches = []
        for table in FACTS:
            last = min(self.main.ends[table], self.backup.ends[table])
            latest = range(1, last + 1)[-_ROWS_COMPARED:]
            ours = real_rows(self.main, table, latest)
            theirs = real_rows(self.backup, table, latest)
            matches += [ours[number] == theirs[number] for number in ours if number in theirs]
        return Likeness(same=matches.count(True), different=matches.count(False))


def real_rows(copy: Copy, table: str, wanted: range) -> dict[int, Row]:
    """Its sound rows, less those that only mark a loss."""
    sound = copy.rows(table, wanted.start, wanted.stop - 1)
    return {number: row for number, row in sound.items() if row != lost_row(table, number)}
