"""The keys and values that a table publishes, and the limits on what it reads."""

import json

import pytest

from support.broker import until
from support.joined import QUICK, ROUND, WIN, joined
from upcard.contract.player import Label
from upcard.mqtt.home_assistant import discovery
from upcard.mqtt.reports import read_standings, read_view

ANN = {"name": "Ann", "seat": 1, "won": 2.5, "rounds": 1}
SEAT = {"seat": 1, "name": "Bo", "hands": [{"total": 14}], "net": None}
VIEW = {
    "phase": "playing",
    "round": 3,
    "turn": 1,
    "dealer": {"total": 9},
    "seats": [SEAT],
    "tournament": None,
}


def view_with(**keys):
    return read_view(json.dumps(VIEW | keys).encode())


def standings_with(**keys):
    return read_standings(json.dumps({"players": [ANN]} | keys).encode())


def stretch(shares):
    return {"id": "a-1", "played_here": True, "results": 1, "shares": [[0, 5, -1]] * shares}


@pytest.mark.parametrize(
    ("toml", "who"),
    [('[seat.1]\nname = "Zoë"', {"name": "Zoë"}), ("", {"name": "", "kind": "unnamed"})],
)
def test_only_a_player_with_no_name_has_a_kind(broker, toml, who):
    ears = broker.listener()
    joined(broker, cards=WIN, toml=QUICK + toml).do(ROUND).close()
    until(lambda: ears.last("upcard/kitchen/status") == "offline")
    said = ears.json("upcard/kitchen/standings")[-1]
    assert said["players"] == [who | {"seat": 1, "won": 10, "rounds": 1}]
    assert said["stretches"][0]["shares"] == [[0, 10, 1]]
    assert (said["replaces"], said["replaces_row"]) == ("", 0)


def test_an_entity_has_only_the_keys_that_it_needs():
    config = discovery("den")["homeassistant/sensor/upcard_den/turn/config"]
    assert json.loads(config) == {
        "name": "Turn",
        "unique_id": "upcard_den_turn",
        "device": {"identifiers": ["upcard_den"], "name": "Upcard den", "model": "Upcard"},
        "origin": {"name": "Upcard"},
        "availability_topic": "upcard/den/status",
        "state_topic": "upcard/den/view",
        "value_template": "{{ (value_json.turn or 0) if value_json is defined else None }}",
        "icon": "mdi:seat",
    }


def test_no_name_is_parsed():
    lines = [ANN | {"name": "Computer 2"}, ANN | {"kind": "unnamed", "ordinal": 2}]
    labels = [one.label for one in standings_with(players=lines).players]
    assert labels == [Label.named("Computer 2"), Label.guest_of(1, 2)]


def test_a_name_is_cut_to_length_and_loses_its_control_characters():
    (seat,) = view_with(seats=[SEAT | {"name": "\0<b>\n" + "x" * 99}]).seats
    assert seat.label.name == "<b>" + "x" * 27


@pytest.mark.parametrize(
    ("within", "beyond"),
    [
        ({"turn": 7}, {"turn": 8}),
        ({"round": 0}, {"round": -1}),
        ({"dealer": {"total": 99}}, {"dealer": {"total": 100}}),
        ({"seats": [SEAT] * 7}, {"seats": [SEAT] * 8}),
        ({"seats": [SEAT | {"net": -7.5}]}, {"seats": [SEAT | {"net": -1e16}]}),
    ],
)
def test_the_limits_of_a_view(within, beyond):
    assert view_with(**within) is not None
    assert view_with(**beyond) is None


@pytest.mark.parametrize(
    ("within", "beyond"),
    [
        ({"stretches": [stretch(1)] * 100}, {"stretches": [stretch(1)] * 101}),
        ({"stretches": [stretch(175)] * 4}, {"stretches": [stretch(175)] * 4 + [stretch(1)]}),
        ({"players": [ANN | {"won": 10**15}]}, {"players": [ANN | {"won": 10**15 + 1}]}),
        ({"players": [ANN | {"won": 1}]}, {"players": [ANN | {"won": True}]}),
        ({"run": "x" * 32}, {"run": "x" * 33}),
    ],
)
def test_the_limits_of_standings(within, beyond):
    assert standings_with(**within) is not None
    assert standings_with(**beyond) is None


@pytest.mark.parametrize(
    "payload",
    [b'{"players": [], "run": "\xff"}', b'{"players": [], "more": ' + b"[" * 60_000],
    ids=["not UTF-8", "nested without end"],
)
def test_what_the_decoder_cannot_read_is_no_report(payload):
    assert read_standings(payload) is None
