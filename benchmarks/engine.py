"""Rounds per CPU second, hitting below 17, against the blackjack21 package playing the same way."""

import random
import time
from collections.abc import Callable

import blackjack21

from measuring import Row, report
from upcard.blackjack.autoplay import Score, like_the_dealer, play_rounds
from upcard.blackjack.rules import Rules
from upcard.blackjack.shoe import Shoe

ROUNDS, TURNS = 40_000, 9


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
            table.hit() if hand.total < 17 else table.stand()


def rate(play: Callable[[], None]) -> float:
    began = time.process_time()
    play()
    return ROUNDS / (time.process_time() - began)


def rows() -> list[Row]:
    """They take turns, and each one's best turn counts."""
    us, them = map(max, zip(*((rate(ours), rate(theirs)) for _ in range(TURNS)), strict=True))
    figure = f"{us / them:.2f} times blackjack21's ({us:,.0f} against {them:,.0f})"
    return [Row("rounds per CPU second", figure, us >= 2 * them)]


if __name__ == "__main__":
    report(rows())
