"""Reads text as editors really save it: any line ending, a byte-order mark, UTF-16."""

import codecs
import io
import json
from collections.abc import Iterator
from pathlib import Path

from upcard.errors import InputError

_ENDLESS_LINE = 32_000_000


def open_file(path: Path) -> io.BufferedReader:
    try:
        return path.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def read_text(path: Path, max_bytes: int) -> str:
    """The whole file, with every line ending made a newline."""
    with open_file(path) as file:
        raw = file.read(max_bytes + 1)
    if len(raw) > max_bytes:
        raise InputError(
            f"{path} is too large: the limit is {max_bytes:,} bytes. Is it the right file?"
        )
    text = _trimmed(_decoder(io.BufferedReader(io.BytesIO(raw))).read())
    if "\0" in text:
        raise InputError(f"{path} is not a text file. Save it as plain text (UTF-8).")
    return text


def read_lines(file: io.BufferedReader, max_length: int) -> Iterator[str | None]:
    """Each line as it arrives. A line longer than `max_length` comes as None."""
    text = _decoder(file)
    while line := text.readline(max_length + 1):
        if len(line.removesuffix("\n")) <= max_length:
            yield _trimmed(line.removesuffix("\n"))
            continue
        yield None
        for _ in range(_ENDLESS_LINE // max_length):
            if (rest := text.readline(max_length)).endswith("\n") or not rest:
                break
        else:
            raise InputError(
                f"Stopped at a line of over {_ENDLESS_LINE:,} characters. Is it the right file?"
            )


def _decoder(file: io.BufferedReader) -> io.TextIOWrapper:
    return io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]), errors="upcard-cp1252")


def _trimmed(text: str) -> str:
    # Joined files bring their byte-order marks, and old Windows tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").removesuffix("\x1a")


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not Unicode are most likely what Notepad calls ANSI."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("upcard-cp1252", _as_cp1252)
