import sys
from collections import Counter
from pathlib import Path
from typing import Any

import click

from upcard.cli.options import data_option, table_data
from upcard.errors import InputError, UpcardError
from upcard.storage.export import FORMATS
from upcard.storage.history import damage_report, reading, settled_rounds
from upcard.storage.lock import is_locked


@click.command()
@data_option
@click.option("--format", "format_", type=click.Choice(list(FORMATS), False), default="text")
@click.option("--last", type=click.IntRange(0, 10**12), metavar="N", help="Only the last N rounds.")
def history(data: Path | None, format_: str, last: int | None) -> None:
    """Print the settled rounds, oldest first.

    Without --data, the real table's rounds, or the simulator's where there is no real table.
    """
    if data is not None and not data.is_dir():
        raise InputError(f"There is no folder {data}. Give the one that the table's --data names.")
    folder = data or next(filter(Path.exists, [table_data()]), table_data(sim=True))
    counts = Counter[bool]()  # by whether a record is lost

    def counted(record: dict[str, Any]) -> dict[str, Any]:
        counts["error" in record] += 1
        return record

    with reading(folder, traceless=not is_locked(folder)) as reader:
        pieces = FORMATS[format_](map(counted, settled_rounds(reader, last)))
        for piece in pieces:
            sys.stdout.write(piece)
        sys.stdout.flush()
        report = damage_report(reader)
    if counts[True]:
        raise UpcardError(f"Rows that are lost, each named above: {counts[True]}. {report}".strip())
    if report:
        click.echo(report, err=True)
    elif not counts and last != 0:
        click.echo(f"No rounds have been played in {folder}.", err=True)
