"""Weighs the coach's situations, away from the game's thread."""

import threading
from collections.abc import Callable

from upcard.blackjack.situation import Situation
from upcard.contract.timing import NEVER, Millis
from upcard.table.coach import Advice


class OddsWorker:
    def __init__(self, post: Callable[[Advice], None]) -> None:
        self.wakeup = threading.Event()
        self._post = post
        self._wanted: tuple[Situation, ...] = ()
        self._working_on: tuple[Situation, ...] = ()
        self._done = 0

    def want(self, situations: tuple[Situation, ...]) -> None:
        """From any thread. Those that are no longer wanted are never worked out."""
        if situations != self._wanted:
            self._wanted = situations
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
