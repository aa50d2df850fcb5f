"""Whose language is shown where."""

import pytest

from support.gallery import ONE_DISPLAY, TO_LANGUAGE, TO_NEW_PLAYER
from support.printed import printed
from support.tables import Evening
from upcard.config.load import parse_config
from upcard.contract.changes import (
    MovePlayer,
)
from upcard.errors import InputError

OLENA = 'table.language = "de"\nseat.2 = {name = "Олена", language = "uk"}'
TO_SPANISH = f"{TO_LANGUAGE}; tap 1 stand; tap 1 stand; hold 1 both"


def languages(evening):
    return [seat["language"] for seat in printed(evening.view)["seats"]]


def test_the_table_and_a_seat_each_have_one():
    evening = Evening(OLENA, seats=2)
    assert "Einsätze, bitte" in evening.text(0)
    assert "1.000" in evening.text(1)
    assert "СТАВКА 10" in evening.text(2)


def test_a_language_that_is_not_there_is_refused_with_those_that_are():
    with pytest.raises(InputError, match='"en", "de", "es", "fr" or "uk"'):
        parse_config('seat.1.language = "xx"')


def test_the_menu_names_them_all_and_comes_back_round():
    evening = Evening().do(TO_LANGUAGE)
    assert "LANGUAGE: ENGLISH\nDeutsch, Español, Français, Українська" in evening.text(1)
    assert [languages(evening.do("tap 1 stand"))[0] for _ in range(5)] == [
        "de",
        "es",
        "fr",
        "uk",
        "en",
    ]


def test_it_follows_a_player_to_another_seat_away_and_through_a_power_cut():
    evening = Evening(f'{OLENA}\nseat.1.name = "Sam"', seats=3).do(f"{TO_LANGUAGE}; tap 1 stand")
    assert languages(evening) == ["es", "uk", "de"]
    olena = evening.view.seats[1].player.id
    evening.ask(MovePlayer(olena, 1))
    assert languages(evening) == ["uk", "es", "de"]
    evening.send_away(1).do("fault power; mend power")
    evening.ask(MovePlayer(olena, 3))
    assert languages(evening) == ["de", "es", "uk"]


def test_a_named_player_keeps_theirs_when_their_old_seat_gets_another():
    first = Evening(OLENA, seats=3)
    first.ask(MovePlayer(first.view.seats[1].player.id, 3))
    assert languages(first) == ["de", "uk", "uk"]  # the empty seat has its own
    first.close()
    second = Evening('seat.2.language = "fr"', seats=3, data=first.data)
    assert languages(second) == ["en", "fr", "uk"]


def test_a_new_player_starts_with_the_seats():
    evening = Evening().do(TO_SPANISH)
    assert languages(evening) == ["es"]
    assert languages(evening.do(f"{TO_NEW_PLAYER}; tap 1 stand; wait 1; tap 1 hit")) == ["en"]


def test_a_shared_display_is_in_the_language_of_whoever_is_playing():
    evening = Evening(f'{ONE_DISPLAY}\nseat.2.language = "fr"', "T T 9 8 8 9", seats=2)
    assert "CHANGER" in evening.do("tap 2 hit").text(1)
    assert "STAND" in evening.do("tap 1 stand; tap 2 stand; wait 4").text(1)
    assert "RESTER" in evening.do("tap 1 stand; wait 1").text(1)


def test_one_person_among_computers_has_the_whole_display():
    evening = Evening('table = {kit = "waveshare-oled-hat", bots = 2}', seats=3)
    assert "Hagan juego" in evening.do(f"wait 1; {TO_SPANISH}").text(1)


def test_the_log_the_json_and_what_is_saved_stay_english():
    script = "tap 1 stand; wait 3; tap 1 stand; wait 2; fault disk full; wait 4; tap 1 hit"
    english, german = (
        Evening(f'table = {{language = "{code}", bots = 1}}', seats=2).do(script)
        for code in ("en", "de")
    )
    assert (german.app.log.lines, german.saved) == (english.app.log.lines, english.saved)
    assert printed(german.view)["pause"] == "Cannot save. The disk is full. Free some space."
    assert "SPEICHERFEHLER" in german.text(1)
