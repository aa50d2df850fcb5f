import copy
import random
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from upcard.cards.card import PACK, Card, checked_card
from upcard.cards.hand import Hand
from upcard.errors import InputError, UpcardError


class OutOfCardsError(UpcardError, ValueError):
    """More cards were asked for than the deck has left."""


class _Copied(NamedTuple):
    """What `pickle` and `copy.deepcopy` keep of a deck."""

    attributes: dict[str, object]
    held: list[tuple[Card, Hand]]  # not by identity, since the copied cards will have others
    rng: random.Random | None  # the system's has no state, and refuses to be copied


class Deck:
    """One or more packs. Every card is in the deck, in play or in the discards."""

    def __init__(
        self, decks: int = 1, rng: random.Random | None = None, *, cards: Iterable[Card] = PACK
    ) -> None:
        """Starts shuffled. Each pack is a copy of `cards`, which stay wherever they are."""
        if isinstance(decks, Iterable):
            raise TypeError("The first argument is a number of packs. Write Deck(cards=...).")
        if decks < 1:
            raise ValueError(f"A deck needs at least one pack, not {decks}.")
        self._rng = rng or random.SystemRandom()
        pack = [checked_card(card) for card in cards]
        self._order = [Card(card.rank, card.suit, deck=self) for card in pack * decks]
        self._stock: list[Card] = []  # the top card is last
        self._discards: list[Card] = []
        self._holders: dict[int, Hand] = {}  # by a card's identity: two packs hold equal cards
        self.shuffle()

    def __len__(self) -> int:
        return len(self._stock)

    def __iter__(self) -> Iterator[Card]:
        """The cards not yet dealt, top first. Looking at them deals none."""
        return iter(self.cards)

    def __copy__(self) -> Self:
        return copy.deepcopy(self)  # two decks cannot share a card

    def __getstate__(self) -> _Copied:
        attributes = self.__dict__.copy()
        del attributes["_holders"]
        del attributes["_rng"]
        held = [
            (card, self._holders[id(card)]) for card in self._order if id(card) in self._holders
        ]
        rng = None if isinstance(self._rng, random.SystemRandom) else self._rng
        return _Copied(attributes, held, rng)

    def __setstate__(self, state: _Copied) -> None:
        self.__dict__.update(state.attributes)
        self._holders = {id(card): hand for card, hand in state.held}
        self._rng = state.rng or random.SystemRandom()

    @property
    def cards(self) -> list[Card]:
        """The cards not yet dealt, top first."""
        return self._stock[::-1]

    @property
    def discards(self) -> list[Card]:
        return self._discards.copy()

    def shuffle(self) -> None:
        """Gathers every card back and shuffles (Fisher-Yates)."""
        self._rng.shuffle(self._order)
        self.restore()

    def restore(self) -> None:
        """Gathers every card back, in the order of the last shuffle."""
        if self._holders:
            self._empty_the_hands()
        self._discards.clear()
        self._stock = self._order.copy()

    def reshuffle_discards(self) -> None:
        """Shuffles the discards and puts them under whatever is left of the deck."""
        self._rng.shuffle(self._discards)
        self._stock[:0] = self._discards
        self._discards.clear()

    def stack(self, cards: Iterable[Card]) -> None:
        """Brings these cards to the top, in order. A card without a suit takes any suit."""
        wanted = list(cards)
        rest = self._stock.copy()
        found: dict[int, Card] = {}
        # Named suits choose first, so that a bare rank never takes their card.
        for place, want in sorted(enumerate(wanted), key=lambda pair: not pair[1].suit):
            for i, card in enumerate(rest):
                if card.rank == want.rank and want.suit in ("", card.suit):
                    found[place] = rest.pop(i)
                    break
            else:
                raise InputError(f"The deck has too few of {want}. Name fewer, or add decks.")
        self._stock = rest + [found[place] for place in reversed(range(len(wanted)))]

    def draw(self) -> Card:
        """Takes the top card. It is in play until a hand that holds it lets it go."""
        if not self._stock:
            raise self._too_few(1)
        return self._stock.pop()

    def deal(self, hand: Hand, count: int = 1, face_up: bool = True) -> None:
        """Deals all `count` cards, or none."""
        if count < 0:
            raise ValueError(f"Cannot deal {count} cards.")
        if count > len(self._stock):
            raise self._too_few(count)
        for _ in range(count):
            hand.add(self.draw(), face_up)

    def discard(self, hand: Hand, i: int) -> None:
        hand._discard(i)

    def take_back(self, cards: list[Card]) -> None:
        """Cards that were drawn, and are in no hand, go to the discards."""
        self._discards += cards

    def replace(self, hand: Hand, i: int, face_up: bool = True) -> None:
        """Discards the card at `i` and deals the next card into its place."""
        hand[i]  # a bad index must fail before any card moves
        i %= len(hand)
        self.deal(hand, face_up=face_up)
        self.discard(hand, i)
        hand._move_last_to(i)

    def _empty_the_hands(self) -> None:
        for card in self._order:
            hand = self._holders.pop(id(card), None)
            if hand is not None:
                hand._hand_over(card)

    def _too_few(self, count: int) -> OutOfCardsError:
        return OutOfCardsError(
            f"Cannot deal {count} from a deck with {len(self)} left. "
            "Call shuffle() or reshuffle_discards() first."
        )

    # A hand's side of the bookkeeping.

    def _held_by(self, card: Card, hand: Hand) -> None:
        """The card moves to `hand` from wherever it is."""
        if (holder := self._holders.get(id(card))) is not None:
            holder._hand_over(card)
        else:
            for pile in (self._stock, self._discards):
                pile[:] = [other for other in pile if other is not card]
        self._holders[id(card)] = hand

    def _let_go(self, card: Card) -> None:
        del self._holders[id(card)]
        self._discards.append(card)
