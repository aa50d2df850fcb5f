"""Rounds per CPU second, hitting below 17, against the blackjack21 package playing the same way.

Give a number of turns for a shorter run.
"""

import random
import statistics
import sys
import time
from collections.abc import Callable

import blackjack21

from measuring import Row, median_ratio, report
from upcard.blackjack.autoplay import Score, like_the_dealer, play_rounds
from upcard.blackjack.rules import Rules
from upcard.blackjack.shoe import Shoe

ROUNDS = 5000  # in a turn, which is short so that both meet the machine in the same state
TURNS = 61


def ours() -> None:
    rules = Rules()
    play_rounds(ROUNDS, rules, Shoe(rules.decks, random.Random(1)), like_the_dealer, Score())


def theirs() -> None:
    random.seed(1)
    deck = blackjack21.Deck(blackjack21.DEFAULT_SUITS, count=6)
    table = blackjack21.Table(
        [("seat", 1)], deck, on_round_reset=blackjack21.shoe_reset_hook(deck, 0.75)
    )
    for _ in range(ROUNDS):
        table.start_game()
        while (hand := table.current_hand) is not None:
            if hand.total < 17:
                table.hit()
            else:
                table.stand()


def rate(play: Callable[[], None]) -> float:
    began = time.process_time()
    play()
    return ROUNDS / (time.process_time() - began)


def rows(turns: int = TURNS) -> list[Row]:
    """They take turns, and each of our turns is compared with their next."""
    our_rates = []
    their_rates = []
    for _ in range(turns):
        our_rates.append(rate(ours))
        their_rates.append(rate(theirs))
    ratio = median_ratio(our_rates, their_rates)
    rates = f"{statistics.median(our_rates):,.0f} against {statistics.median(their_rates):,.0f}"
    return [Row("rounds per CPU second", f"{ratio:.2f} times blackjack21's ({rates})", ratio > 1)]


if __name__ == "__main__":
    report(rows(*map(int, sys.argv[1:])))
