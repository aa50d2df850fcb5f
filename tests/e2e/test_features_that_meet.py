"""Small cases of faults that lay between two features."""

from dataclasses import replace

import pytest

from support.guests import phone_seats
from support.playing import CUT, TO_FIRST_TURN
from support.tables import Evening, Sitting, drawn
from upcard.contract.commands import ChangeKind, DeferredCommand, Join, SetCoaching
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


def names(evening):
    return [str(seat.name) for seat in evening.view.seats]


def test_a_power_cut_moves_no_computer_to_a_free_phone_seat():
    evening = Evening(phone_seats(3) + "table.bots = 2", seats=3)
    evening.ask(DeferredCommand(ChangeKind.MOVE, 1, player=evening.view.seats[2].player))
    evening.do("tap 2 stand")  # Sit here
    assert names(evening) == ["Computer 1", "", ""]
    assert names(evening.do(CUT)) == ["Computer 1", "", ""]


def test_a_power_cut_gives_no_waiting_guest_the_seat_of_someone_who_is_playing():
    evening = Evening(cards="T T K 8").do(f"{TO_FIRST_TURN}; tap 1 stand; wait 6")
    evening.config = replace(evening.config, for_phones=frozenset({1}))  # as with --share
    evening.do(f"{CUT}; tap 1 hit").ask(Join("a phone", "Ann", "en")).do(CUT)
    assert (names(evening), evening.view.seats[0].chips) == ([""], 101_000)
    assert [guest.name for guest in evening.view.queue] == ["Ann"]


def test_two_guests_from_a_seat_that_is_gone_are_told_apart():
    gift = DeferredCommand(ChangeKind.CHIPS, 2, amount=100)
    first = Evening(seats=2).ask(gift).ask(DeferredCommand(ChangeKind.LEAVE, 2)).ask(gift)
    first.close()
    away = Evening(seats=1, data=first.data).view.away
    assert [str(one.name) for one in away] == ["Seat 2's guest", "Seat 2's guest 2"]
