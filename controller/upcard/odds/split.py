"""What splitting a pair is worth. docs/odds.md says where this is approximate."""

from functools import cache
from typing import NamedTuple

import numpy as np

from upcard.blackjack.requests import Move
from upcard.blackjack.rules import Rules
from upcard.odds.draws import AFTER, ONE_CARD, Floats, Ints
from upcard.odds.outlook import Outlook, next_card


class _SplitHand(NamedTuple):
    """One hand of the split, by its second card and the up card."""

    plain: Floats  # its gain without doubling
    doubling: Floats  # what doubling adds, where it is allowed and better


class Split:
    """`shoe` holds the up card, but neither card of the pair. Gains are as an Outlook's."""

    def __init__(
        self, rules: Rules, shoe: Ints, card: int, ups: tuple[int, ...], hands: int = 1
    ) -> None:
        self._card, self._ups, self._shoe = card, ups, shoe
        may_resplit = card != 1 or rules.resplit_aces
        self.most_resplits = max(rules.max_hands - hands - 1, 0) if may_resplit else 0
        self._first = self._second = _split_hand(rules, shoe, card, ups)
        if self.most_resplits:
            self._second = _split_hand(rules, self._without(1), card, ups)

    def gain(self, resplits: int, spare_bets: int | None = None) -> Floats:
        """By up card, resplitting up to so many times. `spare_bets` is before the split."""
        pair = self._card - 1

        @cache
        def rest(waiting: int, resplits: int, spare: int, gone: int) -> Floats:
            """The gain of the hands that wait for a second card, with `gone` more of the pair's
            cards known to have left the shoe."""
            if not waiting:
                return np.zeros(len(self._ups))
            chances = next_card(self._without(gone)[None], self._ups)[0]
            plain, doubling = self._hand(gone)
            later = rest(waiting - 1, resplits, spare, gone)
            if not spare:
                return np.asarray((chances * plain).sum(axis=0) + later)
            poorer = rest(waiting - 1, resplits, spare - 1, gone)
            gains = plain + doubling + np.where(doubling > 0, poorer, later)
            if resplits:
                # `later` is an average over every second card, so the pair's share of it is taken
                # out again. That leaves the later hands knowing that this card was not a pair.
                split_again = rest(waiting + 1, resplits - 1, spare - 1, gone + 1)
                gains[pair] = later + split_again - rest(waiting - 1, resplits, spare, gone + 1)
            return np.asarray((chances * gains).sum(axis=0))

        plenty = 2 + 2 * resplits  # every resplit, and a double on every hand
        spare = plenty if spare_bets is None else min(max(spare_bets - 1, 0), plenty)
        return rest(2, resplits, spare, 0)

    def best_gain(self, resplits: int) -> Floats:
        """By up card, resplitting up to so many times, but only as far as it pays."""
        return np.asarray(np.max([self.gain(n) for n in range(resplits + 1)], axis=0))

    def _without(self, gone: int) -> Ints:
        return (self._shoe - gone * ONE_CARD[self._card - 1]).clip(min=0)

    def _hand(self, gone: int) -> _SplitHand:
        """Each further card of the pair is taken to matter as much as the first."""
        first, second = self._first, self._second
        return _SplitHand(
            first.plain + gone * (second.plain - first.plain),
            (first.doubling + gone * (second.doubling - first.doubling)).clip(min=0),
        )


def _split_hand(rules: Rules, shoe: Ints, card: int, ups: tuple[int, ...]) -> _SplitHand:
    outlook, rows = Outlook(rules, shoe, (card,), ups), AFTER[0]
    if card == 1 and not rules.hit_split_aces:
        stand = outlook.gains[Move.STAND][rows]
        return _SplitHand(stand, np.zeros_like(stand))
    plain = outlook.hit_or_stand[rows]
    may_double = outlook.may_double[rows, None] & rules.double_after_split
    return _SplitHand(plain, (outlook.gains[Move.DOUBLE][rows] - plain).clip(min=0) * may_double)
