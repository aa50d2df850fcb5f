import contextlib
import io
import os
import shutil
from pathlib import Path
from typing import BinaryIO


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
