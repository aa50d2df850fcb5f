"""One table to a data folder."""

import os
import sqlite3
from contextlib import ExitStack, suppress
from pathlib import Path

from upcard.errors import InputError, UpcardError
from upcard.storage.files import DATABASE

LOCK = "lock"


class InUseError(UpcardError):
    """Another table is running on this folder."""

    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"Another Upcard is already running on {folder}. "
            "Stop it first, or give this one its own --data."
        )


def lock(folder: Path) -> ExitStack:
    """Held until closed, or until the process ends."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not os.access(folder, os.W_OK):
            (folder / ".probe").touch()  # to learn why: a read-only disk is worth waiting for
    except (PermissionError, FileExistsError, NotADirectoryError, FileNotFoundError) as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(
            f"Cannot keep data in {folder}: {cause}. Choose another --data, or use sudo."
        ) from None
    _check_may_write(folder / DATABASE)
    with ExitStack() as held:
        if not _lock_folder(folder, held):
            path = folder / LOCK
            if path.exists() and path.stat().st_size:
                path.unlink()  # it is always empty, and SQLite refuses junk
            _lock_file(folder, held, "rwc")
        return held.pop_all()


def _check_may_write(database: Path) -> None:
    """Before anything is converted, and so that the disk does not get the blame."""
    if not database.exists() or os.access(database, os.W_OK):
        return
    try:
        database.open("ab").close()  # to learn why, as for the folder
    except PermissionError:
        raise InputError(
            f"The table's user may not write to {database}. Check its owner and mode."
        ) from None


def is_locked(folder: Path) -> bool:
    """Makes no file, so that root can ask about the service's folder."""
    try:
        with ExitStack() as held, suppress(sqlite3.Error):
            if not _lock_folder(folder, held):
                _lock_file(folder, held, "rw")
    except InUseError:
        return True
    return False


def _lock_folder(folder: Path, held: ExitStack) -> bool:
    """The folder itself, where the system allows it: a file can be deleted or write-protected."""
    try:
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY)
        held.callback(os.close, descriptor)
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise InUseError(folder) from None
    except (ImportError, OSError):
        return False
    return True


def _lock_file(folder: Path, held: ExitStack, mode: str) -> None:
    """For a system that cannot lock a folder, such as Windows."""
    uri = f"{(folder / LOCK).resolve().as_uri()}?mode={mode}"
    db = sqlite3.connect(uri, uri=True, timeout=0, isolation_level=None, check_same_thread=False)
    held.callback(db.close)
    try:
        db.execute("PRAGMA journal_mode = OFF")
        db.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InUseError(folder) from None
        raise
