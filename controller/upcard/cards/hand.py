import copy
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self

from upcard.cards.card import Card, checked_card


class Hand:
    """Cards in order, each face up or face down."""

    __slots__ = ("_cards", "_face_up", "soft", "total")

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        """Starts with copies of `cards`, which stay wherever they are."""
        self._cards: list[Card] = []
        self._face_up: list[bool] = []
        self.total = 0  # of the face-up cards, as in blackjack; 0 while the first is face down
        self.soft = False  # an ace counts 11 in it
        for card in cards:
            self.add(checked_card(card).face)

    def add(self, card: Card, face_up: bool = True) -> None:
        if card.deck is not None:
            card.deck._held_by(card, self)
        self._cards.append(card)
        self._face_up.append(face_up)
        if face_up and self._face_up[0]:
            total = self.total + card.value
            if self.soft and total > 21:
                total -= 10
                self.soft = False
            elif total <= 11 and card.value == 1:
                total += 10
                self.soft = True
            self.total = total

    def remove(self, card: Card) -> Card:
        """Gives up a card equal to `card`, and returns it. A deck's card goes to its discards."""
        return self._discard(self._place_of(checked_card(card)))

    def sort(self, *, key: Callable[[Card], Any] | None = None, reverse: bool = False) -> None:
        """Sorts the cards as `list.sort` would. Each stays face up or face down."""
        keys = [card if key is None else key(card) for card in self._cards]
        places = sorted(range(len(keys)), key=lambda place: keys[place], reverse=reverse)
        self._cards = [self._cards[place] for place in places]
        self._face_up = [self._face_up[place] for place in places]
        self._recount()

    def clear(self) -> None:
        """Empties the hand. Cards that came from a deck go to its discards."""
        for card in self._cards:
            if card.deck is not None:
                card.deck._let_go(card)
        self._cards.clear()
        self._face_up.clear()
        self.total = 0
        self.soft = False

    def turn(self, i: int, face_up: bool) -> None:
        self._face_up[i] = face_up
        self._recount()

    def is_face_up(self, i: int) -> bool:
        return self._face_up[i]

    def __len__(self) -> int:
        return len(self._cards)

    def __getitem__(self, i: int) -> Card:
        return self._cards[i]

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards.copy())  # the loop may be moving them to another hand

    def __str__(self) -> str:
        return " ".join(str(card) if self._face_up[i] else "??" for i, card in enumerate(self))

    def __repr__(self) -> str:
        return f"<Hand {self}>"

    def __copy__(self) -> Self:
        return copy.deepcopy(self)  # two hands cannot share a card

    def __getstate__(self) -> object:
        return super().__getstate__()  # pickle's protocols 0 and 1 refuse slots without this

    def _place_of(self, card: Card) -> int:
        # Two packs hold equal cards, so the very card that was named comes first.
        for place, held in enumerate(self._cards):
            if held is card:
                return place
        if card not in self._cards:
            raise ValueError(f"This hand does not hold {card}.")
        return self._cards.index(card)

    # Bookkeeping that the deck shares.

    def _discard(self, i: int) -> Card:
        card = self._pop(i)
        if card.deck is not None:
            card.deck._let_go(card)
        return card

    def _pop(self, i: int) -> Card:
        card = self._cards.pop(i)
        del self._face_up[i]
        self._recount()
        return card

    def _hand_over(self, card: Card) -> None:
        """Takes the card out without discarding it: the deck has another place for it."""
        self._pop(self._place_of(card))

    def _move_last_to(self, i: int) -> None:
        self._cards.insert(i, self._cards.pop())
        self._face_up.insert(i, self._face_up.pop())
        self._recount()

    def _recount(self) -> None:
        values = []
        if self._cards and self._face_up[0]:
            values = [card.value for i, card in enumerate(self) if self._face_up[i]]
        self.total = sum(values)
        self.soft = 1 in values and self.total <= 11
        if self.soft:
            self.total += 10
