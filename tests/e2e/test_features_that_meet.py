"""Small cases of faults that lay between two features."""

import pytest

from support.guests import phone_seats
from support.playing import CUT, TO_FIRST_TURN
from support.tables import Evening, drawn
from upcard.contract.changes import (
    MovePlayer,
    NewEvening,
)
from upcard.contract.commands import Join, SetCoaching
from upcard.contract.settings import Coaching
from upcard.web.board.state import board_state

NEW_EVENING = NewEvening()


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
    assert evening.view.seats[0].coach.coaching == coach


def names(evening):
    return [str(seat.player.name) for seat in evening.view.seats]


def test_a_power_cut_moves_no_computer_to_a_free_phone_seat():
    evening = Evening(phone_seats(3) + "table.bots = 2", seats=3)
    evening.ask(MovePlayer(evening.view.seats[2].player.id, 1))
    evening.do("tap 2 stand")  # Sit here
    assert names(evening) == ["Computer 1", "", ""]
    assert names(evening.do(CUT)) == ["Computer 1", "", ""]


def shared(seats):
    """As with --share: every seat takes a phone."""
    return Evening("table.card_pace = 0", "T T K 8 " * 9, seats=seats, shared=True).do(CUT)


@pytest.mark.parametrize(("before", "after"), [("", CUT), (CUT, "")])
def test_a_power_cut_gives_no_guest_the_seat_of_someone_who_is_playing(before, after):
    evening = shared(1).do(f"tap 1 stand; wait 1; tap 1 stand; wait 6; {before}")
    evening.do(f"join Ann; {after}")
    assert (names(evening), evening.view.seats[0].chips) == ([""], 101_000)
    assert names(evening.ask(NEW_EVENING).do("wait 1")) == ["Ann"]


def test_a_power_cut_keeps_no_guest_from_a_seat_that_was_given_up():
    evening = shared(2).do("tap 2 stand; wait 11; tap 2 stand; wait 6")
    for _ in range(4):
        evening.do("tap 1 stand; wait 11; tap 1 stand; wait 6")
    evening.do("tap 1 stand; wait 11").ask(Join("a phone", "Ann", "en"))
    assert names(evening.do(f"{CUT}; wait 1; tap 1 stand; wait 9")) == ["", "Ann"]


def test_two_guests_from_a_seat_that_is_gone_are_told_apart():
    first = Evening(seats=2).give(2, 100).send_away(2).give(2, 100)
    first.close()
    away = Evening(seats=1, data=first.data).view.away
    assert [str(one.player.name) for one in away] == ["Seat 2's guest", "Seat 2's guest 2"]


@pytest.mark.parametrize(
    ("cards", "said"), [("TS 9D KH 8C", "TOTAL -10"), ("TS TD 8H 9C", "TOTAL -30")]
)
def test_a_winning_hand_is_not_called_lost_for_its_side_bets(cards, said):
    evening = Evening('rules.side_bets = ["perfect-pairs", "21+3"]', cards)
    evening.do(f"hold 1 hit; hold 1 hit; hold 1 hit; {TO_FIRST_TURN}; tap 1 stand; wait 2")
    assert said in evening.text(1)
    assert evening.app.log.lines[-1].endswith(f"with side bets ({said[-3:]})")
    assert board_state(evening.app).seats[0].side_bets.says == "Side bets lost"


def test_a_hold_does_not_show_a_secret_bet_on_a_shared_display():
    toml = "dealer.display = false\nseat.2.display = false\nchips.bets = [35, 70]\n[tournament]"
    evening = Evening(toml, seats=2).do("wait 1; down 2 both; wait 0.7")
    assert evening.view.seats[1].buttons.bar
    assert "35" not in evening.text(1)


def test_a_long_name_is_shortened_in_the_standings():
    toml = 'seat.1.name = "Anna-Margarethe Lindholm"\n[tournament]\nrounds = 1'
    evening = Evening(toml, "TS 5D 9D TH 5C 8C", seats=2)
    evening.do("tap 1 stand; tap 2 stand; wait 5; tap 1 stand; wait 1; tap 2 stand; wait 9")
    assert "1. Anna-Marg…" in drawn(evening, 0)
