import json
import sys
import threading
from contextlib import closing
from dataclasses import replace

import pytest

from support.books import assert_books_balance, rounds_in
from support.gallery import DEAL, HINTS, REVIEWS
from support.helpers import scratch, upcard
from support.house import QUICK
from support.tables import Evening, drawn, shoe_of
from upcard.blackjack.record import read_cards
from upcard.config.load import parse_config
from upcard.contract.commands import ChangeSettings, SetCoaching
from upcard.contract.prompt import Button
from upcard.contract.settings import Coaching
from upcard.runtime.threads import ThreadRunner
from upcard.sim.rig import Rig

pytestmark = pytest.mark.no_pixels


def unseen(evening, script):
    """The count that the coach sends to the odds for the decision that the script leads to."""
    asked = []
    evening.subscribers.append(lambda update: asked.extend(update.requests.odds))
    evening.do(script)
    return asked[-1].unseen


@pytest.mark.parametrize(
    ("toml", "cards", "marked"),
    [
        ("", "T 6 3 T", "★STAND"),
        ("", "5 6 6 T", "★Double"),
        ("chips.start = 15", "5 6 6 T", "★HIT"),
        ("", "8 6 8 T", "★Split"),
        ('rules.surrender = "late"', "T T 6 9", "★Surrender"),
        ("", "T A T 9", "★NO"),
    ],
)
def test_a_hint_marks_the_best_move_that_the_seat_can_afford(toml, cards, marked):
    text = Evening(toml, cards).do(f"{HINTS}; {DEAL}").text(1)
    assert (marked in text, text.count("★")) == (True, 1)


def test_the_coach_is_off_until_asked():
    assert "★" not in Evening(cards="T 6 3 T").do(DEAL).text(1)


def test_a_review_says_afterwards_what_the_mistake_cost():
    evening = Evening("rules.decks = 1", "A 6 2 T 5").do(f"{REVIEWS}; {DEAL}")
    assert "★" not in evening.text(1)
    # From the known values of A,2 against a 6: double 0.2302, stand -0.1142.
    assert "A,2 v 6: Double +3.44" in drawn(evening.do("tap 1 stand; wait 2"), 1)
    assert "Coach: A,2 v 6: Double was worth 3.44 more" in evening.text(1)
    assert (
        Evening(cards="T 6 T T 5")
        .do(f"{REVIEWS}; {DEAL}; tap 1 stand; wait 2")
        .view.seats[0]
        .coach.worst_mistake
        is None
    )


def test_only_cards_that_everyone_saw_are_counted_and_the_count_survives_a_cut():
    evening = Evening("rules = {decks = 1, penetration = 0.14}", "A T K 9 2 3 4 5")
    counted = (3, 3, 3, 3, 4, 4, 4, 4, 3, 14)  # the 5 is the hole card
    assert unseen(evening, f"{HINTS}; {DEAL}; wait 6; {DEAL}") == counted
    assert unseen(evening, "fault power; mend power") == counted
    evening.do("wait 1; tap 1 stand; wait 9")
    shoe_of(evening.app.loop._table).deck.stack(read_cards("2 4"))
    assert sum(unseen(evening, DEAL)) == 52 - 3


def test_a_press_does_not_wait_for_the_odds(monkeypatch):
    started, free, passed = threading.Event(), threading.Event(), threading.Event()
    monkeypatch.setattr(
        "upcard.odds.values.move_values", lambda _: (started.set(), free.wait(20), {})[-1]
    )
    config, cards = parse_config(QUICK), read_cards("2 2 9 3 3 9")
    with closing(Rig(config, ThreadRunner(), scratch(), cards=cards)) as rig:
        rig.subscribers.append(lambda update: update.view.felt.turn == 2 and passed.set())
        rig.app.loop.ask(SetCoaching(1, Coaching.HINT))
        for seat, down in [(2, True), (2, False), *[(1, True), (1, False)] * 100]:
            rig.hardware.press(seat, Button.STAND, down)
            if passed.wait(0.05):
                break
        assert (started.is_set(), passed.is_set()) == (True, True)
        free.set()


def test_computers_wait_for_a_person_and_then_play_the_best_move_at_a_human_pace():
    evening = Evening("table.bots = 2", "T 5 8 6 T 6 8 T 9 2 T T 5", seats=3)
    assert evening.do("wait 60").view.round == 0
    assert evening.do("tap 1 stand; wait 4; tap 1 stand; wait 0.9").view.felt.turn == 2
    evening.do("wait 30")
    assert [seat["moves"] for seat in next(rounds_in(evening.data))["seats"]] == [
        "S",
        "D",
        "PDS",
    ]
    assert evening.view.round == 1


def test_a_table_of_computers_plays_by_itself_and_buys_in_when_broke():
    evening = Evening("table.bots = 2\nchips.start = 10", seats=2).do("wait 150")
    assert assert_books_balance(evening.data) > 8


def test_a_person_can_take_a_computers_seat_and_gets_its_old_chips_back(tmp_path):
    with closing(Evening(cards="A T K 9", seats=2, data=tmp_path)) as evening:
        evening.do("tap 2 stand; wait 20")
    evening = Evening("table.bots = 1", seats=2, data=tmp_path)
    assert (evening.view.seats[1].chips, "SIT HERE" in evening.text(2)) == (100000, True)
    seat = evening.do("tap 2 stand; fault power; mend power").view.seats[1]
    assert (seat.player.is_computer, seat.player.name, seat.chips) == (False, "", 101500)
    assert_books_balance(tmp_path)


@pytest.mark.parametrize(("strategy", "published"), [("best", 0.43), ("dealer", 5.7)])
def test_autoplay_measures_the_edge(strategy, published):
    result = json.loads(
        upcard("autoplay", "--rounds", 40_000, "--strategy", strategy, "--seed", 1, "--json").stdout
    )
    low, high = result["interval_percent"]
    assert low < published < high
    assert high - low == pytest.approx(2 * 1.96 * 105 / 200, rel=0.12)
    assert result["exact_edge_percent"] == (
        pytest.approx(0.40, abs=0.02) if strategy == "best" else None
    )


def test_a_guests_chips_outlast_any_coming_and_going_of_computers():
    evening = Evening(seats=2)

    def bots(count):
        evening.ask(ChangeSettings(replace(evening.config.settings, bots=count)))

    evening.give(2, 500)
    bots(1)
    evening.send_away(2)
    evening.give(2, 400000)
    for count in (0, 1, 0):
        bots(count)
    assert (evening.view.seats[1].chips, evening.view.away) == (100500 + 400000, ())


def test_a_seat_taken_from_a_computer_stays_taken_after_seats_are_removed(tmp_path):
    Evening("table.bots = 2", seats=4, data=tmp_path).close()
    evening = Evening("table.bots = 1", seats=3, data=tmp_path)
    assert not evening.do("tap 3 stand; fault power; mend power").view.seats[2].player.is_computer


@pytest.fixture
def no_numpy(monkeypatch):
    needs_it = ("upcard.odds", "upcard.cli.odds_chart")
    for name in [name for name in sys.modules if name.startswith(needs_it)]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "numpy", None)


@pytest.mark.usefixtures("no_numpy")
def test_without_numpy_the_game_goes_on_and_a_computer_hits_below_17(caplog):
    evening = Evening("table.bots = 1", "T A A 9 5 7 T 2 3", seats=2)
    evening.do(f"{HINTS}; {DEAL}; wait 3; tap 1 stand; wait 5")
    assert ("STAND" in evening.text(1), "★" in evening.text(1)) == (True, False)
    evening.do("tap 1 stand; wait 7")
    assert [seat.hands[0].total for seat in evening.view.seats] == [19, 18]
    assert ["libopenblas0" in line for line in caplog.messages] == [True]


@pytest.mark.usefixtures("no_numpy")
def test_without_numpy_the_odds_command_says_what_to_install():
    result = upcard("odds")
    assert (result.exit_code, "apt install libopenblas0" in result.stderr) == (1, True)
