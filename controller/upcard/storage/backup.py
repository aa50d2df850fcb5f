"""A second database that is handed each new row, so a backup costs the same at any size."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from upcard.storage import files
from upcard.storage.files import DamageError, DiskError, sorted_errors
from upcard.storage.schema import FACTS, inspect, last_id, leads_to, migrate

log = logging.getLogger(__name__)
_MOST_ROWS = 2000  # at a time: a new backup of a long history catches up over several rounds


class Backup:
    """Owns the backup file, and how far it has caught up."""

    def __init__(self, folder: Path, connect: files.Connect) -> None:
        self.path = folder / files.BACKUP
        self._folder, self._connect = folder, connect
        self._failing = False

    def is_good(self) -> bool:
        if not self.path.exists():
            return False
        try:
            with sorted_errors(), closing(self._connect(self.path)) as backup:
                return inspect(backup, self.path, in_full=True)
        except DamageError as damage:
            self._set_aside(damage)
            return False

    def is_ahead_of(self, db: sqlite3.Connection) -> bool:
        """True if the database has lost its newest rows, as when its journal is destroyed."""
        if not self.path.exists():
            return False
        try:
            with sorted_errors(), closing(self._connect(self.path)) as backup:
                if not inspect(backup, self.path) or leads_to(backup, db):
                    return False
                if leads_to(db, backup):
                    return True
                raise DamageError("it belongs to another table")
        except DamageError as damage:
            self._set_aside(damage)
            return False

    def catch_up(self, db: sqlite3.Connection) -> None:
        """A failure here never stops the game: the next call makes it good."""
        try:
            with sorted_errors():
                self._copy_from(db)
            self._failing = False
        except DiskError as error:
            if not self._failing:
                log.warning("Cannot write the backup. %s", error)
            self._failing = True

    def _copy_from(self, db: sqlite3.Connection) -> None:
        self.path.parent.mkdir(exist_ok=True)
        try:
            with sorted_errors(), closing(self._connect(self.path)) as backup, backup:
                migrate(backup)
                new = _rows_after(db, {table: last_id(backup, table) for table in FACTS})
                backup.execute("BEGIN IMMEDIATE")
                backup.execute("DELETE FROM state")
                for table, rows in new.items():
                    for row in rows:
                        backup.execute(
                            f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row
                        )
        except DamageError as damage:
            self._set_aside(damage)

    def _set_aside(self, damage: DamageError) -> None:
        home = files.set_aside(self.path, self._folder)
        log.warning("The backup is no use (%s). It is kept in %s, and made anew.", damage, home)


def _rows_after(
    db: sqlite3.Connection, ends: dict[str, int]
) -> dict[str, list[tuple[object, ...]]]:
    """With the state only if they are all the rows, since it would not match a part."""
    query = "SELECT * FROM {} WHERE id > ? ORDER BY id LIMIT ?"
    try:
        with sorted_errors():
            new = {
                t: db.execute(query.format(t), [end, _MOST_ROWS]).fetchall()
                for t, end in ends.items()
            }
            if all(len(rows) < _MOST_ROWS for rows in new.values()):
                new["state"] = db.execute("SELECT * FROM state").fetchall()
    except DamageError as damage:  # not the backup's fault
        raise DiskError(f"The database's older rows are damaged ({damage}).") from damage
    return new
