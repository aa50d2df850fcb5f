"""Works out the coach's odds, away from the game's thread."""

import threading
from collections.abc import Callable

from upcard.blackjack.requests import Situation
from upcard.contract.commands import Advice
from upcard.contract.events import Update
from upcard.contract.timing import NEVER, Millis


class OddsWorker:
    """Owns the situations that are waiting for advice."""

    def __init__(self, post: Callable[[Advice], None]) -> None:
        self.wakeup = threading.Event()
        self._post = post
        self._wanted: tuple[Situation, ...] = ()
        self._working_on: tuple[Situation, ...] = ()
        self._done = 0

    def on_update(self, update: Update) -> None:
        """From any thread. Situations that are no longer wanted are never worked out."""
        if update.requests.odds != self._wanted:
            self._wanted = update.requests.odds
            self.wakeup.set()

    def step(self, now: Millis) -> Millis:
        if self._working_on is not (wanted := self._wanted):
            self._working_on, self._done = wanted, 0
        if self._done == len(wanted):
            return NEVER
        from upcard.odds.values import move_values  # a table with no coach needs no numpy

        situation, self._done = wanted[self._done], self._done + 1
        self._post(Advice(situation, move_values(situation)))
        return now
