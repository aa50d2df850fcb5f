"""The best move from a fresh shoe: looked up for a hand, or laid out as a chart."""

from functools import lru_cache
from itertools import combinations, permutations
from typing import NamedTuple, TypeAlias

import numpy as np

from upcard.blackjack.chart import Cell, Chart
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
    """The order of preference among moves, for every hand and up card."""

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
        rankings = self._rankings[row]
        if from_split:
            rankings = self._resplit.get(row, rankings)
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


def chart(fresh: FreshShoe) -> dict[str, dict[str, list[ChartCell | None]]]:
    """By kind of hand, then by hand, in the order of UP_CARDS. None cannot come from this shoe."""
    kinds: dict[str, dict[str, list[_Cards]]] = {
        "hard": {str(total): _hard(total) for total in range(5, 20)},
        "soft": {f"A {card}": [(1, card)] for card in range(2, 10)},
        "pairs": {f"{name(card)} {name(card)}": [(card, card)] for card in UP_CARDS},
    }
    return {
        kind: {label: _line(fresh, hands) for label, hands in lines.items()}
        for kind, lines in kinds.items()
    }


@lru_cache(maxsize=8)
def printed_chart(rules: Rules) -> Chart:
    """The order of moves behind `chart`, for every cell that a hand can reach."""
    fresh = FreshShoe(rules)
    lines: dict[Cell, list[_Cards]] = {}  # with no up card yet
    for total in range(4, 21):
        lines[Cell("hard", total, 0)] = _hard(total)
    for card in range(1, 10):
        lines[Cell("soft", 11 + card, 0)] = [(1, card)]
    for card in fresh.splits:
        lines[Cell("pair", card, 0)] = [(card, card)]

    cells = {}
    for line, hands in lines.items():
        for up, (moves, _) in _weighed(fresh, hands).items():
            if line.kind != "pair":
                moves = tuple(move for move in moves if move is not Move.SPLIT)
            cells[line._replace(up=up)] = moves
    return cells


def name(card: int) -> str:
    return {1: "A", 10: "T"}.get(card, str(card))


def _hard(total: int) -> list[_Cards]:
    """Pairs have lines of their own, but only a pair makes 4 or 20."""
    unlike = [cards for cards in combinations(VALUES[1:], 2) if sum(cards) == total]
    return unlike or [(total // 2, total // 2)]


def _line(fresh: FreshShoe, hands: list[_Cards]) -> list[ChartCell | None]:
    weighed = _weighed(fresh, hands)
    return [_cell(*weighed[up]) if up in weighed else None for up in UP_CARDS]


def _cell(ranking: tuple[Move, ...], varies: bool) -> ChartCell:
    best = ranking[0]
    not_always_open = (Move.DOUBLE, Move.SURRENDER)
    otherwise = None
    if best in not_always_open:
        otherwise = next(move for move in ranking if move not in not_always_open)
    return ChartCell(best, otherwise, varies)


def _weighed(fresh: FreshShoe, hands: list[_Cards]) -> dict[int, tuple[tuple[Move, ...], bool]]:
    """By up card, the moves from best to worst, and whether some hand does better with another.

    The hands have one total, and each weighs as often as it is dealt.
    """
    by_hand = [fresh.first_moves(cards) for cards in hands]
    moves = list(by_hand[0])
    gains: Floats = np.array([list(hand.values()) for hand in by_hand])
    deals = np.array([fresh.deals(cards) for cards in hands])
    weighed = {}
    for up in UP_CARDS:
        if (dealt := deals[:, up - 1] > 0).any():
            each = gains[dealt, :, up - 1]
            together = (each * deals[dealt, up - 1, None]).sum(axis=0)
            order = [i for i in np.argsort(-together, kind="stable") if together[i] > -np.inf]
            varies = bool((each.argmax(axis=1) != order[0]).any())
            weighed[up] = tuple(moves[i] for i in order), varies
    return weighed
