"""A second database that is handed each new row, so a backup costs the same at any size."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from upcard.storage import files, migrations, schema
from upcard.storage.copy import Copy
from upcard.storage.files import DamageError, DiskError, sorted_errors
from upcard.storage.schema import FACTS, lost_row

log = logging.getLogger(__name__)
_MOST_ROWS = 2000  # at a time: a new backup of a long history catches up over several rounds


class Backup:
    """Copies new rows, and then the saved table, from the database to the backup."""

    def __init__(self, folder: Path, connect: files.Connect) -> None:
        self._folder = folder
        self._path = folder / files.BACKUP
        self._connect = connect
        self._failing = False

    def catch_up(self) -> None:
        """A failure here never stops the game: the next call makes it good."""
        try:
            with sorted_errors():
                self._copy()
            self._failing = False
        except DiskError as error:
            if not self._failing:
                log.warning("Cannot write the backup. %s", error)
            self._failing = True

    def _copy(self) -> None:
        self._path.parent.mkdir(exist_ok=True)
        with closing(Copy(self._folder / files.DATABASE)) as main:
            if main.state is None:  # damaged since the start, so the backup is all there is
                return
            try:
                with sorted_errors(), closing(self._connect(self._path)) as backup, backup:
                    _prepare(backup)
                    backup.execute("BEGIN IMMEDIATE")
                    behind = [self._add_rows(main, table, backup) for table in FACTS]
                    if not any(behind):  # the saved table would not match a part of the rows
                        schema.put_state(backup, main.state, main.ends)
            except DamageError as damage:
                home = files.set_aside(self._path, self._folder)
                log.warning("The backup is damaged (%s). It is kept in %s.", damage, home)

    def _add_rows(self, main: Copy, table: str, backup: sqlite3.Connection) -> bool:
        """Returns whether there are more to come."""
        (end,) = backup.execute(f"SELECT coalesce(max(id), 0) FROM {table}").fetchone()
        last = min(end + _MOST_ROWS, main.ends[table])
        rows = main.rows(table, end + 1, last)
        for number in range(end + 1, last + 1):
            schema.put_row(backup, table, rows.get(number) or lost_row(table, number))
        return last < main.ends[table]


def _prepare(backup: sqlite3.Connection) -> None:
    """Gives a new file its tables. Converting one here, unchecked, could hide its damage."""
    if schema.version_of(backup) not in (0, migrations.newest()):
        raise DamageError("it is not in the database's format")
    migrations.migrate(backup)
