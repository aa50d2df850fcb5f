"""The evening's leaderboard, for any number of pages."""

import threading
from collections.abc import Callable
from copy import deepcopy
from typing import NamedTuple

from upcard.runtime.app import App
from upcard.storage.history import reading
from upcard.storage.leaderboard import Leaderboard, Winnings


class Scores(NamedTuple):
    """The leaderboard at one moment."""

    standings: list[Winnings]
    lost_rows: list[int]
    ended_after: int  # the round after which the last evening ended
    last_evening: list[Winnings]


class Evening:
    """Keeps the scores, and reads them again only when more has been stored."""

    def __init__(self, app: Callable[[], App]) -> None:
        self._app = app
        self._leaderboard = Leaderboard()
        self._lock = threading.Lock()
        self._read: tuple[object, Scores] | None = None

    def scores(self) -> Scores:
        """Blocks, so it is for a thread of the pool."""
        with self._lock:
            app = self._app()
            board = self._leaderboard
            stored = app, app.persistence.facts_stored
            if self._read is None or self._read[0] != stored:
                with reading(app.folder) as reader:
                    scores = Scores(board.read(reader), board.lost_rows, *board.ended)
                self._read = stored, deepcopy(scores)  # the leaderboard goes on changing its own
            return self._read[1]
