"""Where in the ledger each start of the table began.

A copy of the folder has the same starts up to the moment of copying, and its own after that.
"""

import json
import logging
from bisect import bisect
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from upcard.errors import UpcardError
from upcard.storage.files import (
    DamageError,
    DiskError,
    read_listing,
    set_aside,
    sorted_errors,
    write_whole,
)
from upcard.storage.history import reading

log = logging.getLogger(__name__)
FILE = "starts.json"
MOST_STARTS = 1000


class Start(NamedTuple):
    """One start of the table."""

    run: str
    first_row: int  # of the ledger, that it may have written
    table: str  # its name on the broker, if it had one


class Starts:
    """Reads starts.json, and adds this run to it. Make it before the run's first round."""

    def __init__(self, folder: Path, run: str, table: str) -> None:
        self._path = folder / FILE
        with reading(folder) as reader:
            next_row = reader.newest.ends["ledger"] + 1
        self._saved = _read_or_set_aside(folder)
        # The ledger is shorter if it went back to its backup.
        self.listed = [one for one in self._saved if one.first_row <= next_row]
        if not any(one.run == run for one in self.listed):
            self.listed.append(Start(run, next_row, table))
        del self.listed[:-MOST_STARTS]
        self.save()

    @property
    def current(self) -> Start:
        return self.listed[-1]

    def last_row_of(self, run: str) -> int:
        """Where an earlier run ended in this folder. One that is not listed may be the last."""
        for start, following in pairwise(self.listed):
            if start.run == run:
                return following.first_row - 1
        return self.current.first_row - 1

    def save(self) -> None:
        """If the disk refuses, the next call tries again."""
        if self.listed == self._saved:
            return
        by_run = {one.run: [one.first_row, one.table] for one in self.listed}
        with suppress(DiskError), sorted_errors():
            write_whole(self._path, json.dumps({"format": 1, "starts": by_run}).encode())
            self._saved = self.listed


def writer_of(row: int, starts: list[Start]) -> Start | None:
    """The start that wrote this row of the ledger, or None if it is older than them all."""
    begun = bisect(starts, row, key=lambda one: one.first_row)
    return starts[begun - 1] if begun else None


def note_start_off_the_broker(folder: Path, run: str) -> None:
    """Or this run's rounds would pass for the last one's. Most tables have no list to add to."""
    if (folder / FILE).exists():
        with suppress(UpcardError):
            Starts(folder, run, table="")


def read_starts(folder: Path) -> list[Start]:
    by_run = read_listing(folder / FILE, "starts", dict[str, tuple[int, str]]) or {}
    return [Start(run, first_row, table) for run, (first_row, table) in by_run.items()]


def _read_or_set_aside(folder: Path) -> list[Start]:
    try:
        return read_starts(folder)
    except DamageError as damage:
        with sorted_errors():
            home = set_aside(folder / FILE, folder)
        log.warning("%s It is kept in %s.", damage, home)
        return []
