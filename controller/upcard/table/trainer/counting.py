"""The Hi-Lo count, and the question about it."""

import random
from collections import Counter

from upcard.contract.trainer import CountQuestion, EdgeOf

CHOICES = 5


def running_count(seen: Counter[int]) -> int:
    return sum(seen[value] for value in range(2, 7)) - seen[1] - seen[10]


def is_due(player: int, rounds: int) -> bool:
    """Once in every three rounds, but not so regularly that it can be seen coming."""
    stretch, place = divmod(rounds - 1, 3)
    return rounds > 0 and place == random.Random(f"{player}/{stretch}").randrange(3)


def question(seen: Counter[int], shoe: EdgeOf, rounds: int) -> CountQuestion:
    """The right answer is anywhere among the choices."""
    running = running_count(seen)
    least = running - random.Random(rounds).randrange(CHOICES)
    return CountQuestion(least, False, range(least, least + CHOICES), running, shoe)


def next_guess(asked: CountQuestion) -> CountQuestion:
    guess = asked.guess + 1
    return asked._replace(guess=guess if guess in asked.choices else asked.choices[0])


def answered(asked: CountQuestion, place: int) -> CountQuestion:
    """A phone names its guess by its place among the choices, from 1. Buttons step to theirs."""
    guess = asked.choices[place - 1] if 1 <= place <= len(asked.choices) else asked.guess
    return asked._replace(guess=guess, answered=True)
