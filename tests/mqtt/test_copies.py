"""A data folder that is copied to a second table: each round counts once on the floor."""

import json
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from support.broker import until
from support.helpers import scratch
from support.joined import LOSE, QUICK, ROUND, WIN, joined
from support.shown import floor_page
from support.tables import Evening
from upcard.contract.changes import (
    NewEvening,
)
from upcard.contract.commands import Keypad
from upcard.contract.player import Label
from upcard.mqtt import standings
from upcard.mqtt.connection import MOST_BYTES, MqttMessage
from upcard.mqtt.floor import Floor
from upcard.mqtt.reports import read_standings
from upcard.mqtt.standings import OwnStandings
from upcard.mqtt.totals import leaderboard
from upcard.storage import stretches
from upcard.storage.history import reading
from upcard.storage.starts import Starts
from upcard.storage.stretches import Share, SplitLeaderboard, Stretch

ANN = QUICK + '[seat.1]\nname = "Ann"\n'
KEYED = ANN.replace("[table]", '[table]\ncards = "keyed"')
KEYED_WIN = "wait 1; tap 1 stand; wait 1; key T; key 9; key T; wait 1; tap 1 stand; key 8"


def copy_of(data):
    """Through SQLite, so that the table may be running."""
    home = scratch()
    for path in data.glob("*.json"):
        shutil.copy(path, home)
    with (
        closing(sqlite3.connect(data / "upcard.db")) as source,
        closing(sqlite3.connect(home / "upcard.db")) as target,
    ):
        source.backup(target)
    return home


def play(table, rounds):
    for _ in range(rounds):
        table.do(ROUND)
    return table


def shown(broker, tables):
    """The floor of a table that starts now, once these tables have said all that they will."""
    hall = joined(broker, "hall")
    floor = hall.app.broker.watch().floor
    until(lambda: {*floor.tables} == {*tables, "hall"})
    until(lambda: all(one.standings.run for one in floor.tables.values()))
    assert {one["name"] for one in floor_page(hall.app)["tables"]} == {*tables, "hall"}
    lines = floor_page(hall.app)["leaders"]
    hall.close()
    return [(one["name"], one["table"], one["chips"], one["rounds"]) for one in lines]


def test_a_copy_of_a_table_that_is_on(broker):
    kitchen = play(joined(broker, "kitchen", WIN * 5, ANN), 2)
    until(lambda: "kitchen" in (kitchen.data / "mqtt.json").read_text())
    data = copy_of(kitchen.data)
    play(kitchen, 3)
    play(joined(broker, "den", LOSE, ANN, data=data), 1).close()
    kitchen.close()
    assert shown(broker, {"den", "kitchen"}) == [("Ann", "", "+40", "6 rounds")]


def test_an_original_that_plays_no_more_keeps_its_tile_and_its_unnamed_guest(broker):
    kitchen = play(joined(broker, "kitchen", WIN * 2), 2)
    until(lambda: "kitchen" in (kitchen.data / "mqtt.json").read_text())
    play(joined(broker, "porch", LOSE, data=copy_of(kitchen.data)), 1).close()
    kitchen.close()
    assert shown(broker, {"porch", "kitchen"}) == [
        ("Seat 1", "kitchen", "+20", "2 rounds"),
        ("Seat 1", "porch", "-10", "1 round"),
    ]


def test_a_copy_that_starts_while_the_first_is_off(broker):
    (kitchen := play(joined(broker, "kitchen", WIN * 2, ANN), 2)).close()
    play(joined(broker, "den", WIN, ANN, data=copy_of(kitchen.data)), 1).close()
    assert shown(broker, {"den"}) == [("Ann", "", "+30", "3 rounds")]  # as if it was renamed
    play(joined(broker, "kitchen", WIN, ANN, data=kitchen.data), 1).close()
    assert shown(broker, {"den", "kitchen"}) == [("Ann", "", "+40", "4 rounds")]


@pytest.mark.parametrize("restarted", [False, True])
def test_a_copy_erases_nothing_of_a_table_that_played_on_and_is_now_off(broker, restarted):
    kitchen = play(joined(broker, "kitchen", WIN * 2, ANN), 1)
    until(lambda: "kitchen" in (kitchen.data / "mqtt.json").read_text())
    data = copy_of(kitchen.data)
    if restarted:
        kitchen.close()
        kitchen = joined(broker, "kitchen", WIN, ANN, data=kitchen.data)
    play(kitchen, 1).close()
    play(joined(broker, "den", WIN, ANN, data=data), 1).close()
    assert shown(broker, {"den", "kitchen"}) == [("Ann", "", "+30", "3 rounds")]


def test_a_copy_of_a_folder_that_has_never_been_on_a_broker(broker):
    (kitchen := play(Evening(ANN, WIN * 2), 2)).close()
    data = copy_of(kitchen.data)
    play(Evening(ANN, WIN * 3, data=kitchen.data), 3).close()
    play(Evening(ANN, LOSE, data=data), 1).close()
    play(joined(broker, "kitchen", WIN, ANN, data=kitchen.data), 1).close()
    play(joined(broker, "den", LOSE, ANN, data=data), 1).close()
    assert shown(broker, {"den", "kitchen"}) == [("Ann", "", "+40", "8 rounds")]


def test_a_table_that_is_moved_or_renamed_keeps_its_standings(broker):
    (first := play(joined(broker, "kitchen", WIN, ANN), 1)).close()
    (moved := play(joined(broker, "kitchen", WIN, ANN, data=copy_of(first.data)), 1)).close()
    assert shown(broker, {"kitchen"}) == [("Ann", "", "+20", "2 rounds")]
    joined(broker, "den", toml=ANN, data=moved.data).close()
    assert shown(broker, {"den"}) == [("Ann", "", "+20", "2 rounds")]


@pytest.mark.parametrize(("row", "listed"), [(7, ["den"]), (8, ["den", "kitchen"])])
def test_a_former_name_that_cannot_be_erased_is_hidden_unless_it_played_on(row, listed):
    floor = Floor("hall")
    said = {"kitchen": {"run": "a", "row": row}, "den": {"replaces": "a", "replaces_row": 7}}
    for name, keys in said.items():
        payload = json.dumps({"players": []} | keys).encode()
        floor.take(MqttMessage(f"upcard/{name}/standings", payload), 0)
    assert [one.name for one in floor.listed(0)] == listed


# The rest need no broker.


def started(name, data=None, cards="", toml=ANN):
    table = Evening(toml, cards, data=data)
    table.standings = OwnStandings(Starts(table.data, table.app.run, name))
    return table


def payload_of(table):
    with reading(table.data) as reader:
        return table.standings.payload(reader, table.app.run, "")


def totals(**tables):
    said = {name: read_standings(payload_of(table)) for name, table in tables.items()}
    return [(one.label.name, one.won / 100, one.rounds) for one in leaderboard(said, 15)]


def test_copies_of_copies_that_are_dealt_the_same_cards():
    kitchen = play(started("kitchen", cards=WIN * 3), 2)
    den = play(started("den", copy_of(kitchen.data), WIN * 2), 1)
    porch = play(started("porch", copy_of(den.data), WIN), 1)
    assert totals(kitchen=kitchen, den=den, porch=porch) == [("Ann", 40, 4)]
    assert totals(kitchen=play(kitchen, 1), den=play(den, 1), porch=porch) == [("Ann", 60, 6)]


def test_a_new_evening_at_one_table_leaves_the_shared_rounds_to_the_other():
    kitchen = play(started("kitchen", cards=WIN * 2 + LOSE), 2)
    den = started("den", copy_of(kitchen.data))
    assert totals(kitchen=kitchen, den=den) == [("Ann", 20, 2)]
    play(kitchen.ask(NewEvening()).do("wait 1"), 1)
    assert totals(kitchen=kitchen) == [("Ann", -10, 1)]
    assert totals(kitchen=kitchen, den=den) == [("Ann", 10, 3)]


def test_a_shared_round_that_both_tables_undo_is_taken_back_once():
    kitchen = started("kitchen", toml=KEYED).do(KEYED_WIN)
    den = started("den", copy_of(kitchen.data), toml=KEYED)
    for table in kitchen, den:
        table.do("wait 3").ask(Keypad("undo")).do("wait 1; key 2; key T; wait 1")
    assert totals(kitchen=kitchen, den=den) == [("Ann", -20, 2)]


def test_a_player_who_takes_a_name_after_the_copy_brings_no_shared_round_along():
    kitchen = play(started("kitchen", cards=WIN * 2, toml=QUICK), 2)
    den = play(started("den", copy_of(kitchen.data), LOSE), 1)
    assert totals(kitchen=kitchen, den=den) == [("", 20, 2), ("Ann", -10, 1)]


@pytest.mark.parametrize(
    ("module", "limit"), [(stretches, "MOST_STRETCHES"), (standings, "MOST_SHARES")]
)
def test_shared_rounds_from_before_the_listed_stretches_count_once(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 2)
    data = scratch()
    for _ in range(4):
        play(started("kitchen", data, WIN), 1).close()
    den = started("den", copy_of(data), LOSE)
    kitchen = started("kitchen", data)
    assert len(json.loads(payload_of(kitchen))["stretches"]) == 2
    assert totals(kitchen=kitchen, den=den) == [("Ann", 40, 4)]
    assert totals(kitchen=kitchen, den=play(den, 1)) == [("Ann", 30, 5)]


def test_the_largest_standings_fit_in_a_message_and_are_read(monkeypatch):
    name, won = "🂡" * 24, -99_999_999_950
    players = [
        SimpleNamespace(player=name, label=Label.named(name), seat=7, won=won, rounds=99_999)
    ] * 300
    shares = tuple(Share(place, won, 99_999) for place in range(193, 207))
    played = [Stretch(f"{number:016}", False, 999_999, shares) for number in range(100)]
    monkeypatch.setattr(SplitLeaderboard, "read", lambda *_: (players, played))
    payload = payload_of(started("kitchen"))
    assert len(payload) < MOST_BYTES - 200  # the topic and the header count too
    assert len(read_standings(payload).stretches) == 100


def test_a_damaged_list_of_starts_is_set_aside_and_the_standings_stay():
    (first := play(started("kitchen", cards=WIN), 1)).close()
    (first.data / "starts.json").write_text('{"format": 1, "starts": {"a": 1}}')
    assert totals(kitchen=play(started("kitchen", first.data, WIN), 1)) == [("Ann", 20, 2)]
    assert len(list(first.data.glob("damaged-*/starts.json"))) == 1
