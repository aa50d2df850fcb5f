"""Settled rounds, read back."""

import shlex
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from upcard.contract.history import HistoryEntry, Loss, RoundRecord, StoredRound
from upcard.contract.records import DecodeError, from_json
from upcard.errors import UpcardError
from upcard.storage.files import DiskError, sorted_errors
from upcard.storage.opening import open_reader
from upcard.storage.reader import Reader
from upcard.storage.recovery import MEND
from upcard.storage.schema import ReversalRow, Row


@contextmanager
def reading(folder: Path, traceless: bool = False) -> Iterator[Reader]:
    """A folder's reader, with each failure put as advice."""
    try:
        with sorted_errors():
            reader = open_reader(folder, traceless)
        with closing(reader):
            has_something = reader.newest.state or any(reader.newest.ends.values())
            if reader.main.damage and not has_something:
                raise UpcardError(damage_report(reader))
            yield reader
    except DiskError as error:
        raise UpcardError(
            f"Cannot read {folder} ({error.__cause__}). If it is the service's, use sudo."
        ) from error


def damage_report(reader: Reader) -> str:
    """What is wrong with the copies that have been read, and what to do; or nothing."""
    damaged = [copy for copy in (reader.main, reader.backup) if copy.damage]
    found = [f"{copy.path} is damaged ({copy.damage})." for copy in damaged]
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
        mend = shlex.quote(str(reader.folder / MEND))
        advice = f"The balances are safe. To mend it, run: touch {mend}\nThen restart the table."
    return " ".join([*found, advice])


def settled_rounds(reader: Reader, last: int | None = None) -> Iterator[HistoryEntry]:
    """The rounds that stand, oldest first: by order of play, since a Pi's clock jumps."""
    undone = set()
    for number, row in reader.rows("reversals"):
        if row:
            undone.add(ReversalRow(*row).round_id)
        else:
            yield lost_undo(number)
    first = 1 if last is None else _first_of_the_last(last, reader.newest.ends["rounds"], undone)
    for number, row in reader.rows("rounds", first):
        if number not in undone:
            yield entry_of(number, row)


def entry_of(number: int, row: Row | None) -> HistoryEntry:
    """For this row of `rounds`."""
    if row is not None:
        _id, round_, time, record = row
        with suppress(DecodeError):
            return StoredRound(round_, time, from_json(record, RoundRecord))
    return Loss(f"Stored round number {number} is damaged, and no backup has it.")


def lost_undo(number: int) -> Loss:
    return Loss(f"Undo number {number} is damaged, so one round here may not stand.")


def _first_of_the_last(wanted: int, end: int, undone: set[int]) -> int:
    """The row from which that many rounds stand."""
    first = end + 1
    while wanted and first > 1:
        first -= 1
        if first not in undone:
            wanted -= 1
    return first
