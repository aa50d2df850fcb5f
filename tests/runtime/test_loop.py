"""Save, then show."""

import pytest

from support.books import rows
from support.playing import (
    CUT,
    MOTORISED,
    SHOE_CARDS,
    START_A_HIT,
    TO_FIRST_TURN,
    first_seat,
    hand,
    new_player,
    wait_until,
)
from support.printed import printed
from support.tables import Evening
from upcard.contract.commands import Edge, Keypad, SetCoaching
from upcard.contract.events import Remark
from upcard.contract.prompt import Button
from upcard.contract.settings import Coaching
from upcard.runtime import displays
from upcard.storage.store import Store
from upcard.table.controls import Gestures
from upcard.table.dealing.source import CardSource, SoftwareShoe
from upcard.table.round_runner import RoundRunner
from upcard.table.table import Table


def test_the_backup_follows_chips_that_move_between_rounds():
    evening = Evening(cards="A T K 7").do(f"tap 1 stand; wait 9; {new_player(1)}")
    assert first_seat(evening)["chips"] == 1000  # a new player's
    assert rows(evening.data / "backup", "SELECT sum(amount) FROM ledger") == [(100000 + 101500,)]


def test_a_seat_that_timed_out_stands_all_its_hands_even_through_a_cut():
    evening = Evening(cards="8 T 8 7 2 3").do(f"{TO_FIRST_TURN}; hold 1 stand; wait 58")
    wait_until(evening, lambda: printed(evening.view)["phase"] != "playing", 0.1, 3)
    assert [len(one["cards"]) for one in first_seat(evening)["hands"]] == [2, 1]
    assert first_seat(evening.do(f"{CUT}; wait 5"))["net"] == -20


def test_the_shoe_keeps_a_card_until_the_disk_has_it():
    evening = Evening(MOTORISED, SHOE_CARDS).do(
        f"{TO_FIRST_TURN}; {START_A_HIT}; fault disk; wait 9"
    )
    shoe = evening.hardware.shoe
    assert (shoe.state()["staged"], len(shoe.left)) == (True, 4)
    assert (hand(evening.do("mend disk; wait 5")), len(shoe.left)) == ("5S 6H 7C", 5)


@pytest.mark.parametrize(("toml", "fault"), [("", "disk full"), (MOTORISED, "shoe unplug")])
def test_the_log_has_one_warning_when_a_fault_starts_and_one_when_it_ends(caplog, toml, fault):
    evening = Evening(toml).do("wait 1")
    counts = []
    for verb in ("fault", "mend", "fault", "mend"):
        evening.do(f"{verb} {fault}; tap 1 hit; wait 15")
        counts.append(len(caplog.records))
    assert counts == [1, 2, 3, 4]


def test_a_press_passes_through_each_part_once(monkeypatch):
    evening = Evening(cards="2 T 3 7 9").do(f"{TO_FIRST_TURN}; down 1 hit; wait 0.1")
    calls = []

    def count(owner, name):
        method = getattr(owner, name)
        counted = lambda *given: (calls.append(name), method(*given))[1]  # noqa: E731
        monkeypatch.setattr(owner, name, counted)

    count(Table, "step"), count(Gestures, "on_edge"), count(RoundRunner, "choose")
    count(RoundRunner, "advance"), count(SoftwareShoe, "serve"), count(CardSource, "poll")
    count(RoundRunner, "prompt"), count(Store, "save"), count(Table, "view")
    count(displays, "scene_of"), count(displays, "paint")
    evening.do("up 1 hit; wait 0.2")
    assert hand(evening)[-2] == "9"
    assert calls == [
        *("step", "on_edge", "choose", "advance", "serve", "poll", "prompt"),
        *("save", "view", "scene_of"),
        *("paint", "paint"),  # the seat's screen, and the dealer's count of cards
    ]


def test_subscribers_get_each_event_in_order_and_only_once_it_is_saved():
    evening, heard = Evening(cards="T T 9 7"), []
    evening.subscribers.append(lambda update: heard.extend(update.events))

    def kinds():
        return [type(event).__name__ for event in heard if not isinstance(event, Remark)]

    evening.do(f"{TO_FIRST_TURN}; tap 1 stand; wait 0.3; fault disk; wait 9")
    before_the_payout = [*["CardShown"] * 3, "TurnStarted", "CardShown", "Paused"]
    assert kinds() == before_the_payout
    evening.do("mend disk; wait 3")
    assert kinds() == [*before_the_payout, "RoundSettled", "ChipsMoved"]


def late(evening, *commands):
    """Posts each at its time, while the loop is stuck, and then lets the loop run."""
    start = evening.time.now
    for after, command in commands:
        evening.time.now = start + after
        is_edge = isinstance(command, bool)
        evening.app.loop.post(Edge(1, Button.HIT, command, start + after) if is_edge else command)
    evening.time.now += 1100
    return evening.do("").view


@pytest.mark.parametrize(
    ("down_for", "cards", "doubled"), [(2, 2, False), (100, 3, False), (1100, 3, True)]
)
def test_a_loop_that_runs_late_still_tells_a_spike_from_a_tap_and_a_hold(down_for, cards, doubled):
    evening = Evening(cards="5 6 6 T 2").do(TO_FIRST_TURN)
    view = late(evening, (0, True), (1, SetCoaching(1, Coaching.OFF)), (down_for, False))
    assert (len(view.seats[0].hands[0].cards), view.seats[0].hands[0].doubled) == (cards, doubled)


def test_a_press_cannot_answer_a_prompt_that_a_command_has_outdated():
    evening = Evening('table.cards = "keyed"').do("tap 1 stand; key 9; key T; key 9; wait 1")
    view = late(evening, (0, True), (100, False), (105, Keypad("no")))  # both answer the peek
    assert (view.phase, len(view.seats[0].hands[0].cards)) == ("playing", 2)
