from dataclasses import dataclass

from upcard.blackjack.requests import Move
from upcard.blackjack.rules import Rules


@dataclass(frozen=True)
class Situation:
    """One decision, as anyone at the table can see it. Cards are values: 1 for an ace, up to 10."""

    rules: Rules
    cards: tuple[int, ...]
    up: int
    unseen: tuple[int, ...]  # how many aces, twos, and so on to tens; the hole card is among them
    moves: tuple[Move, ...]
    from_split: bool = False  # then cards[0] is the card that was split
    hands: int = 1  # how many the seat has now
    spare_bets: int | None = None  # how many more such bets it can afford; None is any number
