"""Small cases of faults that lay between two features."""

import pytest

from support.playing import TO_FIRST_TURN
from support.tables import Evening, Sitting, drawn
from upcard.contract.commands import ChangeKind, DeferredCommand, SetCoaching
from upcard.contract.settings import Coaching

NEW_EVENING = DeferredCommand(ChangeKind.NEW_EVENING)


def test_a_side_bet_keeps_its_odds_when_the_chips_become_real():
    toml = 'rules.side_bets = ["perfect-pairs"]\n'
    first = Evening(toml, "8S 9D 8H TD").do(f"hold 1 hit; {TO_FIRST_TURN}")
    first.close()
    evening = Evening(toml + 'chips.mode = "felt"', data=first.data).do(
        "wait 1; tap 1 stand; wait 3"
    )
    assert "6:1" in drawn(evening, 1)


@pytest.mark.parametrize(("name", "coach"), [("", "review"), ("Ann", "off")])
def test_only_a_named_players_coach_outlasts_a_new_evening(name, coach):
    evening = Evening(f'seat.1 = {{coach = "review", name = "{name}"}}')
    evening.ask(SetCoaching(1, Coaching.OFF)).ask(NEW_EVENING)
    assert evening.view.seats[0].coaching == coach


@pytest.mark.parametrize(
    "last_move",
    [
        pytest.param(lambda table: table.tap(1, "hit"), id="bust"),
        pytest.param(lambda table: table.hold(1, "hit"), id="double"),
        pytest.param(lambda table: table.wait(4.7), id="timeout"),
    ],
)
def test_a_late_stand_is_not_ready(last_move):
    table = Sitting("table = {card_pace = 0.2, turn_timeout = 5}", "T T 6 K 9").deal()
    assert last_move(table).wait(1.2).view.phase == "results"
    assert not table.tap(1, "stand").seat().ready
    assert table.wait(0.8).tap(1, "stand").seat().ready


def test_a_seat_that_stood_after_a_hit_can_be_ready_at_once():
    table = Sitting("table.card_pace = 0", "T T 6 K 2").deal().tap(1, "hit").wait(0.4)
    assert table.tap(1, "stand").wait(0.4).tap(1, "stand").seat().ready
