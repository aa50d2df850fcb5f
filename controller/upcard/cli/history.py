import sys
from pathlib import Path

import click

from upcard.cli.options import data_option, table_data
from upcard.errors import InputError
from upcard.storage.export import FORMATS
from upcard.storage.history import settled_rounds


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
    printed = False
    for piece in FORMATS[format_](settled_rounds(folder, last)):
        printed = bool(sys.stdout.write(piece))
    sys.stdout.flush()
    if not printed and last != 0:
        click.echo(f"No rounds have been played in {folder}.", err=True)
