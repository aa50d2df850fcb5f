import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from upcard.contract.message import Message
from upcard.errors import UpcardError

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class DiskError(UpcardError):
    """The disk will not take a write just now. Nothing is lost: try again."""


class DamageError(UpcardError):
    """A database is not as it was written."""


@contextmanager
def sorted_errors() -> Iterator[None]:
    """Tells the faults that pass from those that stay."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        # With no code, it is Python's own complaint of text that does not decode.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in _DAMAGE:
            raise DamageError(str(error)) from error
        raise _disk_error(code == sqlite3.SQLITE_FULL, code == sqlite3.SQLITE_READONLY) from error
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        raise _disk_error(full, error.errno == errno.EROFS) from error


def _disk_error(full: bool, read_only: bool) -> DiskError:
    if full:
        return DiskError(Message("The disk is full. Free some space."))
    if read_only:
        return DiskError(Message("The disk is read-only. Check the SD card."))
    return DiskError(Message("The disk cannot be written. Check the SD card."))
