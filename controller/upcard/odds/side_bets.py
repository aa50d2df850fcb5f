"""The exact house edge of a side bet, counted from its own lines."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement

from upcard.blackjack.rules import Rules
from upcard.blackjack.side_bets import SIDE_BETS
from upcard.blackjack.side_bets.side_bet import Deal, SideBet
from upcard.cards import PACK, Card
from upcard.odds.modelled import check_modelled

_MAKES_BLACKJACK = {1: 10, 10: 1}  # the value that he needs, by up card
_IN_A_PACK = Counter(card.value for card in PACK)
_ONE_SUIT = tuple(card for card in PACK if card.suit == "S")
_ACE_TEN_OTHER = [next(card for card in PACK if card.value == value) for value in (1, 10, 2)]


def side_bet_edge(rules: Rules, name: str) -> float:
    """In percent of the stake, from a fresh shoe. Below 0 it favours the player."""
    check_modelled(rules)
    ways, pays = _ways(SIDE_BETS[name], rules.decks), rules.pay_table(name)
    lost = sum(count if line is None else -count * pays[line] for line, count in ways.items())
    return 100 * lost / ways.total()


@cache
def _ways(bet: SideBet, decks: int) -> Counter[int | None]:
    """By line, in how many ways a seat's two cards and the dealer's two can come."""
    ways: Counter[int | None] = Counter()
    last_cards = 52 * decks - 3
    for first, second in combinations_with_replacement(PACK, 2):
        hands = decks * (decks - 1) if first is second else 2 * decks * decks
        for up, ups in _up_cards(bet, decks, first, second):
            blackjacks = 0
            if needs := _MAKES_BLACKJACK.get(up.value):
                blackjacks = _left(needs, decks, first, second)
                ways[bet.line_of(Deal(first, second, up, True))] += hands * ups * blackjacks
            others = last_cards - blackjacks
            ways[bet.line_of(Deal(first, second, up, False))] += hands * ups * others
    return ways


def _up_cards(bet: SideBet, decks: int, first: Card, second: Card) -> Iterator[tuple[Card, int]]:
    """One card for each kind that the bet can tell apart, and how many it stands for."""
    if bet.uses_up_card:
        cards, each = (_ONE_SUIT, 4) if bet.suits_alike else (PACK, 1)
        yield from ((up, each * (decks - (up is first) - (up is second))) for up in cards)
    else:
        aces, tens = (_left(value, decks, first, second) for value in (1, 10))
        yield from zip(_ACE_TEN_OTHER, (aces, tens, 52 * decks - 2 - aces - tens), strict=True)


def _left(value: int, decks: int, first: Card, second: Card) -> int:
    return decks * _IN_A_PACK[value] - (first.value == value) - (second.value == value)
