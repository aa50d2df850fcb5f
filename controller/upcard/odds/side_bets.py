"""The exact house edge of a side bet, counted from its own lines."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from typing import TypeAlias

from upcard.blackjack.rules import Rules
from upcard.blackjack.side_bets import SIDE_BETS
from upcard.blackjack.side_bets.side_bet import Deal, SideBet
from upcard.cards import PACK, Card
from upcard.odds.modelled import check_modelled

_MAKES_BLACKJACK = {1: 10, 10: 1}  # the value that he needs, by up card
_Pack: TypeAlias = tuple[Card, ...]


def side_bet_edge(rules: Rules, name: str) -> float:
    """In percent of the stake, from a fresh shoe. Below 0 it favours the player."""
    check_modelled(rules)
    return edge_of_packs(SIDE_BETS[name], rules.pay_table(name), PACK, rules.decks)


def edge_of_packs(bet: SideBet, pays: tuple[int, ...], pack: _Pack, decks: int) -> float:
    """From so many copies of `pack`. For `suits_alike`, its suits must hold the same ranks."""
    ways = _ways(bet, pack, decks)
    lost = sum(count if line is None else -count * pays[line] for line, count in ways.items())
    return 100 * lost / ways.total()


@cache
def _ways(bet: SideBet, pack: _Pack, decks: int) -> Counter[int | None]:
    """By line, in how many ways a seat's two cards and the dealer's two can come."""
    ways: Counter[int | None] = Counter()
    values = Counter(card.value for card in pack * decks)
    hole_cards = len(pack) * decks - 3
    kinds = _kinds_of_up_card(bet, pack)
    for first, second in combinations_with_replacement(pack, 2):
        hands = decks * (decks - 1) if first is second else 2 * decks * decks
        held_values = [first.value, second.value]
        for up, names in kinds:
            up_cards = decks * len(names)
            if first.name in names:
                up_cards -= 1
            if second.name in names:
                up_cards -= 1
            deals = hands * up_cards
            blackjacks = 0  # how many of the hole cards make one
            if needs := _MAKES_BLACKJACK.get(up.value):
                blackjacks = values[needs] - held_values.count(needs)
                ways[bet.line_of(Deal(first, second, up, True))] += deals * blackjacks
            ways[bet.line_of(Deal(first, second, up, False))] += deals * (hole_cards - blackjacks)
    return ways


def _kinds_of_up_card(bet: SideBet, pack: _Pack) -> list[tuple[Card, set[str]]]:
    """One card for each kind that the bet can tell apart, with the names of all of that kind."""
    if bet.uses_up_card:
        # With suits alike, each suit of up card has the same share of every line.
        return [(up, {up.name}) for up in pack if not bet.suits_alike or up.suit == pack[0].suit]
    by_need: dict[int | None, list[Card]] = {}
    for up in pack:
        by_need.setdefault(_MAKES_BLACKJACK.get(up.value), []).append(up)
    return [(cards[0], {card.name for card in cards}) for cards in by_need.values()]
