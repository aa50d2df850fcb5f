"""An action happens once, and a refusal means that nothing happened."""

import pytest

from support.house import QUICK, House
from upcard.config.load import parse_config
from upcard.storage.phones import read_phones

pytestmark = pytest.mark.no_pixels

GIFT = {"action": "chips", "player": 1, "amount": "50"}


def chips(house):
    return house.api("state")["players"]["seats"][0]["chips"]


def test_a_retry_acts_once_even_after_a_restart():
    with House() as house:
        for token in "aab":
            house.pair().api("action", GIFT | {"token": token})
        assert chips(house) == "1,100 chips"
    with House(data=house.data) as house:
        assert "error" not in house.pair().api("action", GIFT | {"token": "a"})
        assert chips(house) == "1,100 chips"


@pytest.mark.parametrize("token", ["", "a"])
def test_a_gift_that_the_disk_refused_never_lands_and_its_retry_does(token):
    with House() as house:
        house.pair().do("fault disk")
        assert (
            "Nothing was changed. The disk is full"
            in house.api("action", GIFT | {"token": token})["error"]
        )
        assert chips(house.do("mend disk; wait 3")) == "1,000 chips"
        house.api("action", GIFT | {"token": token})
        assert chips(house) == "1,050 chips"


def test_a_command_that_is_taken_but_not_yet_saved_says_so():
    with House() as house:
        house.pair().do("fault disk")
        assert house.api("action", {"action": "pause"})["saved"] is False
        assert house.do("mend disk; wait 3").api("state")["table"]["held"]


@pytest.mark.parametrize("before", ["", "tap 1 hit"], ids=["the first failure", "already paused"])
def test_settings_that_the_table_refuses_are_not_written(before):
    with House() as house:
        house.pair().do(f"fault disk; {before}")
        assert (
            "Nothing was changed"
            in house.api("settings", {"values": {"rules.decks": "2"}})["error"]
        )
        assert house.file.path.read_text() == QUICK
        assert house.do("mend disk; wait 3").app.loop.view.rules.decks == 6


def test_waiting_settings_are_cancelled_in_the_file_too():
    with House(cards="2 3 9 4 5 Q") as house:
        house.pair().deal()
        for changes in ({"rules.decks": "2"}, {"rules.decks": "4", "chips.start": "500"}):
            house.api("settings", {"values": changes})
        (waiting,) = house.api("state")["waiting"]
        stale = {"action": "cancel", "number": waiting["number"] - 1}
        assert "no longer waiting" in house.api("action", stale)["error"]
        house.api("action", {"action": "cancel", "number": waiting["number"]})
        assert house.api("state")["waiting"] == []
        assert house.file.read().settings == parse_config(QUICK).settings


def test_a_pairing_form_sent_twice_pairs_one_phone():
    with House() as house:
        form = f"code={house.code}&visit="
        first, second, other = (house.request("POST", "/pair", form + c * 32) for c in "aab")
        assert first.headers["set-cookie"] == second.headers["set-cookie"]
        assert other.headers["set-cookie"] != first.headers["set-cookie"]
        assert len(read_phones(house.data)) == 2
