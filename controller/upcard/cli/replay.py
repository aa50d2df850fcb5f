import io
import json
import sys
from pathlib import Path
from typing import Any, cast

import click

from upcard.blackjack.replay import MAX_LINE, replay_line
from upcard.errors import InputError, UpcardError
from upcard.textfile import open_file, read_lines


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True, readable=False))
def replay(file: Path) -> None:
    """Play hand records, and print each with its result.

    FILE has one JSON record on each line; - is standard input. For example:

    \b
    {"cards": "8 T 8 7 3 9 T", "seats": [{"seat": 1, "bet": 10, "moves": "PDS"}]}
    """
    wrong, first = 0, ""
    with _open(file) as stream:
        for number, line in enumerate(read_lines(stream, MAX_LINE), 1):
            result: dict[str, Any]
            if line is None:
                result = {"error": f"Not a hand record: it is over {MAX_LINE:,} characters long."}
            elif line.strip():
                result = replay_line(line)
            else:
                continue
            if "error" in result:
                result.setdefault("line", number)
                wrong, first = wrong + 1, first or f"line {number}: {result['error']}"
            click.echo(json.dumps(result))
    if wrong:
        raise UpcardError(f"Records with an error: {wrong}. The first is on {first}")


def _open(file: Path) -> io.BufferedReader:
    if str(file) != "-":
        return open_file(file)
    if sys.stdin is None:
        raise InputError("There is no standard input to read. Name a file.")
    stdin = sys.stdin.buffer
    return stdin if isinstance(stdin, io.BufferedReader) else io.BufferedReader(cast(Any, stdin))
