"""Where a round's cards come from."""

from abc import ABC, abstractmethod
from typing import Any

from upcard.blackjack.round import Round
from upcard.blackjack.shoe import Shoe
from upcard.contract.timing import NEVER, Millis
from upcard.table.pause import Pause


class Dealer(ABC):
    """The defaults suit a dealer who never has to wait for anything."""

    kind: str
    decks: int
    shuffled = False  # since the last deal

    @property
    @abstractmethod
    def cards_left(self) -> int: ...

    @abstractmethod
    def serve(self, round_: Round) -> bool:
        """Answers the round's request if it can yet, and says whether it did."""

    @abstractmethod
    def sweep(self, penetration: float) -> None:
        """The round is over, and the cut card may be out."""

    @abstractmethod
    def shuffle(self, decks: int) -> None: ...

    @abstractmethod
    def layout(self) -> dict[str, Any]: ...

    @abstractmethod
    def lay_out(self, layout: dict[str, Any], in_play: bool) -> None: ...

    def begin_round(self) -> None:
        self.shuffled = False

    def step(self, round_: Round | None, now: Millis) -> Pause | None:
        """Whatever now holds the game up."""
        return None

    def reply(self, yes: bool, round_: Round | None) -> None:
        raise NotImplementedError("This dealer asks nothing.")

    def deadline(self) -> Millis:
        return NEVER


class VirtualDealer(Dealer):
    kind = "virtual"

    def __init__(self, shoe: Shoe) -> None:
        self.shoe, self.decks = shoe, shoe.decks

    @property
    def cards_left(self) -> int:
        return len(self.shoe.deck)

    def serve(self, round_: Round) -> bool:
        return self.shoe.serve(round_)

    def sweep(self, penetration: float) -> None:
        if self.shoe.felt:
            self.shuffled = self.shoe.sweep(penetration)

    def shuffle(self, decks: int) -> None:
        self.shoe.change_decks(decks)
        self.decks, self.shuffled = decks, True

    def layout(self) -> dict[str, Any]:
        return self.shoe.layout()

    def lay_out(self, layout: dict[str, Any], in_play: bool) -> None:
        if in_play or not self.shoe.stacked:  # a stacked shoe was asked for by name
            self.shoe.lay_out(layout)
            self.decks = self.shoe.decks
