"""The data folder: its files, its lock, and what can go wrong with them."""

import contextlib
import errno
import io
import itertools
import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeAlias

from upcard.contract.message import Message
from upcard.errors import InputError, UpcardError

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
DATABASE, BACKUP, LOCK = "upcard.db", "backup/upcard.db", "lock"
Connect: TypeAlias = Callable[[Path], sqlite3.Connection]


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


class InUseError(UpcardError):
    """Another table is running on this folder."""


def connect(
    path: Path, factory: type[sqlite3.Connection] = sqlite3.Connection
) -> sqlite3.Connection:
    # Opened by the main thread, then used by the game's alone.
    db = sqlite3.connect(
        path, timeout=1, isolation_level=None, check_same_thread=False, factory=factory
    )
    try:
        db.execute("PRAGMA synchronous = FULL")
    except BaseException:
        db.close()
        raise
    return db


def connect_to_read(path: Path) -> sqlite3.Connection:
    # With no journal and no way to make one, as on a read-only card, SQLite must be told so.
    frozen = not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    uri = f"{path.resolve().as_uri()}?mode=ro&immutable={int(frozen)}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def lock(folder: Path) -> sqlite3.Connection:
    """Held until closed or the process ends. SQLite's own lock works on every system."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / LOCK).exists():
            (folder / LOCK).touch()
        if not os.access(folder, os.W_OK):
            (folder / LOCK).touch()  # to learn why: a read-only disk is worth waiting for
    except (PermissionError, FileExistsError, NotADirectoryError, FileNotFoundError) as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(
            f"Cannot keep data in {folder}: {cause}. Choose another --data, or use sudo."
        ) from None
    db = sqlite3.connect(folder / LOCK, timeout=0, isolation_level=None, check_same_thread=False)
    try:
        db.execute("PRAGMA journal_mode = OFF")
        db.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        db.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InUseError(
                f"Another Upcard is already running on {folder}. "
                "Stop it first, or give this one its own --data."
            ) from None
        raise
    return db


def is_locked(folder: Path) -> bool:
    """Makes no file, so that root can ask about the service's folder."""
    if not os.access(folder / LOCK, os.W_OK):
        return False
    try:
        lock(folder).close()
    except InUseError:
        return True
    return False


def set_aside(path: Path, folder: Path) -> Path | None:
    """Moves a database and its journals to a new subfolder, and returns that."""
    # Journals first: one left behind would be played into whatever takes the file's place.
    parts = [Path(f"{path}{suffix}") for suffix in ("-wal", "-shm", "-journal", "")]
    if not (parts := [part for part in parts if part.exists()]):
        return None
    name = time.strftime("damaged-%Y%m%d-%H%M%S")
    homes = (folder / (f"{name}-{n}" if n else name) for n in itertools.count())
    home = next(home for home in homes if not home.exists())
    home.mkdir()
    for part in parts:
        part.rename(home / part.name)
    return home


def write_whole(path: Path, content: bytes | BinaryIO) -> None:
    """After a power cut the file is either the old one or the new."""
    path = path.resolve()  # keep a symbolic link one
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            shutil.copyfileobj(io.BytesIO(content) if isinstance(content, bytes) else content, file)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    except OSError:
        with contextlib.suppress(OSError):
            partial.unlink()
        raise
    with contextlib.suppress(OSError):  # Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
