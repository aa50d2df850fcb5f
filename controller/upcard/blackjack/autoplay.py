"""Plays many rounds through the table's own Round and Shoe, and keeps only the score."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from upcard.blackjack.box import PlayerHand, Wager
from upcard.blackjack.money import CHIP
from upcard.blackjack.requests import HIT, STAND, Decision, Move, NeedMove
from upcard.blackjack.round import Round
from upcard.blackjack.rules import Rules
from upcard.blackjack.shoe import Shoe

# Picks a move, given the hand, the up card and the legal moves.
Policy: TypeAlias = Callable[[PlayerHand, int, tuple[Move, ...]], Move]
_SEAT = 1
_WAGERS = (Wager(_SEAT, CHIP),)
_DECISIONS = {move: Decision(_SEAT, move) for move in Move}


def like_the_dealer(hand: PlayerHand, up: int, moves: tuple[Move, ...]) -> Move:
    return HIT if hand.total < 17 else STAND


@dataclass
class Score:
    """Owns the running sums from which the house edge is measured."""

    rounds: int = 0
    net: int = 0  # hundredths of a bet, which is percent
    squares: int = 0

    def add(self, other: "Score") -> None:
        self.rounds += other.rounds
        self.net += other.net
        self.squares += other.squares

    @property
    def edge(self) -> float:
        return -self.net / self.rounds

    @property
    def margin(self) -> float | None:
        """Half the width of the edge's 95% interval."""
        if self.rounds < 2:
            return None
        variance = (self.squares - self.net**2 / self.rounds) / (self.rounds - 1)
        return 1.96 * math.sqrt(variance / self.rounds)


def play_rounds(count: int, rules: Rules, shoe: Shoe, policy: Policy, score: Score) -> None:
    """One seat, which never takes insurance."""
    for _ in range(count):
        round_ = Round(rules, _WAGERS)
        shoe.serve(round_, to_the_end=True)
        while (request := round_.request) is not None:
            if isinstance(request, NeedMove):
                hand = round_.boxes[_SEAT].hands[request.hand]
                move = policy(hand, round_.up.value, request.moves)
                # `answer` is slower, and says what is wrong with a move.
                (round_.take if move in request.moves else round_.answer)(_DECISIONS[move])
            else:
                round_.answer(_DECISIONS[Move.DECLINE])
            shoe.serve(round_, to_the_end=True)
        net = round_.net(_SEAT)
        score.net += net
        score.squares += net * net
        shoe.sweep(rules.penetration)
    score.rounds += count
