"""The best move from a fresh shoe, looked up."""

from itertools import permutations

import numpy as np

from upcard.blackjack.requests import Move
from upcard.blackjack.rules import Rules
from upcard.odds.draws import AFTER, Floats, row_of
from upcard.odds.edge import edge_of
from upcard.odds.fresh import FreshShoe

_MOVES = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SURRENDER, Move.SPLIT)
# There are few orders of preference, so the many hands share them.
_RANKINGS = {order: tuple(_MOVES[i] for i in order) for order in permutations(range(len(_MOVES)))}


class Strategy:
    """Owns the order of preference among moves, for every hand and up card."""

    def __init__(self, rules: Rules) -> None:
        fresh = FreshShoe(rules)
        self.edge = edge_of(fresh)  # the house's, in percent, against this play
        self._after = AFTER.data  # quicker than numpy for one number at a time
        unsplit = np.stack([fresh.outlook.gains[move] for move in _MOVES[:-1]], axis=-1)
        gains = np.pad(unsplit, ((0, 0), (0, 0), (0, 1)), constant_values=-np.inf)

        self._resplit = {}
        for card, split in fresh.splits.items():
            row = row_of((card, card))
            gains[row, :, -1] = split.best_gain(hands=2)
            self._resplit[row] = _ranked(gains[row])
            gains[row, :, -1] = split.best_gain()
        self._rankings = [_ranked(hand) for hand in gains]

    def best(
        self, cards: tuple[int, ...], up: int, moves: tuple[Move, ...], from_split: bool = False
    ) -> Move:
        """The best of `moves`, knowing no cards but these and the up card."""
        row = 0
        for card in cards:
            row = self._after[row, card - 1]
        rankings = (
            self._resplit[row] if from_split and row in self._resplit else self._rankings[row]
        )
        for move in rankings[up - 1]:
            if move in moves:
                return move
        return Move.DECLINE  # the insurance question: it never pays from a fresh shoe


def _ranked(gains: Floats) -> list[tuple[Move, ...]]:
    """For each up card, the moves from best to worst."""
    return [_RANKINGS[tuple(order)] for order in np.argsort(-gains, kind="stable").tolist()]
