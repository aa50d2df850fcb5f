"""Writes a file that the user has named, whole or not at all."""

import os
import secrets
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from upcard.errors import InputError, UpcardError
from upcard.storage.files import rename


def check_writable(path: Path) -> None:
    """Refuses a path where no file can go, before any work is done."""
    try:
        problem = _problem_with(path.resolve())
    except OSError as error:
        problem = str(error.strerror)
    except RuntimeError:  # before Python 3.13, resolve() raises this
        problem = "it is a link to itself"
    if problem:
        raise InputError(f"Cannot write {path}: {problem}. Give another --output.")


def write_pieces(path: Path, pieces: Iterable[str]) -> None:
    """Writes UTF-8. A file that is already there is replaced only by a complete one."""
    target = path.resolve()  # a symbolic link stays one
    partial = target.with_name(f".upcard-{secrets.token_hex(4)}.partial")
    try:
        with partial.open("x", encoding="utf-8", newline="") as file:
            with suppress(OSError):  # a USB stick's FAT has no owners and no modes
                _set_owner_and_mode(file.fileno(), target)
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        rename(partial, target)
    except OSError as error:
        raise UpcardError(
            f"Cannot write {path}: {error.strerror}. Nothing was changed. "
            "Check that the disk has room, and that no program has the file open."
        ) from error
    finally:
        with suppress(OSError):
            partial.unlink()


def _problem_with(target: Path) -> str:
    if not target.parent.is_dir():
        return f"there is no folder {target.parent}"
    if target.is_dir():
        return "it is a folder"
    if target.exists() and not target.is_file():
        return "it is a device or a pipe"
    if target.exists() and not os.access(target, os.W_OK):
        return "it is read-only"
    if not os.access(target.parent, os.W_OK):
        return "its folder is read-only"
    return ""


def _set_owner_and_mode(descriptor: int, target: Path) -> None:
    """They are the old file's. A new file belongs to whoever typed sudo, and not to root."""
    if sys.platform == "win32":
        return
    if target.exists():
        old = target.stat()
        os.fchmod(descriptor, stat.S_IMODE(old.st_mode))
        os.fchown(descriptor, old.st_uid, old.st_gid)
    elif os.geteuid() == 0 and "SUDO_UID" in os.environ:
        user = int(os.environ["SUDO_UID"])
        group = int(os.environ.get("SUDO_GID", -1))
        os.fchown(descriptor, user, group)
