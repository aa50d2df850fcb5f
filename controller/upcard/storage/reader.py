"""Reads a data folder. A row that is damaged in one copy is taken from the other."""

import json
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

from upcard.blackjack.replay import replay_line
from upcard.storage import files
from upcard.storage.copy import BATCH, Copy
from upcard.storage.migrations.format_4 import OLD_COLUMNS
from upcard.storage.schema import FACTS, Row, lost_row


class Reader:
    """Owns both copies of a folder. It takes no lock, so it can read during play."""

    def __init__(self, folder: Path, traceless: bool = False) -> None:
        with ExitStack() as opened:
            # The backup first: it follows the database, and so can never seem to be ahead of it.
            self.backup = Copy(folder / files.BACKUP, traceless, optional=True)
            opened.callback(self.backup.close)
            self.main = opened.enter_context(closing(Copy(folder / files.DATABASE, traceless)))
            self.copies = [self.main, self.backup] if self._are_related() else [self.main]
            # The saved table says how many rows there are, so the copy with the later one leads.
            saved = [copy for copy in self.copies if copy.state] or self.copies
            self.newest = max(saved, key=lambda copy: sum(copy.ends.values()))
            self._opened = opened.pop_all()
        if self.backup not in self.copies:
            self.backup.damage = "it belongs to another table"
        elif self.newest is self.backup and not self.main.damage:
            has_table = self.main.state is not None
            self.main.damage = "it lacks its newest rows" if has_table else "it is missing or empty"

    def close(self) -> None:
        self._opened.close()

    def rows(self, table: str, first: int = 1) -> Iterator[tuple[int, Row | None]]:
        """Each id in turn, with None for a row that neither copy has whole."""
        end = self.newest.ends[table]
        for start in range(first, end + 1, BATCH):
            wanted = range(start, min(start + BATCH, end + 1))
            found: dict[int, Row] = {}
            for copy in self.copies:
                if len(found) < len(wanted) or self._unchecked:
                    for number, row in copy.rows(table, wanted[0], wanted[-1]).items():
                        if row == lost_row(table, number):
                            continue
                        if found.setdefault(number, row) != row and self._unchecked:
                            found[number] = self._settle(table, found[number], row)
            yield from ((number, found.get(number)) for number in wanted)

    def check(self, in_full: bool) -> None:
        """Leaves what it finds in each copy's `damage`."""
        for copy in self.copies:
            copy.check(in_full)
        for table in FACTS if self._unchecked else ():
            deque(self.rows(table), maxlen=0)

    @property
    def _unchecked(self) -> bool:
        """In format 1, all that can show a changed row is that the two copies differ."""
        return self.main.version == self.backup.version == 1

    def _settle(self, table: str, ours: Row, backups: Row) -> Row:
        """The backup's row, unless there is a sign that it is the wrong one."""
        if table == "rounds":
            is_wrong = replay_line(backups[3]) != json.loads(backups[3])
        else:
            is_wrong = table == "ledger" and not self.backup.adds_up() and self.main.adds_up()
        for copy in self.copies:  # both are kept, since this is only a judgement
            copy.damage = copy.damage or f"the two copies differ in row {ours[0]} of the {table}"
        return ours if is_wrong else backups

    def _are_related(self) -> bool:
        same = different = 0
        for table in FACTS:
            last = min(self.main.ends[table], self.backup.ends[table])
            ours, theirs = (c.rows(table, max(1, last - 4), last) for c in (self.main, self.backup))
            for number in ours.keys() & theirs.keys():
                if lost_row(table, number) not in (ours[number], theirs[number]):
                    # Less a ledger row's player, which a copy that is not yet converted lacks.
                    shared = slice(OLD_COLUMNS)
                    same += ours[number][shared] == theirs[number][shared]
                    different += ours[number][shared] != theirs[number][shared]
        return not different or (self._unchecked and different <= same)
