"""Scraps of script, and ways to look at an evening."""

import pytest

from support.printed import printed

TO_FIRST_TURN = "tap 1 stand; wait 4"
CUT = "fault power; mend power"
MOTORISED, SHOE_CARDS = 'table.cards = "shoe"', "5S 9D 6H 8C 7C 2D"
START_A_HIT = "down 1 hit; wait 0.1; up 1 hit; wait 0.05"


def new_player(seat):
    """By the menu of a table that has no panel."""
    return f"hold {seat} both; {f'tap {seat} hit; ' * 3}tap {seat} stand; wait 0.3; tap {seat} hit"


def first_seat(evening):
    return printed(evening.view)["seats"][0]


def hand(evening):
    return " ".join(first_seat(evening)["hands"][0]["cards"])


def wait_until(evening, happened, step, most):
    for _ in range(round(most / step)):
        if happened():
            return evening
        evening.do(f"wait {step}")
    pytest.fail(f"it did not happen in {most} s")
