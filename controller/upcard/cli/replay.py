import io
import json
import re
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import click

from upcard.blackjack.replay import MAX_LINE, replay_line
from upcard.errors import InputError, UpcardError
from upcard.textfile import open_file, read_lines

_ARRAY_START = re.compile(r"\[\s*(\{|\]|$)")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True, readable=False))
def replay(file: Path) -> None:
    """Play hand records, and print each with its result.

    FILE has one JSON record on each line; - is standard input. For example:

    \b
    {"cards": "8 T 8 7 3 9 T", "seats": [{"seat": 1, "bet": 10, "moves": "PDS"}]}
    """
    name = "Standard input" if str(file) == "-" else str(file)
    wrong = 0
    first_error = ""
    with _open(file) as stream:
        for number, line in _records(read_lines(stream, name, MAX_LINE), name):
            result = replay_line(line)
            if "error" in result:
                result.setdefault("line", number)
                wrong += 1
                first_error = first_error or f"line {number}: {result['error']}"
            click.echo(json.dumps(result))
    if wrong:
        raise UpcardError(f"Records with an error: {wrong}. The first is on {first_error}")


def _records(lines: Iterator[str], name: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number.

    JSON in another layout is refused once, since every line of it would be an error.
    """
    numbered = ((number, line) for number, line in enumerate(lines, 1) if not _is_blank(line))
    first = next(numbered, None)
    if first is None:
        click.echo(f"{name} holds no hand records.", err=True)
        return
    opening = [first]
    # A program may wait for each result before it sends more, so read ahead only when in doubt.
    if not _looks_like_a_record(first[1]):
        opening.extend(islice(numbered, 1))
        _refuse_other_layout(name, *(line.strip() for _, line in opening))
    yield from opening
    yield from numbered


def _is_blank(line: str) -> bool:
    return len(line) <= MAX_LINE and not line.strip()


def _looks_like_a_record(line: str) -> bool:
    return line.lstrip().startswith("{") and line.rstrip().endswith("}")


def _refuse_other_layout(name: str, first: str, second: str = "") -> None:
    # A whole array with records after it is only one wrong line among them.
    is_one_wrong_line = first.endswith("]") and _looks_like_a_record(second)
    if _ARRAY_START.match(first) and not is_one_wrong_line:
        raise InputError(
            f"{name} is a JSON array. Write one record on each line, with no [ ] around them "
            'and no commas between them. This converts it: jq -c ".[]" FILE'
        )
    if first.startswith("{") and second.startswith('"'):
        raise InputError(
            f"{name} has a record that is spread over several lines. "
            "Write each record on one line. This converts it: jq -c . FILE"
        )


def _open(file: Path) -> io.BufferedReader:
    if str(file) != "-":
        return open_file(file)
    if sys.stdin is None:
        raise InputError("There is no standard input to read. Name a file.")
    stdin: Any = sys.stdin.buffer  # any stream of bytes can be buffered
    return stdin if isinstance(stdin, io.BufferedReader) else io.BufferedReader(stdin)
