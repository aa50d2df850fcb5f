"""A strategy chart: the best first move from a fresh shoe, by total and up card."""

from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np

from upcard.blackjack.requests import Move
from upcard.odds.draws import VALUES, Floats
from upcard.odds.fresh import FreshShoe

UP_CARDS = (*VALUES[1:], 1)
_Cards: TypeAlias = tuple[int, int]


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
