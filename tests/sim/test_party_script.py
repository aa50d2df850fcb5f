"""A script's lines for phones, menus and the host, through the command."""

import json

import pytest

from support.helpers import upcard

pytestmark = pytest.mark.no_pixels


@pytest.fixture
def play(tmp_path):
    def play(script, *options):
        (tmp_path / "script.txt").write_text(script.replace(";", "\n"), "utf-8")
        return upcard("sim", "--script", tmp_path / "script.txt", *options)

    return play


def view_of(result):
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_phones_play_a_round_and_the_view_lists_the_players(play):
    script = """join Zoë; JOIN Bo; phone zoë bet 25; phone Zoë ready; phone Bo ready; wait 3
    fault power; mend power; wait 30; phone Zoë double; wait 2; phone Bo leave; wait 9"""
    view = view_of(play(script, "--seats", 2, "--cards", "5S TS 9D 6H 7H 9C TD"))
    hand = {"cards": ["5S", "6H", "TD"], "total": 21, "soft": False, "bet": 50, "outcome": "win"}
    zoe, _, bo = view["players"]
    assert zoe == {"name": "Zoë", "seat": 1, "chips": 1050, "hands": [hand], "net": 50}
    assert (bo["name"], bo["seat"], bo["chips"], bo["net"]) == ("Bo", None, 990, -10)


def test_a_menu_entry_is_chosen_by_name(play):
    view = view_of(play("menu 1 language; menu 1 language; menu 2 coach; menu 3 new-player"))
    first, second, third, _ = view["seats"]
    assert (first["language"], second["coach"], third["question"]) == ("es", "hint", "new_player")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("phone Ann hit", "not on offer"),
        ("phone Ann bet 11", "not on offer"),
        ("phone Ann all-in", "not on offer"),
        ("phone Bo ready", 'Put "join Bo" before it'),
        ("host approve", "No request is waiting"),
        ("host give Bo 5", "No player has that name"),
        ("host give Ann -1001", "only 1,000 chips"),
        ("join Dealer", "keeps that name"),
    ],
)
def test_an_action_that_is_not_on_offer_is_dropped_and_logged(play, caplog, line, why):
    before = view_of(play("join Ann; phone Ann ready; wait 0.5"))
    assert view_of(play(f"join Ann; phone Ann ready; {line}")) == before
    assert why in caplog.text


def test_nothing_is_done_while_the_power_is_off(play, caplog):
    view = view_of(play("fault power; join Ann; mend power"))
    assert (view["seats"][0]["name"], "power is off" in caplog.text) == ("", True)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("join Ann Lee", "one word"),
        ("join " + "x" * 25, "at most 24"),
        ("phone Ann", "a name and an action"),
        ("phone Ann hti", 'Did you mean "hit"'),
        ("phone Ann hit 2", "Nothing follows hit"),
        ("phone Ann bet 1,000", "not an amount"),
        ("menu 9 coach", "not a seat"),
        ("menu 1 langauge", 'Did you mean "language"'),
        ("menu 1", 'like "menu 1 language"'),
        ("host give Ann 1.000", "thousands separator"),
        ("host", "Give an action"),
    ],
)
def test_a_wrong_line_is_named_before_anything_is_played(play, line, says):
    result = play(f"wait 1; {line}")
    assert (result.exit_code, "script.txt:2: " in result.stderr) == (2, True)
    assert says in result.stderr


def test_an_earlier_scripts_phones_are_connected_only_once_they_are_used(play, tmp_path):
    data = ("--data", tmp_path / "data")
    play("join Ann; join Bo; join Cy", *data)
    view = view_of(play("phone Bo bet 25; host new-evening; join Di", *data))
    assert [seat["name"] for seat in view["seats"]] == ["Di", "Bo", "", ""]
