import random

import pytest

from support.playing import TO_FIRST_TURN, first_seat, hand
from support.tables import Evening, Sitting
from upcard.blackjack.requests import Move
from upcard.contract.commands import DropPress, Edge
from upcard.contract.message import Message
from upcard.contract.prompt import TAP_STAND, Button, Gesture, Offer, Prompt, Topic
from upcard.contract.view import MenuEntry
from upcard.table.controls import Gestures

PAIR = "4 T 4 7 2 2 2 2 2"
LET_GO = {
    "hit": "Tap to hit, keep holding to double",
    "stand": "Tap to stand, keep holding to split",
    "both": "Keep holding both to surrender",
}
LATE = 'rules.surrender = "late"'


@pytest.fixture
def turn():
    return Sitting(LATE, PAIR).deal()


def test_a_tap_acts_on_release(turn):
    assert turn.edge(1, "hit", True).wait(0.3).cards() == ["44"]
    assert turn.edge(1, "hit", False).wait(0.007).cards() == ["44"]
    assert turn.wait(0.001).cards() == ["442"]


def test_the_bar_names_the_hold_and_fills_until_it_fires(turn):
    assert turn.edge(1, "hit", True).wait(0.39).seat().buttons.bar is None
    first, later = turn.wait(0.01).seat().buttons.bar, turn.wait(0.55).seat().buttons.bar
    assert (str(first.label), first.steps, later.steps) == ("Double", 1, 12)
    assert turn.wait(0.05).seat().hands[0].bet == 2000


def test_holding_stand_splits_and_holding_both_surrenders(turn):
    assert turn.hold(1, "stand").cards() == ["42", "4"]
    assert Sitting(LATE, PAIR).deal().hold(1, "both").until("results").seat().net == -500


@pytest.mark.parametrize("seconds", [0.4, 0.7, 0.99])
@pytest.mark.parametrize("buttons", ["hit", "stand", "both"])
def test_letting_go_while_the_bar_fills_only_says_what_would_work(turn, buttons, seconds):
    before = turn.seat()
    assert str(turn.press(1, buttons, seconds).seat().notice) == LET_GO[buttons]
    assert turn.wait(3).seat() == before


def test_with_no_hold_on_offer_a_long_press_is_a_tap(turn):
    assert turn.tap(1, "hit").wait(0.3).press(1, "hit", 5).cards() == ["4422"]


def test_a_hold_that_lacks_the_chips_says_so_and_takes_no_card():
    poor = Sitting("chips.start = 15", PAIR).deal().hold(1, "hit")
    assert (poor.cards(), str(poor.seat().notice)) == (["44"], "Need 10 chips")
    assert poor.tap(1, "hit").cards() == ["442"]


def test_once_both_are_down_neither_fires():
    table = Sitting(cards=PAIR).deal()
    table.edge(1, "hit", True).wait(0.1).press(1, "stand", 0.1).wait(3).edge(1, "hit", False)
    assert (table.wait(1).cards(), table.view.phase) == (["44"], "playing")


def test_a_double_tap_takes_one_card(turn):
    assert turn.tap(1, "hit").wait(0.29).tap(1, "hit").cards() == ["442"]
    assert turn.tap(1, "hit").cards() == ["4422"]


def test_a_press_begun_out_of_turn_is_dropped():
    table = Sitting(cards="4 5 T 4 5 7 2", seats=2).deal()
    table.tap(2, "hit").edge(2, "hit", True).tap(1, "stand").wait(2).edge(2, "hit", False)
    assert (table.wait(1).cards(2), table.view.felt.turn) == (["55"], 2)


def test_a_countdown_is_no_new_question(turn):
    assert turn.wait(52.5).press(1, "hit", 0.3).cards() == ["442"]


def test_another_seats_insurance_answer_is_no_new_question():
    table = Sitting(cards="4 5 A 4 5 7", seats=2).deal()
    table.edge(2, "hit", True).tap(1, "stand").edge(2, "hit", False).wait(0.02)
    assert [seat.insurance for seat in table.view.seats] == [0, 500]


def test_chatter_is_one_press_and_a_spike_is_none(turn):
    assert turn.press(1, "hit", 0.019).wait(1).cards() == ["44"]
    for down in (True, False):
        for level in (down, not down, down, not down, down):
            turn.edge(1, "hit", level).wait(0.003)
        turn.wait(0.1)
    assert turn.wait(1).cards() == ["442"]


@pytest.mark.parametrize("seed", range(20))
def test_a_tap_that_bounces_at_both_ends_acts_once_and_on_release(turn, seed):
    rng, betting = random.Random(seed), Sitting()  # a bet has no guard against double taps
    for down, cards, bet in ((True, "44", 1000), (False, "442", 2500)):
        for table in (turn, betting):
            for _ in range(rng.randint(1, 6)):
                table.edge(1, "hit", down).wait(rng.uniform(0, 0.009))
                table.edge(1, "hit", not down).wait(rng.uniform(0, 0.009))
            table.edge(1, "hit", down).wait(0.1)
        assert (turn.cards(), betting.seat().betting.bet) == ([cards], bet)


def test_a_late_bounce_after_a_release_is_no_second_press():
    table = Sitting().tap(1, "hit").press(1, "hit", 0.015)
    assert table.wait(1).seat().betting.bet == 2500


def test_a_release_does_not_overtake_the_other_buttons_press(turn):
    turn.edge(1, "hit", True).wait(0.1).edge(1, "stand", True).wait(0.002).edge(1, "hit", False)
    turn.wait(0.1).edge(1, "stand", False)
    assert (turn.wait(1).cards(), turn.view.phase) == (["44"], "playing")


@pytest.mark.parametrize(("debounce", "settles"), [(0.005, 5), (0.012, 8), (0.02, 8), (0.08, 32)])
def test_a_release_settles_in_two_fifths_of_the_debounce_or_up_to_8_ms(debounce, settles):
    table = Sitting(f"buttons.debounce = {debounce}").edge(1, "hit", True).wait(0.2)
    assert table.edge(1, "hit", False).wait((settles - 1) / 1000).seat().betting.bet == 1000
    assert table.wait(0.001).seat().betting.bet == 2500


def test_a_glitch_does_not_break_a_hold(turn):
    turn.edge(1, "hit", True).wait(0.2).edge(1, "hit", False).wait(0.005).edge(1, "hit", True)
    assert turn.wait(0.8).seat().hands[0].doubled


def test_a_button_down_for_30_seconds_is_ignored_and_the_other_works():
    table = Sitting(seats=2).edge(1, "hit", True).wait(30.1)
    assert table.seat().buttons.stuck == (Button.HIT,)
    assert table.tap(1, "stand").seat().betting.ready
    seat = table.edge(1, "hit", False).wait(0.1).seat()
    assert (seat.buttons.stuck, seat.betting.bet) == ((), 1000)
    assert table.tap(1, "hit").seat().betting.bet == 2500


def test_slower_buttons_stretch_a_tap_and_a_hold():
    table = Sitting(cards=PAIR).hold(1, "both")
    while table.seat().menu.entry is not MenuEntry.SLOWER_BUTTONS:
        table.tap(1, "hit")
    table.tap(1, "stand").deal().wait(0.3)
    assert table.press(1, "stand", 1.5).cards() == ["44"]
    assert table.press(1, "hit", 0.7).cards() == ["442"]


def test_slower_buttons_drop_a_press_for_twice_as_long():
    evening = Evening(cards="2S T 3S 7 4S 5S")
    evening.do(f"menu 1 slower-buttons; {TO_FIRST_TURN}")
    assert hand(evening.do("tap 1 hit; wait 0.35; tap 1 hit")) == "2S 3S 4S"  # after 0.55 s
    assert hand(evening.do("tap 1 hit")) == "2S 3S 4S 5S"


@pytest.mark.parametrize(("seconds", "outcome"), [(0.9, None), (1.1, "surrender")])
def test_holding_both_counts_from_the_second_button(seconds, outcome):
    evening = Evening('rules.surrender = "late"', "T T 6 9").do(TO_FIRST_TURN)
    evening.do(f"down 1 hit; wait 0.3; down 1 stand; wait {seconds}; up 1 both; wait 3")
    assert first_seat(evening)["hands"][0]["outcome"] == outcome


def test_a_button_is_not_stuck_before_30_seconds():
    evening = Evening().do("down 1 hit; wait 29.9")
    assert (first_seat(evening)["stuck"], first_seat(evening.do("wait 0.2"))["stuck"]) == (
        [],
        ["hit"],
    )


def test_a_third_button_does_what_the_prompt_offers_for_it_and_nothing_else():
    double = Offer(Gesture(frozenset({"third"})), Message("Double"), Move.DOUBLE)
    stand = Offer(TAP_STAND, Message("Stand"), Move.STAND)

    def tapped(*offers):
        gestures = Gestures()
        gestures.ask(Prompt(Topic.MOVE, offers), slow=False, now=0)
        gestures.on_edge(Edge(1, "third", True, 1000))
        return gestures.on_edge(Edge(1, "third", False, 1100))

    assert (tapped(stand, double), tapped(stand)) == (double, None)


def test_two_holds_that_are_due_together_both_fire_on_time():
    table = Sitting(seats=2).edge(1, "both", True).edge(2, "both", True).wait(1)
    assert [seat.prompt.topic for seat in table.view.seats] == ["menu", "menu"]


@pytest.mark.parametrize("seconds", [0, 0.01, 0.1, 0.9])
def test_a_dropped_press_does_nothing_however_far_it_had_got(turn, seconds):
    turn.edge(1, "hit", True).wait(seconds).table.handle(DropPress(1), turn.now)
    assert turn.wait(0.2).edge(1, "hit", False).wait(0.1).cards() == ["44"]
    assert turn.tap(1, "hit").cards() == ["442"]
