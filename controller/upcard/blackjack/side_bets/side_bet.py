"""What every side bet has."""

from collections.abc import Callable
from typing import NamedTuple

from upcard.cards import Card


class Deal(NamedTuple):
    """All that a side bet can go by. The order of the seat's two cards must not matter."""

    first: Card
    second: Card
    up: Card
    dealer_blackjack: bool


class PayLine(NamedTuple):
    """One way to win."""

    name: str
    pays: int  # to 1, unless the rules say otherwise
    is_made_by: Callable[[Deal], bool]


class SideBet(NamedTuple):
    """One bet's pay table."""

    name: str  # as the config and records write it
    title: str  # a proper name, the same in every language
    lines: tuple[PayLine, ...]  # best first
    uses_up_card: bool = False
    suits_alike: bool = False  # no line names a suit or a colour, so its odds take less counting

    def line_of(self, deal: Deal) -> int | None:
        """Only the best line counts."""
        for i, line in enumerate(self.lines):
            if line.is_made_by(deal):
                return i
        return None
