"""DOUBLE and SPLIT buttons."""

import pytest

from support.printed import printed
from support.tables import Evening
from upcard.errors import InputError

BOTH = "seat.1 = {double_pin = 12, split_pin = 13}"
DEAL = "tap 1 stand; wait 3"


def hands(evening):
    return [(len(hand.cards), hand.bet) for hand in evening.view.seats[0].hands]


@pytest.mark.parametrize("press", ["tap 1 double", "hold 1 double", "hold 1 hit"])
def test_a_tap_doubles_and_so_does_the_hold(press):
    assert hands(Evening(BOTH, "5 6 5 T 9").do(f"{DEAL}; {press}")) == [(3, 2000)]


@pytest.mark.parametrize("press", ["tap 1 split", "hold 1 stand"])
def test_a_tap_splits_and_so_does_the_hold(press):
    assert hands(Evening(BOTH, "8 6 8 T 9").do(f"{DEAL}; {press}")) == [(2, 1000), (1, 1000)]


@pytest.mark.parametrize(
    ("cards", "script"),
    [("", "wait 1"), ("9 A 9 5", DEAL), ("2 6 3 T 4", f"{DEAL}; tap 1 hit; wait 1")],
    ids=["betting", "insurance", "three cards"],
)
def test_out_of_their_time_they_do_nothing(cards, script):
    evening = Evening(BOTH, cards).do(script)
    before = printed(evening.view)
    assert printed(evening.do("tap 1 double; tap 1 split").view) == before


def test_a_double_that_cannot_be_afforded_says_so():
    evening = Evening(f"{BOTH}\nchips.start = 15", "5 6 5 T").do(f"{DEAL}; tap 1 double")
    assert (hands(evening), "Need 10 chips" in evening.text(1)) == ([(2, 1000)], True)


def test_a_double_tap_splits_once():
    evening = Evening(BOTH, "8 6 8 T 8 8").do(f"{DEAL}; down 1 split; wait 0.05; up 1 split")
    assert len(hands(evening.do("wait 0.05; tap 1 split; wait 2"))) == 2


@pytest.mark.parametrize(
    ("toml", "labels"),
    [
        (BOTH, "Double key · Split key"),
        ("seat.1.split_pin = 13", "hold: Double · Split key"),
        ('table.kit = "adafruit-oled-bonnet"', "up: Double · down: Split"),
    ],
)
def test_the_labels_follow(toml, labels):
    assert Evening(toml, "8 6 8 T").do(DEAL).text(1).splitlines()[-1] == labels


def test_a_stuck_one_leaves_the_others_working():
    evening = Evening(BOTH, "2 6 3 T 4").do(f"fault button 1 double; wait 31; {DEAL}; tap 1 hit")
    assert (hands(evening), "DOUBLE button stuck" in evening.text(1)) == ([(3, 1000)], True)


def test_a_script_cannot_press_a_button_that_is_not_there():
    with pytest.raises(InputError, match="Seat 1 has no SPLIT button"):
        Evening().do("tap 1 split")
