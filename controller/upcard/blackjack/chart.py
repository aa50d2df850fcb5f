"""A printed strategy chart, as plain data. The odds fill it in."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from upcard.blackjack.requests import Move, Situation


class Cell(NamedTuple):
    """A hand against an up card, as a chart knows it. An ace is 1."""

    kind: Literal["hard", "soft", "pair"]
    number: int  # the total, or for a pair the value of one card
    up: int


# Each cell's moves, best first. It has hard 4 to 20, soft 12 to 20, and the pairs if they split.
Chart: TypeAlias = Mapping[Cell, tuple[Move, ...]]


def cell_of(cards: Sequence[int], up: int, may_split: bool) -> Cell:
    if may_split:
        return Cell("pair", cards[0], up)
    total = sum(cards)
    return Cell("soft", total + 10, up) if 1 in cards and total <= 11 else Cell("hard", total, up)


def chart_move(chart: Chart, situation: Situation) -> Move:
    """The first of the chart's moves that is open. A chart never insures."""
    if Move.INSURE in situation.moves:
        return Move.DECLINE
    cell = cell_of(situation.cards, situation.up, Move.SPLIT in situation.moves)
    return next(move for move in chart[cell] if move in situation.moves)
