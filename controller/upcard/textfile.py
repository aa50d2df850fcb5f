"""Reads text as editors really save it: any line ending, a byte-order mark, UTF-16."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path

from upcard.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # first: it starts like UTF-16's mark
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
    text = _mended(_decoder(io.BufferedReader(io.BytesIO(raw))).read())
    if "\0" in text:
        raise InputError(f"{path} is not a text file. Save it as plain text (UTF-8).")
    return text


def read_lines(file: io.BufferedReader, max_length: int) -> Iterator[str | None]:
    """Each line as it arrives. A line longer than `max_length` comes as None."""
    text = _decoder(file)
    while line := text.readline(max_length + 1):
        if len(line.removesuffix("\n")) <= max_length:
            yield _mended(line.removesuffix("\n"))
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
    head = file.peek(4)[:4]
    encoding = next((name for mark, name in _MARKS if head.startswith(mark)), None)
    if encoding is None and head[:2].count(0) == 1:
        encoding = "utf-16-be" if head[0] == 0 else "utf-16-le"
    if encoding is None:
        return io.TextIOWrapper(file, "utf-8", errors="surrogateescape")
    return io.TextIOWrapper(file, encoding, errors="replace")


def _mended(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:  # not UTF-8, so most likely what Notepad calls ANSI
        raw = text.encode(errors="surrogateescape").removeprefix(codecs.BOM_UTF8)
        text = raw.decode("cp1252", errors="replace")
    # Ctrl-Z is how old Windows tools end a file.
    return text.lstrip("\ufeff").removesuffix("\x1a")
