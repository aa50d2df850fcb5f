"""Save, then show."""

import pytest

from support.books import rows
from support.house import House
from support.playing import (
    CUT,
    MOTORISED,
    SHOE_CARDS,
    START_A_HIT,
    TO_FIRST_TURN,
    first_seat,
    hand,
    wait_until,
)
from support.tables import Evening
from upcard.storage.errors import DiskError
from upcard.storage.store import Store


def test_the_backup_follows_chips_that_move_between_rounds():
    evening = Evening(cards="A T K 7").do("tap 1 stand; wait 9; hold 1 both; tap 1 stand")
    assert first_seat(evening)["chips"] == 1000  # a new player's
    assert rows(evening.data / "backup", "SELECT sum(amount) FROM ledger") == [(100000,)]


def test_a_seat_that_timed_out_stands_all_its_hands_even_through_a_cut():
    evening = Evening(cards="8 T 8 7 2 3").do(f"{TO_FIRST_TURN}; hold 1 stand; wait 58")
    wait_until(evening, lambda: evening.view.as_json()["phase"] != "playing", 0.1, 3)
    assert [len(one["cards"]) for one in first_seat(evening)["hands"]] == [2, 1]
    assert first_seat(evening.do(f"{CUT}; wait 5"))["net"] == -20


def test_the_panel_is_not_told_that_a_change_is_made_when_the_disk_refused_it(monkeypatch):
    def refuse(*_):
        raise DiskError("The disk is full.")

    with House() as house:
        house.pair()
        monkeypatch.setattr(Store, "save", refuse)
        answer = house.api("action", {"action": "chips", "seat": 1, "amount": 5})
        assert "not saved" in answer.get("error", "")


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
