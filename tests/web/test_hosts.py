"""Who becomes a host: by the host code, or by a request that a host approves."""

import errno
import hashlib
import json
import logging
import queue
import select
import socket
from contextlib import ExitStack, asynccontextmanager
from types import SimpleNamespace

import pytest
from starlette.routing import Route

from support.guests import Phone, phone_seats
from support.helpers import scratch, upcard
from support.house import QUICK, House
from support.sockets import Socket
from support.tables import Evening
from upcard.errors import InputError
from upcard.screens.text import to_text
from upcard.storage import phones
from upcard.storage.host_code import HostCode, read_code
from upcard.storage.phones import Phones
from upcard.web.pair import host_requests, wrong_codes
from upcard.web.pair.host_requests import Asker, HostRequests

FOR_PHONES = phone_seats(2) + QUICK
GUESS = b"POST /pair HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 6\r\n\r\ncode=1"


@pytest.fixture(autouse=True)
def no_wait(monkeypatch):
    monkeypatch.setattr(wrong_codes, "WAIT", 0)


def ask(house, form="name=Bo", cookie=""):
    """The cookie that the phone is given."""
    answer = house.request("POST", "/pair/ask", form, Cookie=cookie)
    return answer.headers.get("set-cookie", "").partition(";")[0]


def answer(house, action):
    (request,) = house.api("state")["host_requests"]
    return house.api("host-request", {"approve": action == "approve", "id": request["id"]})


def is_host(house, cookie):
    return house.request("GET", "/panel/api/state", Cookie=cookie).status == 200


@pytest.mark.parametrize(
    ("typed", "matches"),
    [
        ("0125-8VAC-EHKM-PTXY", True),
        (" oIzs buac\u2013ehkm ptxy\n", True),
        ("Ol258VACEHKMPTXY", True),
        ("０１２５-8VAC-EHKM-PTXY", True),
        ("о125-8vас-енкм-ртху", True),
        ("0125-8VAC-EHKM-PTX", False),
        ("0125-8VAC-EHKM-PTXW", False),
        ("", False),
        ("\ud800", False),
    ],
)
def test_a_code_is_forgiving_to_type(typed, matches):
    assert HostCode("0125-8VAC-EHKM-PTXY").matches(typed) == matches


def test_a_table_makes_a_code_once_and_shows_it_nowhere(caplog):
    caplog.set_level(logging.DEBUG)
    with House(FOR_PHONES) as house:
        code = read_code(house.data).code
        guest = Phone(house.pair(), "Ann")
        paths = [one.path for one in house.site.routes if isinstance(one, Route)]
        shown = [house.request("GET", path).text for path in paths]
        shown += [json.dumps(guest.state), house.file.path.read_text(), caplog.text]
        shown += [to_text(house.app.displays.scene.screen(n)) for n in (0, 1)]
        shown += [repr(house.app.log.lines), repr(house.app.loop.view)]
    assert len(paths) > 20
    assert [text for text in shown if code in text or code.replace("-", "") in text] == []
    with House(FOR_PHONES, data=house.data) as house:
        assert house.request("POST", "/pair", f"code={code}").status == 303


def test_wrong_codes_are_kept_waiting_and_the_owner_at_their_address_is_not(monkeypatch):
    with House() as house, ExitStack() as guessing:
        assert {house.request("POST", "/pair", f"code={n}").status for n in range(50)} == {403}
        monkeypatch.setattr(wrong_codes, "WAIT", 3600)
        guessers = []
        for _ in range(20):
            guessers.append(socket.create_connection(("127.0.0.1", house.port)))
            guessing.enter_context(guessers[-1]).sendall(GUESS)
        assert is_host(house, house.pair().cookie)
        answered, _, _ = select.select(guessers, [], [], 0)
        assert answered == []


def test_guesses_sent_at_once_are_answered_one_by_one_and_a_hang_up_frees_its_turn(monkeypatch):
    waits, ended = queue.Queue(), queue.Queue()

    @asynccontextmanager
    async def endless(seconds):
        waits.put(seconds)
        yield
        ended.put(seconds)

    def guess():
        guesser = socket.create_connection(("127.0.0.1", house.port))
        guessing.enter_context(guesser)
        guesser.sendall(GUESS)
        return guesser, waits.get(timeout=20)

    monkeypatch.setattr(wrong_codes, "WAIT", 1)
    monkeypatch.setattr(wrong_codes, "asyncio", SimpleNamespace(timeout=endless))
    with House() as house, ExitStack() as guessing:
        guessers = dict(guess() for _ in range(5))
        assert list(guessers.values()) == [1, 2, 3, 4, 5]
        for guesser in guessers:
            guesser.close()
            ended.get(timeout=20)
        assert guess()[1] == 1


def test_the_code_works_on_a_full_disk(monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(phones, "write_whole", full)
    with House() as house:
        assert is_host(house, house.pair().cookie)


def released_phones():
    """A folder with phones.json as the last release wrote it, for the cookie upcard=old."""
    about = {"kind": "iPhone", "seat": "2", "time": "2025-01-02T03:04:05+00:00"}
    listing = {hashlib.sha256(b"old").hexdigest(): about | {"used": "2025-02-02T03:04:05+00:00"}}
    (data := scratch()).joinpath("phones.json").write_text(
        json.dumps({"format": 1, "phones": listing})
    )
    return data


def test_a_phone_that_the_last_release_paired_stays_a_host():
    with House(data=released_phones()) as house:
        (row,) = house.pair().api("state")["phones"]["hosts"][:1]
        assert (row["name"], row["paired"][:10], row["used"][:10]) == (
            "iPhone",
            "2025-01-02",
            "2025-02-02",
        )
        assert is_host(house, "upcard=old")


def test_a_new_code_revokes_every_host_of_a_running_table_for_good():
    with House(data=released_phones()) as house:
        old_code, owner, approved = house.code, house.pair().cookie, ask(house)
        answer(house, "approve")
        with Socket(house.port, "/panel/api/live", approved) as panel:
            upcard("pair", "--new", "--data", house.data)
            cookies = ["upcard=old", owner, approved]
            assert [is_host(house, cookie) for cookie in cookies] == [False] * 3
            list(panel.messages())  # until the table closes it
        assert house.request("POST", "/pair", f"code={old_code}").status == 403
        cookies.append(house.pair().cookie)
    with House(data=house.data) as house:
        assert [is_host(house, cookie) for cookie in cookies] == [False, False, False, True]


def test_a_damaged_code_is_replaced_and_the_hosts_stay():
    with House() as house:
        upcard("pair", "--new", "--data", house.data)
        cookie = house.pair().cookie
    (house.data / "host-code.json").write_text('{"format": 1, "code": "", "renewal": ""}')
    with House(data=house.data) as house:
        assert house.request("POST", "/pair", "code=").status == 403
        assert is_host(house, cookie)
        assert is_host(house, house.pair().cookie)


def test_approved_hosts_never_push_the_owner_out():
    known = Phones(data := released_phones())
    known.add("owner", "iPhone")
    for number in range(25):
        known.add(f"guest {number}", "Android", "Bo")
    kept = list(Phones(data).known)
    assert kept[:2] == [hashlib.sha256(b"old").hexdigest(), "owner"]
    assert kept[2:] == [f"guest {number}" for number in range(5, 25)]


def test_a_request_names_the_player_whatever_she_types_and_only_her_phone_becomes_host():
    with House(FOR_PHONES) as house:
        ann = Phone(house.pair(), "Ann")
        cookie = ask(house, "name=The+owner", f"{ann.cookie}; upcard=planted")
        (request,) = house.api("state")["host_requests"]
        assert request["text"].startswith("Ann, who plays at seat 2, asks to be a host.")
        own_answer = {"approve": True, "id": request["id"]}
        assert (
            house.request("POST", "/panel/api/host-request", own_answer, Cookie=cookie).status
            == 401
        )
        assert not is_host(house, cookie)
        answer(house, "approve")
        assert house.api("state")["phones"]["hosts"][1]["name"] == "Ann's Browser"
        others = [ann.cookie, "upcard=planted", ""]
        assert [is_host(house, one) for one in (cookie, *others)] == [True, False, False, False]
        assert "no longer waiting" in house.api("host-request", own_answer)["error"]


def test_a_typed_name_is_marked_and_a_denied_phone_cannot_ask_again_at_once():
    with House(FOR_PHONES) as house:
        Phone(house.pair(), "Ann")
        assert [ask(house, f"name={name}") for name in ("", "x" * 25, "%00")] == [""] * 3
        cookie = ask(house, "name=Ann")
        (request,) = house.api("state")["host_requests"]
        assert request["text"].startswith("Someone who only typed the name “Ann” asks")
        answer(house, "deny")
        assert (ask(house), ask(house, cookie=cookie)) == ("", "")
        assert house.api("state")["host_requests"] == []
        assert not is_host(house, cookie)


def test_another_phone_at_a_denied_address_is_not_told_that_it_asked_itself():
    with House() as house:
        ask(house.pair())
        answer(house, "deny")
        page = house.request("POST", "/pair/ask", "name=Cy", Cookie="").text
        assert "A phone at this network address has just asked." in page


def test_a_form_sent_twice_is_one_request_and_another_visit_does_not_get_it():
    with House() as house:
        first, second, other = (ask(house, f"name=Bo&visit={letter * 32}") for letter in "aab")
        assert (second, other) == (first, "")
        answer(house.pair(), "approve")
        assert is_host(house, first)


def test_locking_drops_the_requests_that_wait_and_refuses_more():
    with House() as house:
        cookie = ask(house.pair())
        (request,) = house.api("state")["host_requests"]
        house.api("lock", {"lock": "lock_pairing", "on": True})
        assert "error" in house.api("host-request", {"approve": True, "id": request["id"]})
        assert (is_host(house, cookie), ask(house)) == (False, "")


def test_five_requests_wait_at_most_and_each_for_five_minutes(monkeypatch):
    view = Evening().view
    requests = HostRequests(lambda: view)

    def ask_at(seconds, number):
        monkeypatch.setattr(host_requests, "monotonic", lambda: seconds)
        requests.add(Asker(f"phone {number}", f"address {number}", "iPhone", "Bo", ""))

    for number in range(5):
        ask_at(number, number)
    first = requests.waiting()[0]
    with pytest.raises(InputError, match="Too many"):
        ask_at(299, 5)
    ask_at(300, 5)
    with pytest.raises(InputError, match="no longer waiting"):
        requests.find(first.id)
