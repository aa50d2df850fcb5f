"""Works out the coach's odds, away from the game's thread."""

import logging
import threading
from collections.abc import Callable

from upcard.blackjack.requests import Move, Situation
from upcard.contract.commands import Advice
from upcard.contract.events import Update
from upcard.contract.timing import NEVER, Millis
from upcard.errors import UpcardError

log = logging.getLogger(__name__)


class OddsWorker:
    """Owns the situations that are waiting for advice."""

    def __init__(self, post: Callable[[Advice], None]) -> None:
        self.wakeup = threading.Event()
        self._post = post
        self._wanted: tuple[Situation, ...] = ()
        self._working_on: tuple[Situation, ...] = ()
        self._done = 0
        self._failed = False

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
        situation, self._done = wanted[self._done], self._done + 1
        self._post(Advice(situation, self._values(situation)))
        return now

    def _values(self, situation: Situation) -> dict[Move, float]:
        if self._failed:
            return {}
        try:
            from upcard.odds.values import move_values  # a table with no coach needs no numpy

            return move_values(situation)
        except Exception as error:  # the game is worth more than its coach
            self._failed = True
            log.warning(
                "Playing on with no coach. Computer players hit below 17. %s",
                error,
                exc_info=not isinstance(error, UpcardError),
            )
            return {}
