from __future__ import annotations

import sys
from dataclasses import dataclass, field
from functools import total_ordering
from typing import TYPE_CHECKING

from upcard.errors import InputError, quoted

if TYPE_CHECKING:
    from upcard.cards.deck import Deck

RANKS = tuple("A23456789TJQK")
SUITS = tuple("CDHS")
PIPS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠", "": ""}
_SUIT_OF = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0f")


@total_ordering
@dataclass(frozen=True, slots=True)
class Card:
    """A rank and a suit. The suit is empty where nobody recorded it.

    Cards sort by rank, from the ace to the king, and then by suit: clubs, diamonds, hearts, spades.
    """

    rank: str
    suit: str = ""
    value: int = field(init=False, compare=False, repr=False)  # an ace is 1, a picture 10
    name: str = field(init=False, compare=False, repr=False)  # a shoe's are listed at each save
    # Lets a hand send the card to the right discards, however it came by it.
    deck: Deck | None = field(default=None, compare=False, repr=False, kw_only=True)
    # An equal card that belongs to no deck, and so tells nothing about one.
    face: Card = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.rank not in RANKS or (self.suit and self.suit not in SUITS):
            raise _not_a_card(f"{self.rank}{self.suit}")
        object.__setattr__(self, "value", min(RANKS.index(self.rank) + 1, 10))
        object.__setattr__(self, "name", sys.intern(self.rank + self.suit))
        object.__setattr__(self, "face", self if self.deck is None else _BY_NAME[self.name])

    @staticmethod
    def parse(text: str, *, need_suit: bool = True) -> Card:
        """Reads "AS", "td" or "10H", and without `need_suit` a bare rank too."""
        card = _BY_NAME.get(text) or _BY_NAME.get(
            text.strip().upper().translate(_SUIT_OF).replace("10", "T")
        )
        if card is None or (need_suit and not card.suit):
            raise _not_a_card(text)
        return card

    @property
    def index(self) -> int:
        """0 to 51: clubs, diamonds, hearts, spades, each from the ace to the king."""
        if not self.suit:
            raise ValueError(f"{self} has no suit, so it has no index.")
        return SUITS.index(self.suit) * 13 + RANKS.index(self.rank)

    @property
    def written(self) -> str:
        """As a person reads it: "10♥"."""
        return self.rank.replace("T", "10") + PIPS[self.suit]

    def __str__(self) -> str:
        return self.name

    def __lt__(self, other: Card) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        if self.rank == other.rank:
            return self.suit < other.suit  # the suits' order is that of their letters
        return RANKS.index(self.rank) < RANKS.index(other.rank)

    def __copy__(self) -> Card:
        return self  # a second object would be one card more than its deck has


def checked_card(value: object) -> Card:
    """Refuses anything but a Card: a card's name is easily given in its place."""
    if not isinstance(value, Card):
        raise TypeError(f'{quoted(value)} is not a Card. Make one like this: Card.parse("AS").')
    return value


def _not_a_card(text: str) -> InputError:
    return InputError(
        f"{quoted(text)} is not a card. Write a rank (A, 2 to 10, T, J, Q or K) "
        "and a suit (C, D, H or S), like AS or 10H."
    )


PACK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
PACK_SIZE = len(PACK)
_BY_NAME = {str(card): card for card in (*PACK, *map(Card, RANKS))}
