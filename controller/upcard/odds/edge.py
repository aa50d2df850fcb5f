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
    shoe, size = fresh.shoe, fresh.shoe.sum()
    splits = {(card, card): split.best_gain() for card, split in fresh.splits.items()}
    gain = 0.0
    for first, second in product(VALUES, repeat=2):
        cards = (first, second)
        deals = shoe[first - 1] * (shoe[second - 1] - (first == second)) * (shoe - counted(cards))
        gain += deals @ _best_gain(fresh, cards, splits.get(cards))
    return float(-100 * gain / (size * (size - 1) * (size - 2)))


def _best_gain(fresh: FreshShoe, cards: tuple[int, int], split: Floats | None) -> Floats:
    """By up card, with the dealer's blackjacks counted."""
    rules, outlook, row = fresh.rules, fresh.outlook, row_of(cards)
    if sorted(cards) == [1, 10]:
        pays, per = BLACKJACK_PAYS[rules.blackjack_pays]
        blackjack = blackjack_chance((fresh.shoe - counted(cards))[None], VALUES)
        return np.asarray((1 - blackjack[0]) * pays / per)
    choices = [outlook.hit_or_stand(row)]
    if outlook.may_double[row].item():
        choices.append(outlook.double[row])
    if rules.surrender == "late":
        choices.append(outlook.surrender[row])
    if split is not None:
        choices.append(split)
    lost_to_the_peek = 1 - outlook.played[row]
    return np.asarray(np.max(choices, axis=0) - lost_to_the_peek)
