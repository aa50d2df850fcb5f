"""What a real table's panel refuses."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.exceptions import HTTPException
from starlette.requests import Request

from support.guests import phone_seats
from support.house import QUICK, House
from upcard.web.common.guard import read_body
from upcard.web.pair import wrong_codes


@pytest.fixture(scope="module")
def house():
    with House() as house:
        yield house


@pytest.mark.parametrize("host", ["not-the-table", "not-the-table.local", "not-the-table.lan"])
def test_another_name_on_the_home_network_is_refused(house, host):
    assert house.request("GET", "/pair", Host=host).status == 403


def test_the_token_is_kept_from_scripts_and_from_other_sites(house):
    answer = house.request("POST", "/pair", f"code={house.code}")
    flags = set(answer.headers["set-cookie"].lower().split("; "))
    assert "httponly" in flags
    assert flags & {"samesite=lax", "samesite=strict"}


def test_a_wrong_code_stays_text(house, monkeypatch):
    monkeypatch.setattr(wrong_codes, "WAIT", 0)
    page = house.request("POST", "/pair", "code=%22%3E%3Cb%3E").text
    assert 'value="&quot;&gt;&lt;b&gt;"' in page


@pytest.mark.parametrize(("token", "seated"), [("", False), ("a" * 31, False), ("a" * 32, True)])
def test_a_guest_cookie_that_is_short_enough_to_guess_takes_no_seat(token, seated):
    with House(phone_seats(2) + QUICK) as house:
        joining = {"name": "Ann", "language": "en"}
        answer = house.request("POST", "/play/api/join", joining, Cookie=f"upcard-guest={token}")
        assert answer.status == (200 if seated else 400)
        assert (house.app.loop.view.seats[1].player.name == "Ann") == seated


def test_the_limit_on_a_request_counts_all_its_pieces():
    def read(*sizes):
        pieces = [{"type": "http.request", "body": bytes(n), "more_body": True} for n in sizes]
        pieces.append({"type": "http.request"})

        async def receive():
            return pieces.pop(0)

        with ThreadPoolExecutor() as pool:  # Playwright may have a loop running on this thread
            return pool.submit(asyncio.run, read_body(Request({"type": "http"}, receive))).result()

    assert len(read(2048, 2048)) == 4096
    with pytest.raises(HTTPException, match="413"):
        read(2048, 2048, 1)


def test_a_tap_on_the_keypad_that_arrives_twice_acts_once():
    with House(f'{QUICK}cards = "keyed"\n[panel]') as house:
        house.pair().deal()

        def twice(**action):
            action["at"] = house.api("state")["dealing"]["at"]
            return ["error" in house.api("action", action) for _ in range(2)]

        assert twice(action="key", card="5") == [False, True]
        assert twice(action="key", card="6") == [False, True]
        assert twice(action="undo") == [False, True]
        seats = house.api("state")["table"]["seats"]
        assert [card for one in seats for h in one["place"]["hands"] for card in h["cards"]] == [
            "5"
        ]
