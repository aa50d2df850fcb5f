"""The best move from a fresh shoe: looked up for a hand, or laid out as a chart."""

from itertools import combinations, permutations
from typing import NamedTuple, TypeAlias

import numpy as np

from upcard.blackjack.requests import Move
from upcard.blackjack.rules import Rules
from upcard.odds.draws import AFTER, VALUES, Floats, row_of
from upcard.odds.fresh import FreshShoe, edge_of

_MOVES = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SURRENDER, Move.SPLIT)
# There are few orders of preference, so the many hands share them.
_RANKINGS = {order: tuple(_MOVES[i] for i in order) for order in permutations(range(len(_MOVES)))}
UP_CARDS = (*VALUES[1:], 1)
_Cards: TypeAlias = tuple[int, int]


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


class ChartCell(NamedTuple):
    """The best move for one hand against one up card."""

    move: Move
    otherwise: Move | None  # for a double or a surrender: what to do where it is not allowed
    varies: bool  # some two cards with this total do better with another move


def chart(fresh: FreshShoe) -> dict[str, dict[str, list[ChartCell]]]:
    """By kind of hand, then by hand, in the order of UP_CARDS."""
    unlike = list(combinations(VALUES[1:], 2))
    kinds: dict[str, dict[str, list[_Cards]]] = {
        "hard": {str(n): [cards for cards in unlike if sum(cards) == n] for n in range(5, 20)},
        "soft": {f"A {card}": [(1, card)] for card in range(2, 10)},
        "pairs": {f"{name(card)} {name(card)}": [(card, card)] for card in UP_CARDS},
    }
    return {
        kind: {label: _line(fresh, hands) for label, hands in lines.items()}
        for kind, lines in kinds.items()
    }


def name(card: int) -> str:
    return {1: "A", 10: "T"}.get(card, str(card))


def _line(fresh: FreshShoe, hands: list[_Cards]) -> list[ChartCell]:
    """Hands of one total, each weighed by how often it is dealt."""
    by_hand = [fresh.first_moves(cards) for cards in hands]
    moves = list(by_hand[0])
    gains: Floats = np.array([list(hand.values()) for hand in by_hand])
    deals = np.array([fresh.deals(cards) for cards in hands])
    together = (gains * deals[:, None]).sum(axis=0)
    line = []
    for up in UP_CARDS:
        ranking = np.argsort(-together[:, up - 1], kind="stable")
        best, *others = (moves[i] for i in ranking)
        fallbacks = (move for move in others if move not in (Move.DOUBLE, Move.SURRENDER))
        otherwise = next(fallbacks) if best in (Move.DOUBLE, Move.SURRENDER) else None
        varies = bool((gains[:, :, up - 1].argmax(axis=1) != ranking[0]).any())
        line.append(ChartCell(best, otherwise, varies))
    return line
