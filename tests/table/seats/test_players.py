"""Chips belong to a person, whatever happens to seats, names and the config."""

import json
import os
import random
from collections import Counter
from dataclasses import replace

import pytest

from support.books import assert_books_balance, players_in, rounds_in, saved_state, standings
from support.helpers import scratch, upcard
from support.playing import CUT, new_player
from support.samples import sample
from support.tables import Evening
from upcard.contract.changes import (
    GiveChips,
    MovePlayer,
    NewEvening,
    Rename,
    SendAway,
)
from upcard.contract.commands import Cancel, ChangeSettings
from upcard.contract.settings import Settings
from upcard.errors import InputError

pytestmark = pytest.mark.no_pixels

REAL = 'chips.mode = "felt"'
NAMES = 'seat.1.name = "Alice"\nseat.2.name = "Bob"'


def won(toml="", seats=2, data=None):
    """Seat 1 has won 15, and seat 2 has lost 10."""
    evening = Evening(toml, "A T T K 9 T", seats=seats, data=data)
    return evening.do("tap 1 stand; tap 2 stand; wait 14; tap 2 stand; wait 6")


def change(evening, kind, who, **details):
    """Of whoever is in that seat, or of the away player with that name."""
    view = evening.view
    away = {str(one.player.name): one.player.id for one in view.away}
    player = away[who] if isinstance(who, str) else evening.player(who)
    return evening.ask(kind(player, **details))


def people(evening):
    view = evening.view
    return [
        [(str(one.player.name), one.chips / 100) for one in some]
        for some in (view.seats, view.away)
    ]


def board(evening):
    return [(one.player or one.seat, one.won / 100) for one in standings(evening.data)]


def restarted(evening, toml="", seats=2):
    evening.close()
    return Evening(toml, seats=seats, data=evening.data)


def test_a_swap_takes_each_players_chips_and_standing_along_and_leaves_no_hand():
    evening = change(won(), MovePlayer, 1, seat=2)
    assert (people(evening), board(evening)) == ([[("", 990), ("", 1015)], []], [(2, 15), (1, -10)])
    assert [seat.hands for seat in evening.view.seats] == [(), ()]


def test_a_guest_who_makes_way_keeps_their_chips_and_can_come_back():
    evening = change(change(won(), Rename, 1, name="Zoë"), SendAway, 1).do(CUT)
    assert people(evening) == [[("", 1000), ("", 990)], [("Zoë", 1015)]]
    assert people(change(evening, MovePlayer, "Zoë", seat=2)) == [
        [("", 1000), ("Zoë", 1015)],
        [("Seat 2's guest", 990)],
    ]
    assert people(change(evening, MovePlayer, "Seat 2's guest", seat=1)) == [
        [("", 990), ("Zoë", 1015)],
        [],
    ]
    assert board(evening) == [("Zoë", 15), (1, -10)]


def test_two_guests_of_one_seat_are_kept_apart():
    evening = change(change(change(won(), SendAway, 1), GiveChips, 1, amount=100), SendAway, 1)
    assert people(evening)[1] == [("Seat 1's guest", 1015), ("Seat 1's guest 2", 1001)]


@pytest.mark.parametrize("name", ["ben", "BEN", "Be\u200cn", "Computer 1", "seat 2's guest", ""])
def test_a_name_that_is_taken_is_refused(name):
    evening = change(won(), Rename, 1, name="Ben")
    with pytest.raises(InputError):
        change(evening, Rename, 2, name=name)
    assert people(evening) == [[("Ben", 1015), ("", 990)], []]


def test_a_misspelt_name_is_corrected_at_a_seat_or_away():
    evening = change(change(won(), Rename, 1, name="Bne"), Rename, 1, name="Ben")
    change(change(evening, SendAway, 1), Rename, "Ben", name="Benn")
    assert (people(evening)[1], board(evening)[0]) == ([("Benn", 1015)], ("Benn", 15))


def test_a_gift_after_a_move_in_mid_round_follows_the_player_and_a_change_can_be_cancelled():
    evening = Evening('seat.1.name = "Ann"', "T T T 9", seats=3).do("tap 1 stand; wait 14")
    evening.move(1, 3).give(1, 5000)
    change(evening, GiveChips, 1, amount=700).do(CUT)
    said = [str(one.message) for one in evening.view.changes.waiting]
    assert said == ["Ann moves to seat 3", "Ann: +50 chips", "Ann: +7 chips"]
    evening.ask(Cancel(evening.view.changes.waiting[2].number)).do("wait 1; tap 1 stand; wait 6")
    assert people(evening) == [[("", 1000), ("", 1000), ("Ann", 1060)], []]


def test_names_in_the_config_are_players():
    evening = change(won(NAMES), MovePlayer, 1, seat=2)
    evening = restarted(evening, NAMES)
    assert people(evening) == [[("Bob", 990), ("Alice", 1015)], []]
    assert board(evening) == [("Alice", 15), ("Bob", -10)]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("Bob", "Alice", [[("Bob", 990), ("Alice", 1015)], []]),
        ("ALICE", "Cy", [[("ALICE", 1015), ("Cy", 1000)], [("Bob", 990)]]),
        ("Alice", "", [[("Alice", 1015), ("", 1000)], [("Bob", 990)]]),
        ("Alice", "alice", [[("Alice", 1015), ("alice (2)", 1000)], [("Bob", 990)]]),
    ],
)
def test_editing_those_names_moves_people_and_no_chips(first, second, expected):
    toml = f'seat.1.name = "{first}"\nseat.2.name = "{second}"'
    assert people(restarted(won(NAMES), toml)) == expected


def test_a_computer_seated_while_chips_are_real_leaves_the_kept_balance_alone():
    evening = restarted(won(), f"{REAL}\ntable.bots = 1")
    assert people(restarted(evening)) == [[("", 1015), ("", 990)], []]


def test_a_player_seated_anew_while_chips_are_real_buys_in_once():
    evening = change(change(won(), Rename, 1, name="Zoë"), SendAway, 1)
    evening = change(restarted(evening, REAL, seats=3), MovePlayer, "Zoë", seat=3)
    change(evening, SendAway, 2)
    seats, _ = people(restarted(evening, seats=3))
    assert seats == [("", 1000), ("", 1000), ("Zoë", 1015)]


def test_the_leaderboard_keeps_two_guests_of_a_seat_apart_in_a_long_evening():
    evening = Evening("table = {card_pace = 0, results_pause = 0}\nrules.insurance = false")
    totals = []
    for rounds in (125, 128):
        first = evening.view.round
        while evening.view.round < first + rounds or evening.view.phase != "betting":
            evening.do("wait 0.1; tap 1 stand")
        nets = [record["seats"][0]["net"] for record in rounds_in(evening.data, rounds)]
        totals.append((round(100 * sum(nets)), rounds))
        evening.do(new_player(1))
    assert sorted((one.won, one.rounds) for one in standings(evening.data)) == sorted(totals)


def test_the_bots_option_seats_them_all_again(tmp_path):
    def bots(script):
        (tmp_path / "script").write_text(script)
        run = upcard("sim", "--bots", 3, "--data", tmp_path, "--script", tmp_path / "script")
        return [seat["bot"] for seat in json.loads(run.stdout)["seats"]]

    assert bots("tap 3 stand\nfault power\nmend power") == [False, True, False, True]
    assert bots("") == [False, True, True, True]


def test_a_config_with_more_computers_than_seats_starts(caplog):
    assert [seat.player.is_computer for seat in Evening("table.bots = 7", seats=2).view.seats] == [
        True,
        True,
    ]
    assert "Only 2 of 7" in caplog.text


class Party:
    """An evening at random, with its own account of what each person should have."""

    START = 100_000

    def __init__(self, seed):
        self.rng, self.data, self.evening = random.Random(seed), scratch(), None
        self.expected, self.winnings, self.gifts = {}, Counter(), {}
        self.rounds, self.at_deal = 0, {}
        self.restart()

    def restart(self):
        rng = self.rng
        if self.evening:
            self.evening.close()
        names = rng.choice([("", ""), ("", ""), ("Ann", "Bo"), ("Bo", "Ann"), ("Cy", "")])
        toml = f"""table = {{bots = {rng.choice([0, 0, 1, 2])}, turn_timeout = 3}}
        chips = {{start = {self.START}, mode = "{rng.choice(["virtual", "virtual", "felt"])}"}}
        seat = {{1 = {{name = "{names[0]}"}}, 2 = {{name = "{names[1]}"}}}}"""
        self.evening = Evening(toml, seats=rng.choice([2, 3, 4]), seed=rng.random(), data=self.data)
        self.evening.subscribers.append(self.watch)

    def watch(self, update):
        for seat in update.view.seats if update.view.in_play else ():
            self.at_deal[update.view.round, seat.seat] = seat.player.id

    def everyone(self):
        return {one.id: one for one in players_in(saved_state(self.data))}

    def accepts(self, command):
        answer = self.evening.app.loop.ask(command)
        self.evening.do("")
        return answer.exception(0) is None

    def act(self):
        rng, view = self.rng, self.evening.view
        seat, chance = rng.randint(1, len(view.seats)), rng.random()
        player = rng.choice([one.player.id for one in (*view.seats, *view.away)])
        if chance < 0.45:
            self.evening.do(f"tap {seat} stand; wait {rng.choice([1, 4])}")
        elif chance < 0.55:
            amount = rng.choice([700, 12345])
            if self.accepts(GiveChips(player, amount)):
                waiting = self.evening.view.changes.waiting
                self.gifts[waiting[-1].number if waiting else None] = player, amount
        elif chance < 0.8:
            name = rng.choice(["Ann", "ann", "Bo", "Di"])
            move = MovePlayer(player, seat)
            self.accepts(rng.choice([Rename(player, name), move, move, SendAway(player)]))
        elif chance < 0.84 and view.changes.waiting:
            number = rng.choice(view.changes.waiting).number
            self.evening.ask(Cancel(number))
            self.gifts.pop(number, None)
        elif chance < 0.87:
            self.accepts(ChangeSettings(replace(view.settings, bots=rng.randrange(3)), True))
        elif chance < 0.92:
            self.evening.do(rng.choice([CUT, f"hold {seat} both; tap {seat} stand"]))
        else:
            self.restart()

    def check(self):
        view, now = self.evening.view, self.everyone()
        for record in rounds_in(self.data):
            for seat in record["seats"] if record["round"] > self.rounds else ():
                self.winnings[self.at_deal[record["round"], seat["seat"]]] += round(
                    100 * seat["net"]
                ) * ("chips" in seat)
            self.rounds = max(self.rounds, record["round"])
        for number in self.gifts.keys() - {one.number for one in view.changes.waiting}:
            player, amount = self.gifts.pop(number)
            self.expected[player] = self.expected.get(player, 0) + amount * (player in now)
        for player, one in now.items():
            due = self.winnings[player] + self.expected.setdefault(player, 0)
            # Someone who came while chips were real has the buy-in still to come.
            assert one.chips - 100 * self.START * one.bought_in == due
        return now


@pytest.mark.parametrize("seed", range(int(os.environ.get("UPCARD_WALKS", sample(2, 6)))))
def test_a_persons_chips_change_only_by_play_one_buy_in_and_gifts(seed):
    party = Party(seed)
    before = party.check()
    for _ in range(120):
        party.act()
        now = party.check()
        for player in before.keys() - now.keys():  # only a computer, or nobody yet, may vanish
            was_somebody = party.winnings[player] or party.expected[player] or before[player].name
            assert before[player].is_computer or not was_somebody
        names = [one.name.casefold() for one in now.values() if one.name]
        assert len(names) == len(set(names))
        before = now
    credited = {one.player: one.won for one in standings(party.data) if not one.left}
    for player, one in before.items():
        assert not one.name or credited.get(one.name, 0) == party.winnings[player]
    assert party.rounds > 0
    assert_books_balance(party.data)


@pytest.mark.parametrize(("seat", "chips"), [(2, 990), (3, 1015)])
def test_a_waiting_move_from_a_seat_that_is_then_removed(seat, chips):
    evening = won(seats=3).do("tap 2 stand; wait 10.5")
    change(evening, MovePlayer, seat, seat=1)  # seat 3's guest has never played, and is nobody
    assert people(restarted(evening, seats=1).do("wait 5"))[0] == [("", chips)]


def test_a_name_for_a_computers_seat_is_seated_and_takes_nobodys_chips():
    evening = restarted(restarted(won(), "table.bots = 1"), 'table.bots = 1\nseat.2.name = "Bob"')
    seats, away = people(evening)
    assert seats == [("Computer 1", 1000), ("Bob", 1000)]
    assert away == [("Seat 2's guest", 990), ("Seat 1's guest", 1015)]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (SendAway(player=1), Rename(1, "Cat")),
        (MovePlayer(player=1, seat=2), MovePlayer(player=3, seat=2)),
        (NewEvening(), GiveChips(1, 5)),
        (GiveChips(1, -60000), GiveChips(1, -60000)),
        (ChangeSettings(Settings(bots=1), reseat_bots=True), Rename(3, "Cat")),
    ],
)
def test_a_change_that_a_waiting_one_would_falsify_is_refused(first, second):
    evening = Evening(cards="T T T 9", seats=3).do("tap 1 stand; wait 14").ask(first)
    with pytest.raises(InputError, match=r"already affects|has only 400"):
        evening.ask(second)


def test_correcting_the_config_unseats_nobody_whom_the_panel_seated(caplog):
    evening = change(change(won('seat.1.name = "Alcie"'), Rename, 1, name="Alice"), SendAway, 1)
    evening = restarted(change(evening, Rename, 1, name="Dan"), 'seat.1.name = "Alice"')
    assert (people(evening)[0][0], "Dan has seat 1" in caplog.text) == (("Dan", 1000), True)


def test_a_guest_whose_seat_was_removed_is_listed_and_can_be_seated():
    evening = restarted(won(), seats=1)
    assert people(change(evening, MovePlayer, "Seat 2's guest", seat=1))[0] == [("", 990)]
