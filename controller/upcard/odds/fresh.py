"""Every hand against every up card from a fresh shoe, and the house edge that they add up to."""

from functools import lru_cache
from itertools import product

import numpy as np

from upcard.blackjack.requests import Move
from upcard.blackjack.rules import BLACKJACK_PAYS, Rules
from upcard.odds.draws import VALUES, Floats, Ints, counted, full_shoe, row_of
from upcard.odds.modelled import check_modelled
from upcard.odds.outlook import blackjack_chance, gain_of_insuring, look_ahead
from upcard.odds.split import Split


class FreshShoe:
    """The gain of every move and split off the top of a shoe, by default a full one."""

    def __init__(self, rules: Rules, unseen: tuple[int, ...] | None = None) -> None:
        check_modelled(rules)
        self.rules = rules
        self.shoe = full_shoe(rules.decks) if unseen is None else np.array(unseen, dtype=np.int64)
        self.outlook = look_ahead(rules, self.shoe, (), VALUES)  # an empty hand can become any
        self.splits: dict[int, Split] = {}
        for card in VALUES:
            if rules.max_hands > 1 and self.shoe[card - 1] >= 2:
                rest = self.shoe - counted((card, card))
                self.splits[card] = Split(rules, rest, card, VALUES, self.outlook.after(card))
        self._may_surrender = [rules.may_surrender(up) for up in VALUES]

    def deals(self, cards: tuple[int, int]) -> Ints:
        """In how many ways these cards can come, in this order, with each up card."""
        first, second = cards
        firsts = int(self.shoe[first - 1])
        seconds = int(self.shoe[second - 1])
        if first == second:
            seconds -= 1
        up_cards = self.shoe - counted(cards)
        return firsts * seconds * up_cards

    def first_moves(self, cards: tuple[int, int]) -> dict[Move, Floats]:
        """Each move's gain by up card, counted as in an Outlook; -inf where it is not offered."""
        outlook = self.outlook
        row = row_of(cards)
        gains = {Move.STAND: outlook.stand[row], Move.HIT: outlook.hit[row]}
        if outlook.may_double[row].item():
            gains[Move.DOUBLE] = outlook.double[row]
        if any(self._may_surrender):
            gains[Move.SURRENDER] = np.where(self._may_surrender, outlook.surrender[row], -np.inf)
        if cards[0] == cards[1] and cards[0] in self.splits:
            gains[Move.SPLIT] = self.splits[cards[0]].best_gain()
        return gains


@lru_cache(maxsize=32)
def house_edge(rules: Rules) -> float:
    """In percent of the first bet, with a fresh shoe each round and the best play."""
    return edge_of(FreshShoe(rules))


def edge_of_unseen(rules: Rules, unseen: tuple[int, ...]) -> float:
    """The next round's, from so many aces, twos, and so on to tens."""
    return edge_of(FreshShoe(rules, unseen))


def edge_of(fresh: FreshShoe) -> float:
    """With the best play, and insurance where it pays."""
    gain = deals = 0.0
    for first, second in product(VALUES, repeat=2):
        ways = fresh.deals((first, second))
        gain += float(ways @ _best_gain(fresh, (first, second)))
        gain += float(ways[0]) * insurance_gain(fresh, (first, second))
        deals += float(ways.sum())
    return -100 * gain / deals


def insurance_gain(fresh: FreshShoe, cards: tuple[int, int]) -> float:
    """Under an ace, taking it only if it pays. It never does from a full shoe."""
    if not fresh.rules.insurance:
        return 0.0
    return max(gain_of_insuring(fresh.shoe - counted(cards)), 0.0)


def _best_gain(fresh: FreshShoe, cards: tuple[int, int]) -> Floats:
    """By up card, with the dealer's blackjacks counted."""
    if sorted(cards) == [1, 10]:
        pays, per = BLACKJACK_PAYS[fresh.rules.blackjack_pays]
        blackjack = blackjack_chance((fresh.shoe - counted(cards))[None], VALUES)
        return np.asarray((1 - blackjack[0]) * pays / per)
    left_out = 1 - fresh.outlook.played[row_of(cards)]  # the one bet that his blackjack takes
    best = np.max(list(fresh.first_moves(cards).values()), axis=0)
    return np.asarray(best - left_out)
