"""Settled rounds, read back."""

import json
import shlex
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from upcard.errors import UpcardError
from upcard.storage.files import DiskError, sorted_errors
from upcard.storage.opening import open_reader
from upcard.storage.reader import Reader
from upcard.storage.recovery import MEND
from upcard.storage.schema import Row


@contextmanager
def reading(folder: Path, traceless: bool = False) -> Iterator[Reader]:
    """A folder's reader, with each failure put as advice."""
    try:
        with sorted_errors():
            reader = open_reader(folder, traceless)
        with closing(reader):
            if reader.main.damage and not (reader.newest.state or any(reader.newest.ends.values())):
                raise UpcardError(damage_report(reader))
            yield reader
    except DiskError as error:
        raise UpcardError(
            f"Cannot read {folder} ({error.__cause__}). If it is the service's, use sudo."
        ) from error


def damage_report(reader: Reader) -> str:
    """What is wrong with the copies that have been read, and what to do; or nothing."""
    found = [f"{c.path} is damaged ({c.damage})." for c in (reader.main, reader.backup) if c.damage]
    if not found:
        return ""
    if reader.backup not in reader.copies:
        advice = (
            f"The next start goes by {reader.main.path.name}, and sets the backup aside. "
            "To go by the backup instead, stop the table and move that file away."
        )
    elif reader.newest.state is None:
        advice = (
            "There is no usable backup, so the table's next start sets it aside and begins afresh, "
            "with new balances. To keep the old ones, first put back a copy of the folder."
        )
    else:
        mend = shlex.quote(str(reader.main.path.parent / MEND))
        advice = f"The balances are safe. To mend it, run: touch {mend}\nThen restart the table."
    return " ".join([*found, advice])


def settled_rounds(reader: Reader, last: int | None = None) -> Iterator[dict[str, Any]]:
    """Hand records, oldest first: by order of play, since a Pi's clock jumps.

    In the place of a row that neither copy has whole comes a record with only an `error`.
    """
    undone = set()
    for number, row in reader.rows("reversals"):
        if row:
            undone.add(row[2])
        else:
            yield lost_undo(number)
    first = 1 if last is None else reader.newest.ends["rounds"] + 1
    while last and first > 1:
        first -= 1
        last -= first not in undone
    for number, row in reader.rows("rounds", first):
        if number not in undone:
            yield record_of(number, row)


def record_of(number: int, row: Row | None) -> dict[str, Any]:
    if row is None:
        return {"error": f"Stored round number {number} is damaged, and no backup has it."}
    return {"round": row[1], "time": row[2], **json.loads(row[3])}


def lost_undo(number: int) -> dict[str, Any]:
    return {"error": f"Undo number {number} is damaged, so one round here may not stand."}
