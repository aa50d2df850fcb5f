"""A tournament's own chips."""

import math
from collections.abc import Callable
from dataclasses import replace

from upcard.blackjack.money import Money
from upcard.contract.events import Reason
from upcard.contract.prompt import Prompt
from upcard.contract.settings import Settings
from upcard.table import prompts
from upcard.table.seats.bank import Bank
from upcard.table.seats.player import Player
from upcard.table.seats.seat import Seat


class Stacks(Bank):
    """The entrants' chips. They are not the evening's, so its ledger hears nothing."""

    def __init__(self, chips: Money, settings: Settings, plays: Callable[[Player], bool]) -> None:
        self._start = chips
        self._plays = plays
        super().__init__(settings, [])

    def use_settings(self, settings: Settings) -> None:
        super().use_settings(replace(settings, buy_in=self._start, rebuys=0))

    def is_out(self, player: Player) -> bool:
        return not self._plays(player)

    def prompt(self, player: Player, ready: bool) -> Prompt:
        return super().prompt(player, ready) if self._plays(player) else prompts.WATCHING

    def open_betting(self, seat: Seat) -> None:
        if self._plays(seat.player):
            super().open_betting(seat)
            self._events.clear()  # nobody reads them

    def _all_in_below(self) -> float:
        return math.inf

    def _report(self, place: int, player: Player, amount: Money, reason: Reason) -> None:
        pass
