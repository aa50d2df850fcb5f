"""A real SQLite file on a disk that can be made to refuse writes."""

import sqlite3
from pathlib import Path
from typing import Any

from upcard.storage import files

_CODES = {"full": sqlite3.SQLITE_FULL, "read-only": sqlite3.SQLITE_READONLY}


class ModelDisk:
    """Opens connections whose writes fail while `fault` is set."""

    def __init__(self, durable: bool = True) -> None:
        """Data that will be thrown away need not be `durable`, and is much quicker so."""
        self.fault: str | None = None
        self._durable = durable
        disk = self

        class Connection(sqlite3.Connection):
            def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
                if sql == "BEGIN IMMEDIATE":
                    disk.before_write()
                return super().execute(sql, parameters)

        self._factory = Connection

    def connect(self, path: Path) -> sqlite3.Connection:
        db = files.connect(path, self._factory)
        if not self._durable:
            db.execute("PRAGMA synchronous = OFF")
        return db

    def before_write(self) -> None:
        if self.fault:
            error = sqlite3.OperationalError(f"the disk is {self.fault}")
            error.sqlite_errorcode = _CODES.get(self.fault, sqlite3.SQLITE_IOERR)
            raise error
