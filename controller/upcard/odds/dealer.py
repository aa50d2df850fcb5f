"""The chance of each total that the dealer can stand on, for many shoes at once."""

from functools import lru_cache

import numpy as np

from upcard.odds.draws import AFTER, BUST, DRAWS, SUMS, WITH_SUM, Floats, Ints, totals

STANDS_ON = np.arange(17, 22)
_SHOES_AT_ONCE = 64  # keeps the work inside the processor's cache, and memory small
_LOG_OF_NONE = -50.0  # minus infinity would give NaN, and underflow is slow


class DealerTotals:
    """The hands he can stand on from some up cards. Blackjacks and busts are not among them.

    Every order of one hand's cards is equally likely, so the hand's chance is the number of orders
    he could draw it in, times a product such as (24 * 23 * 96) / (312 * 311 * 310). In logarithms,
    those products for every shoe and hand are one matrix multiplication.
    """

    def __init__(self, hits_soft_17: bool, ups: tuple[int, ...]) -> None:
        orders = _orders(hits_soft_17)[:, np.array(ups) - 1]
        reached = orders.any(axis=1)
        hands = DRAWS[reached]
        orders = orders[reached]
        self._ups = np.array(ups) - 1
        ends_on = totals(hands)[:, None] == STANDS_ON
        self._orders = (orders[:, :, None] * ends_on[:, None, :]).reshape(len(hands), -1)

        # A factor is "what is left of this pile once so many have gone". The eleventh pile is the
        # whole shoe, and its factors divide.
        takes = _with_size(hands)
        factors = [(pile, gone) for pile in range(11) for gone in range(takes[:, pile].max())]
        self._pile, self._gone = np.array(factors).T
        self._powers = (takes[:, self._pile] > self._gone).T.astype(float, order="C")
        self._powers[self._pile == 10] *= -1

    def chances(self, shoes: Ints) -> Floats:
        """By shoe, up card and total. Each shoe still holds the up card."""
        chances = np.empty((len(shoes), self._orders.shape[1]))
        piles = _with_size(shoes)
        for start in range(0, len(shoes), _SHOES_AT_ONCE):
            batch = slice(start, start + _SHOES_AT_ONCE)
            left = piles[batch, self._pile] - self._gone
            logs = np.log(np.maximum(left, 1))
            logs[(left <= 0) & (self._pile < 10)] = _LOG_OF_NONE
            products = logs @ self._powers
            chances[batch] = np.exp(products, out=products) @ self._orders
        # The up card is known, so its own chance comes out again.
        one_in = piles[:, 10:] / shoes[:, self._ups].clip(min=1)
        given_up: Floats = chances.reshape(*one_in.shape, len(STANDS_ON)) * one_in[:, :, None]
        return given_up


@lru_cache(maxsize=11)  # each up card alone, and all together
def dealer_for(hits_soft_17: bool, ups: tuple[int, ...]) -> DealerTotals:
    return DealerTotals(hits_soft_17, ups)


@lru_cache(maxsize=2)
def _orders(hits_soft_17: bool) -> Floats:
    """By set of cards and up card: in how many orders he can draw it and then stand."""
    total = totals(DRAWS)
    hits = (total < 17) | (hits_soft_17 & (total == 17) & (SUMS == 7))
    orders = np.zeros((BUST + 1, 10))
    orders[AFTER[0], range(10)] = 1
    for rows in WITH_SUM[1:17]:
        for card in range(10):
            orders[AFTER[rows, card]] += orders[rows] * hits[rows, None]
    blackjack = (total == 21) & (DRAWS.sum(axis=1) == 2)
    standing: Floats = orders[:BUST] * ~(hits | blackjack)[:, None]
    return standing


def _with_size(cards: Ints) -> Ints:
    return np.column_stack([cards, cards.sum(axis=1)])
