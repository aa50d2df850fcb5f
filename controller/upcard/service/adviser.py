"""Weighs the coach's situations, away from the game's thread."""

import threading
from collections.abc import Callable

from upcard.blackjack.situation import Situation
from upcard.table.coach import Advice
from upcard.table.timing import NEVER, Millis


class Adviser:
    def __init__(self, post: Callable[[Advice], None]) -> None:
        self.bell = threading.Event()
        self._post = post
        self._wanted: tuple[Situation, ...] = ()
        self._answered: set[Situation] = set()

    def want(self, situations: tuple[Situation, ...]) -> None:
        """From any thread. Those that are no longer wanted are never worked out."""
        if situations != self._wanted:
            self._wanted = situations
            self.bell.set()

    def step(self, now: Millis) -> Millis:
        wanted = self._wanted
        self._answered &= set(wanted)
        for situation in wanted:
            if situation not in self._answered:
                from upcard.odds.values import move_values  # a table with no coach needs no numpy

                self._answered.add(situation)
                self._post(Advice(situation, move_values(situation)))
                return now
        return NEVER
