"""What the operator asks for that has to wait until no round is in play."""

from enum import StrEnum
from typing import NamedTuple

from upcard.blackjack.money import Money, format_chips


class Kind(StrEnum):
    NAME = "name"
    CHIPS = "chips"
    NEW_EVENING = "new-evening"
    SHUFFLE = "shuffle"


class Order(NamedTuple):
    kind: Kind
    seat: int = 0
    name: str = ""
    amount: Money = 0

    def __str__(self) -> str:
        return {
            Kind.NAME: f"{self.name or 'A new player'} takes seat {self.seat}",
            Kind.CHIPS: f"Seat {self.seat}: {format_chips(self.amount, signed=True)} chips",
            Kind.NEW_EVENING: "A new evening",
            Kind.SHUFFLE: "Shuffle",
        }[self.kind]
