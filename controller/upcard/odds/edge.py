"""The house edge."""

from functools import lru_cache
from itertools import product

import numpy as np

from upcard.blackjack.rules import BLACKJACK_PAYS, Rules
from upcard.odds.draws import VALUES, Floats, counted, row_of
from upcard.odds.fresh import FreshShoe
from upcard.odds.outlook import blackjack_chance


@lru_cache(maxsize=32)
def house_edge(rules: Rules) -> float:
    """In percent of the first bet, with a fresh shoe each round and the best play."""
    return edge_of(FreshShoe(rules))


def edge_of(fresh: FreshShoe) -> float:
    """Insurance plays no part: no fresh shoe is a third tens, so it never pays."""
    gain = deals = 0.0
    for first, second in product(VALUES, repeat=2):
        ways = fresh.deals((first, second))
        gain += float(ways @ _best_gain(fresh, (first, second)))
        deals += float(ways.sum())
    return -100 * gain / deals


def _best_gain(fresh: FreshShoe, cards: tuple[int, int]) -> Floats:
    """By up card, with the dealer's blackjacks counted."""
    if sorted(cards) == [1, 10]:
        pays, per = BLACKJACK_PAYS[fresh.rules.blackjack_pays]
        blackjack = blackjack_chance((fresh.shoe - counted(cards))[None], VALUES)
        return np.asarray((1 - blackjack[0]) * pays / per)
    lost_to_the_peek = 1 - fresh.outlook.played[row_of(cards)]
    return np.asarray(np.max(list(fresh.first_moves(cards).values()), axis=0) - lost_to_the_peek)
