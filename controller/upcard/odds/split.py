"""What splitting a pair is worth. docs/odds.md says where this is approximate."""

from functools import cache

import numpy as np

from upcard.blackjack.rules import Rules
from upcard.odds.draws import AFTER, ONE_CARD, Floats, Ints
from upcard.odds.outlook import Outlook, look_ahead, next_card

_SECOND_CARDS = AFTER[0]


class Split:
    """Each hand is played as is best for its own cards. Gains are counted as in an Outlook.

    `shoe` holds the up card, but neither card of the pair. `alone` is the outlook of one of the
    two with the other still in the shoe.
    """

    def __init__(
        self, rules: Rules, shoe: Ints, card: int, ups: tuple[int, ...], alone: Outlook
    ) -> None:
        self._rules = rules
        self._shoe = shoe
        self._card = card
        self._ups = ups
        self._stands = card == 1 and not rules.hit_split_aces
        self._doubles = (
            alone.may_double[_SECOND_CARDS]
            & (alone.double[_SECOND_CARDS] > alone.hit_or_stand(_SECOND_CARDS))
            & (rules.double_after_split and not self._stands)
        )
        habit = alone.hits & (not self._stands)
        self._hand = self._by_second_card(look_ahead(rules, shoe, (card,), ups, habit))
        # Each further card of the pair is taken to matter as much as this one.
        self._per_card_gone = self._hand - self._by_second_card(alone)

    def most_resplits(self, hands: int) -> int:
        """For a seat that has so many hands before this split."""
        if self._card == 1 and not self._rules.resplit_aces:
            return 0
        return max(self._rules.max_hands - hands - 1, 0)

    def best_gain(self, hands: int = 1) -> Floats:
        """By up card, resplitting only as far as it pays."""
        gains = [self.gain(resplits) for resplits in range(self.most_resplits(hands) + 1)]
        return np.asarray(np.max(gains, axis=0))

    def gain(self, resplits: int, spare_bets: int | None = None) -> Floats:
        """By up card, resplitting up to so many times. `spare_bets` is before the split."""
        pair = self._card - 1

        @cache
        def second_card(gone: int) -> Floats:
            shoe = np.maximum(self._shoe - gone * ONE_CARD[pair], 0)
            return np.asarray(next_card(shoe[None], self._ups)[0])

        @cache
        def rest(waiting: int, resplits: int, spare: int, gone: int) -> Floats:
            """The gain of the hands that wait for a second card, with `gone` more cards like the
            pair's known to have left the shoe."""
            if not waiting:
                return np.zeros(len(self._ups))
            plain, doubled = self._hand + gone * self._per_card_gone
            later = rest(waiting - 1, resplits, spare, gone)
            gains = plain + later
            if spare:
                poorer = rest(waiting - 1, resplits, spare - 1, gone)
                gains = np.where(self._doubles, doubled + poorer, gains)
            if spare and resplits:
                # `later` is an average over every second card. Taking the pair's share out of it
                # leaves the later hands knowing that this card made no pair.
                split_again = rest(waiting + 1, resplits - 1, spare - 1, gone + 1)
                gains[pair] = split_again + later - rest(waiting - 1, resplits, spare, gone + 1)
            return np.asarray((second_card(gone) * gains).sum(axis=0))

        plenty = 2 + 2 * resplits  # every resplit, and a double on every hand
        spare = plenty if spare_bets is None else min(max(spare_bets - 1, 0), plenty)
        return rest(2, resplits, spare, 0)

    def _by_second_card(self, outlook: Outlook) -> Floats:
        """One hand's gain without doubling, and doubled."""
        rows = _SECOND_CARDS
        plain = outlook.stand[rows] if self._stands else outlook.hit_or_stand(rows)
        return np.stack([plain, outlook.double[rows]])
