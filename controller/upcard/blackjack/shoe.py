"""A shuffled shoe that answers a round's requests for cards."""

import random
from collections.abc import Sequence
from typing import Any

from upcard.blackjack.requests import NeedCard, NeedFaceDown, NeedPeek
from upcard.blackjack.round import Round, makes_blackjack
from upcard.cards import Card, Deck, Hand


class Shoe:
    def __init__(
        self, decks: int, rng: random.Random | None = None, stacked: Sequence[Card] = ()
    ) -> None:
        """A `stacked` shoe starts with those cards, and burns none."""
        self.decks, self.stacked, self._rng = decks, bool(stacked), rng
        self.deck = Deck(decks, rng)
        self.felt = Hand()  # every card of the round in play, as dealt
        self._ran_out = False
        if stacked:
            self.deck.stack(stacked)
        else:
            self._burn()

    def serve(self, round_: Round) -> None:
        """Answers one request that is not a decision. Raises OutOfCardsError if no card is left."""
        request = round_.request
        if isinstance(request, NeedCard):
            round_.answer(self._draw())
        elif isinstance(request, NeedFaceDown):
            self._draw()
            round_.answer(None)
        elif isinstance(request, NeedPeek):
            round_.answer(makes_blackjack(round_.dealer[0], self.felt[round_.hole_place]))
        else:
            round_.answer(self.felt[round_.hole_place].face)

    def sweep(self, penetration: float) -> bool:
        """Clears the felt and, once the cut card is out, shuffles. Returns whether it did."""
        self.felt.clear()
        size = 52 * self.decks
        if not self._ran_out and size - len(self.deck) < penetration * size:
            return False
        self.shuffle()
        return True

    def shuffle(self) -> None:
        self.deck.shuffle()
        self._ran_out = False
        self._burn()

    def change_decks(self, decks: int) -> None:
        self.decks, self.deck, self.felt = decks, Deck(decks, self._rng), Hand()
        self.shuffle()

    def layout(self) -> dict[str, Any]:
        """Where every card is."""
        piles = {"discards": self.deck.discards, "felt": list(self.felt), "deck": self.deck.cards}
        places = {name: " ".join([c.rank + c.suit for c in pile]) for name, pile in piles.items()}
        return places | {"decks": self.decks, "ran_out": self._ran_out}

    def lay_out(self, layout: dict[str, Any]) -> None:
        discards, felt, rest = (layout[name].split() for name in ("discards", "felt", "deck"))
        self.change_decks(layout["decks"])
        self.deck.restore()
        self.deck.stack(map(Card.parse, discards + felt + rest))
        self.deck.deal(self.felt, len(discards))
        self.felt.clear()
        self.deck.deal(self.felt, len(felt))
        self._ran_out = layout["ran_out"]

    def _draw(self) -> Card:
        if not self.deck:
            self._ran_out = True
            self.deck.reshuffle_discards()
            if len(self.deck) > 1:  # never burn the card that the round needs
                self._burn()
        card = self.deck.draw()
        self.felt.add(card)
        return card.face

    def _burn(self) -> None:
        burnt = Hand()
        self.deck.deal(burnt)
        burnt.clear()
