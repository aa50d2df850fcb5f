"""Moves the checkpoint along the ledger, so that a first leaderboard has few rows to read."""

import logging
from itertools import islice
from pathlib import Path

from upcard.errors import UpcardError
from upcard.storage import checkpoint
from upcard.storage.files import sorted_errors
from upcard.storage.history import reading
from upcard.storage.starts import read_starts
from upcard.storage.stretches import resume

log = logging.getLogger(__name__)
EVERY = 500  # rows of the ledger
_MOST_ROWS = 2000  # at a time, since this runs on the game's thread


class Scorekeeper:
    """Writes scores.json now and then. A failure here never stops the game."""

    def __init__(self, folder: Path, ledger_end: int) -> None:
        self._folder = folder
        self._looked_at = ledger_end

    def keep_up(self, ledger_end: int) -> None:
        if ledger_end // EVERY != self._looked_at // EVERY:
            self._advance(_MOST_ROWS)
        self._looked_at = ledger_end

    def start_again(self) -> None:
        """Reads the whole evening, for a ledger that has just been converted or mended."""
        try:
            (self._folder / checkpoint.FILE).unlink(missing_ok=True)
        except OSError as error:
            log.info("Cannot delete %s: %s.", checkpoint.FILE, error.strerror)
        if self._looked_at >= EVERY:
            self._advance(most_rows=None)

    def _advance(self, most_rows: int | None) -> None:
        try:
            starts = read_starts(self._folder)
            with reading(self._folder) as reader:
                scores = resume(reader, starts)
                for number, row in islice(reader.ledger(scores.tally.next_row), most_rows):
                    scores.take(number, row, starts)
            with sorted_errors():
                checkpoint.save(self._folder, scores)
        except UpcardError as error:
            log.info("Cannot write %s. %s", checkpoint.FILE, error)
