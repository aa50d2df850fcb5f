"""What the coach asks of the odds, and what it shows a player."""

from typing import NamedTuple, TypeAlias

from upcard.blackjack.chart import Cell, Chart
from upcard.blackjack.money import Money
from upcard.blackjack.requests import Move
from upcard.blackjack.rules import Rules
from upcard.cards import PACK_SIZE, Card


class ChartFor(NamedTuple):
    """Asks for the printed chart."""

    rules: Rules


class EdgeOf(NamedTuple):
    """Asks for the house edge, in percent, of a round dealt from these cards."""

    rules: Rules
    unseen: tuple[int, ...]


Study: TypeAlias = ChartFor | EdgeOf  # slower than a hint, so hints go first
Finding: TypeAlias = Chart | float | None  # None if the odds cannot be had


class Judgement(NamedTuple):
    """One decision, looked back on."""

    cards: tuple[Card, ...]
    up: Card
    cell: Cell | None  # None for the insurance question
    played: Move
    best: Move  # for the cards seen
    cost: Money  # on average
    is_mistake: bool  # the chart's play never is


class Scorecard(NamedTuple):
    """How a player has played with the coach on."""

    decisions: int = 0
    mistakes: int = 0
    streak: int = 0  # right decisions since the last mistake
    cost: Money = 0
    missed: tuple[Cell, ...] = ()  # the most often first
    practised: int = 0  # flash cards
    practised_right: int = 0

    @property
    def accuracy(self) -> int:
        """In percent, rounded down so that only a clean record is 100."""
        return 100 * (self.decisions - self.mistakes) // (self.decisions or 1)


class FlashCard(NamedTuple):
    """A hand to practise on."""

    cards: tuple[Card, ...]
    up: Card
    cell: Cell
    right: Move | None = None  # once it is answered
    was_right: bool = False


class CountQuestion(NamedTuple):
    """The running count is asked for, as it stood then: the others may play on meanwhile."""

    guess: int
    answered: bool
    choices: range
    running: int
    shoe: EdgeOf
    edge: float | None = None  # the house's, in percent; it comes a moment later

    @property
    def true_count(self) -> int:
        """In hundredths."""
        return round(100 * self.running * PACK_SIZE / sum(self.shoe.unseen))
