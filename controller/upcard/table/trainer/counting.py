"""The Hi-Lo count, and the question about it."""

import random
from collections import Counter

from upcard.contract.trainer import CountQuestion

CHOICES = 5


def running_count(seen: Counter[int]) -> int:
    return sum(seen[value] for value in range(2, 7)) - seen[1] - seen[10]


def is_due(player: int, rounds: int) -> bool:
    """Once in every three rounds, but not so regularly that it can be seen coming."""
    stretch, place = divmod(rounds - 1, 3)
    return rounds > 0 and place == random.Random(f"{player}/{stretch}").randrange(3)


def question(running: int, rounds: int) -> CountQuestion:
    return CountQuestion(_choices(running, rounds)[0])


def next_guess(asked: CountQuestion, running: int, rounds: int) -> CountQuestion:
    choices = _choices(running, rounds)
    return CountQuestion(asked.guess + 1 if asked.guess + 1 in choices else choices[0])


def answered(asked: CountQuestion, running: int, unseen: int) -> CountQuestion:
    return asked._replace(running=running, true_count=round(100 * running * 52 / max(unseen, 1)))


def _choices(running: int, rounds: int) -> range:
    """The right one is anywhere among them."""
    least = running - random.Random(rounds).randrange(CHOICES)
    return range(least, least + CHOICES)
