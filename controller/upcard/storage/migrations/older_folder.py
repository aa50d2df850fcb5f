"""Brings a folder of an earlier format to the rest of storage/, which knows only today's.

A sound file is converted in place, once, by `upgrade`. For one that is damaged, or that may only be
read, `stand_ins` makes a conversion of it in a temporary database. Recovery, the history and the
audit then read those as they would any copy.

A stand-in is mended from the other copy first, and converted after. The order matters: a ledger
row gets its player from all the rows before it, so one gap could misnumber the rest.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import islice
from pathlib import Path

from upcard.blackjack.replay import replay_line
from upcard.storage import files, schema
from upcard.storage.copy import Copy, StandIn
from upcard.storage.files import DamageError, DiskError, sorted_errors
from upcard.storage.migrations import migrate
from upcard.storage.migrations.format_4 import OLD_COLUMNS
from upcard.storage.migrations.older_copy import OlderCopy
from upcard.storage.reader import Reader, real_rows
from upcard.storage.schema import FACTS, Row, lost_row


def upgrade(folder: Path, connect: files.Connect) -> bool:
    """Converts each older file that is sound. Returns whether any file was older."""
    with _reading(folder, traceless=True) as reader:
        older = [copy for copy in (reader.main, reader.backup) if copy.is_older]
        if not older:
            return False
        reader.check(in_full=True)
    for copy in older:
        if copy.damage:
            continue
        # Recovery comes next, and deals with a file that will not take it.
        with suppress(DamageError, DiskError), sorted_errors(), closing(connect(copy.path)) as db:
            migrate(db)
    return True


def stand_ins(folder: Path, traceless: bool) -> dict[Path, StandIn]:
    """One for each older file. The caller closes them."""
    made = {}
    with _reading(folder, traceless) as reader, ExitStack() as opened:
        reader.check(in_full=True)
        for copy in (reader.main, reader.backup):
            if copy.is_older and not copy.unreadable:
                # With no name, SQLite makes a file in the system's temporary folder.
                db = sqlite3.connect("", isolation_level=None, check_same_thread=False)
                opened.callback(db.close)
                _convert_into(db, copy, reader)
                made[copy.path] = StandIn(db, copy.damage)
        opened.pop_all()
    return made


def _convert_into(db: sqlite3.Connection, copy: Copy, reader: Reader) -> None:
    if copy not in reader.copies:  # another table's backup has only its own rows
        reader = Reader(copy, copy)
    migrate(db, to=3)
    with db:
        db.execute("BEGIN")
        if copy.state is not None:
            schema.put_state(db, copy.state, copy.ends)
        for table in FACTS:
            for number, row in islice(reader.rows(table), copy.ends[table]):
                values = row or lost_row(table, number)
                schema.put_row(db, table, values[:OLD_COLUMNS])
    migrate(db)


@contextmanager
def _reading(folder: Path, traceless: bool) -> Iterator[Reader]:
    with (
        closing(OlderCopy(folder / files.BACKUP, traceless, optional=True)) as backup,
        closing(OlderCopy(folder / files.DATABASE, traceless)) as main,
    ):
        yield _OlderReader(main, backup)


class _OlderReader(Reader):
    """Compares every row of the two copies: in format 1, nothing else can show a changed one."""

    main: OlderCopy
    backup: OlderCopy

    def check(self, in_full: bool) -> None:
        for copy in self.copies:
            copy.check_pages()
        for table in FACTS:
            for _ in self.rows(table):
                pass

    @property
    def _lacks_checksums(self) -> bool:
        return self.main.version == self.backup.version == 1

    def _are_related(self) -> bool:
        likeness = self._likeness()
        if self._lacks_checksums:
            return likeness.different <= likeness.same
        return likeness.different == 0

    def _batch(self, table: str, wanted: range) -> dict[int, Row]:
        ours = real_rows(self.main, table, wanted)
        if self.backup not in self.copies:
            return ours
        theirs = real_rows(self.backup, table, wanted)
        found = theirs | ours
        # Even a row that was marked as lost counts, or the two would be numbered differently.
        for copy, own in (self.main, ours), (self.backup, theirs):
            if any(number <= copy.ends[table] for number in found.keys() - own.keys()):
                copy.note_damage(f"it has lost a row of its {table}")
        if self._lacks_checksums:
            for number, row in theirs.items():
                if row != found[number]:
                    found[number] = self._likelier(table, found[number], row)
        return found

    def _likelier(self, table: str, ours: Row, backups: Row) -> Row:
        """The backup's row, unless there is a sign that it is the wrong one."""
        for copy in self.copies:  # both files are kept, since this is only a judgement
            copy.note_damage(f"the two copies differ in row {ours[0]} of the {table}")
        if table == "rounds":
            record = backups[-1]
            is_wrong = replay_line(record) != json.loads(record)
        else:
            is_wrong = table == "ledger" and self.main.adds_up() and not self.backup.adds_up()
        return ours if is_wrong else backups
