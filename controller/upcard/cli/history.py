import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import click

from upcard.cli.options import data_option, table_data
from upcard.cli.output_file import check_writable, write_pieces
from upcard.contract.history import HistoryEntry, Loss
from upcard.errors import InputError, UpcardError
from upcard.storage.export import FILE_FORMATS, FORMATS
from upcard.storage.files import DATABASE
from upcard.storage.history import damage_report, reading, settled_rounds
from upcard.storage.lock import is_locked

# The table keeps no file with one of these endings.
_EXPORT_SUFFIXES = (".csv", ".jsonl", ".txt")
# Excel refuses a CSV under a workbook's name, and the others would replace a table's own files.
_WRONG_SUFFIXES = (".xlsx", ".xls", ".ods", ".toml", ".db")


@dataclass
class _Tally:
    """Counts the records that pass through it."""

    rounds: int = 0
    lost: int = 0

    def counting(self, records: Iterable[HistoryEntry]) -> Iterator[HistoryEntry]:
        for record in records:
            if isinstance(record, Loss):
                self.lost += 1
            else:
                self.rounds += 1
            yield record


@click.command()
@data_option
@click.option(
    "--format",
    "format_",
    type=click.Choice(list(FORMATS), False),
    help="Default: text. With --output it is csv, or jsonl if the name ends in .jsonl.",
)
@click.option("--last", type=click.IntRange(0, 10**12), metavar="N", help="Only the last N rounds.")
@click.option(
    "--output",
    type=click.Path(path_type=Path, readable=False, allow_dash=True),
    metavar="FILE",
    help="Write a file, by default a CSV for Excel. It replaces any file of that name.",
)
def history(data: Path | None, format_: str | None, last: int | None, output: Path | None) -> None:
    """Print the settled rounds, oldest first.

    Without --data, the real table's rounds, or the simulator's where there is no real table.
    """
    folder = _data_folder(data)
    if output == Path("-"):
        output = None
    if output is not None:
        _check_output(output, folder)

    tally = _Tally()
    with reading(folder, traceless=not is_locked(folder)) as reader:
        records = tally.counting(settled_rounds(reader, last))
        if output is None:
            sys.stdout.writelines(FORMATS[format_ or "text"](records))
            sys.stdout.flush()
        else:
            write_pieces(output, FILE_FORMATS[format_ or _format_for(output)](records))
            click.echo(f"Rounds written to {output}: {tally.rounds:,}.", err=True)
        report = damage_report(reader)

    if tally.lost:
        where = "above" if output is None else "in that file"
        raise UpcardError(f"Rows that are lost, each named {where}: {tally.lost}. {report}".strip())
    if report:
        click.echo(report, err=True)
    elif tally.rounds == 0 and last != 0:
        click.echo(f"No rounds have been played in {folder}.", err=True)


def _data_folder(data: Path | None) -> Path:
    if data is None:
        return table_data() if table_data().exists() else table_data(sim=True)
    if not data.is_dir():
        raise InputError(f"There is no folder {data}. Give the one that the table's --data names.")
    return data


def _format_for(output: Path) -> str:
    return "jsonl" if output.suffix.lower() == ".jsonl" else "csv"


def _check_output(output: Path, folder: Path) -> None:
    check_writable(output)
    target = output.resolve()
    suffix = target.suffix.lower()
    if suffix in _WRONG_SUFFIXES:
        raise InputError(
            f"The history cannot be written as a {suffix} file. "
            "Give --output a name that ends in .csv, which Excel opens."
        )
    among_data = target.is_relative_to(folder.resolve()) or target.with_name(DATABASE).exists()
    if among_data and suffix not in _EXPORT_SUFFIXES:
        raise InputError(
            f"{output} is in a table's data folder, and could take the place of one of its files. "
            "Give --output another folder, or a name that ends in .csv."
        )
