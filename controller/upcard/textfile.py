"""Reads UTF-8, UTF-16 or UTF-32 text, with any line ending and with or without a byte-order mark.

Anything else is refused. Its code page cannot be told from its bytes, and a wrong guess would
spell a name with other letters.
"""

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
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        raise _not_unicode(str(path), error) from None
    if "\0" in text:
        raise InputError(f"{path} is not a text file. Save it as plain text (UTF-8).")
    return _trimmed(_with_newlines(text))


def read_lines(file: io.BufferedReader, name: str, max_length: int) -> Iterator[str]:
    """Each line as it arrives. One over `max_length` is cut to `max_length` + 1 characters."""
    text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]))
    lines_read = 0
    try:
        while line := text.readline(max_length + 1):
            line = line.removesuffix("\n")
            if len(line) <= max_length:
                yield _trimmed(line)
            else:
                yield line
                _skip_rest_of_line(text, max_length)
            lines_read += 1
    except UnicodeDecodeError as error:
        raise _not_unicode(name, error, lines_read) from None


def _skip_rest_of_line(text: io.TextIOWrapper, step: int) -> None:
    for _ in range(_ENDLESS_LINE // step):
        piece = text.readline(step)
        if not piece or piece.endswith("\n"):
            return
    raise InputError(
        f"Stopped at a line of over {_ENDLESS_LINE:,} characters. Is it the right file?"
    )


def _not_unicode(name: str, error: UnicodeDecodeError, lines_read: int = 0) -> InputError:
    """The error holds the bytes that follow the first `lines_read` lines."""
    readable = error.object[: error.start].decode(error.encoding)
    line = lines_read + _with_newlines(readable).count("\n") + 1
    return InputError(
        f"{name}: line {line} is not UTF-8 text. Save the file as UTF-8: "
        "in Notepad, choose File, Save As, and then UTF-8 under Encoding."
    )


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _trimmed(text: str) -> str:
    # Joined files bring their byte-order marks, and old Windows tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").removesuffix("\x1a")
