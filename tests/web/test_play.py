"""Phones as seats, and who may do what, over HTTP."""

import socket
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest
from starlette.routing import Route

from support.books import assert_books_balance
from support.guests import Phone, phone_seats
from support.helpers import scratch
from support.house import House
from support.sockets import Socket
from upcard.config.load import parse_config
from upcard.contract.changes import (
    MovePlayer,
    SendAway,
)
from upcard.contract.commands import Join, Leave
from upcard.sim.rig import Rig
from upcard.sim.script import parse_script, run_script
from upcard.sim.virtual_time import VirtualTime

pytestmark = pytest.mark.no_pixels

TWO = "table = {seats = 2, card_pace = 0}\n" + phone_seats(1, 2)
MIXED = "table = {seats = 2, card_pace = 0}\n" + phone_seats(2)


def dealt(house, *phones):
    for phone in phones:
        phone.pick("ready")
    return house.do("wait 0.4")


def cards(phone):
    return [hand["cards"] for hand in phone.seat["hands"]]


def test_a_guest_types_a_name_and_plays_a_hand_in_their_language():
    with House(TWO, "5S 6D 6H TD TC 9C") as house:
        ana = Phone(house, "Ana", "es")
        ana.pick("next-bet", value=5000)
        dealt(house.do("wait 0.1"), ana)
        state = ana.seat
        assert [one["label"] for one in state["asks"]["offers"]] == ["Pedir", "Plantarse", "Doblar"]
        assert state["dealer"]["cards"] == ["6D", "??"]
        ana.pick("double")
        assert (ana.seat["says"][0], ana.seat["chips"]) == ("GANAS +100", "1100")
        assert assert_books_balance(house.data) == 1


def test_a_bet_that_is_not_on_offer_changes_nothing():
    with House(TWO) as house:
        Phone(house, "Ana").pick("next-bet", value=12_300)
        assert house.app.loop.view.seats[0].betting.bet == 1000


def test_an_answer_to_an_old_question_or_a_second_tap_is_dropped():
    with House(TWO, "2S 6D 3H TD 2C 4C") as house:
        dealt(house, ana := Phone(house, "Ana"))
        seen = ana.state
        ana.pick("hit", seen)
        assert "moved on" in ana.pick("hit")["error"]  # too soon
        house.do("wait 1")
        assert "moved on" in ana.pick("hit", seen)["error"]
        assert "moved on" in ana.pick("hit", ana.state | {"run": "earlier"})["error"]
        assert cards(ana) == [["2S", "3H", "2C"]]


def test_a_phone_cannot_answer_for_another_seat():
    with House(TWO, "2S 9S 6D 3H 9H TD") as house:
        ana, bo, stranger = Phone(house, "Ana"), Phone(house, "Bo"), Phone(house)
        dealt(house, ana, bo)
        assert "moved on" in bo.pick("hit", ana.state)["error"]
        assert "no seat" in stranger.pick("hit", ana.state)["error"]
        assert cards(ana) == [["2S", "3H"]]


def test_phones_are_asked_about_insurance_together_and_time_out_like_any_seat():
    with House(TWO, "9S 9C AD 9H 9D 6D") as house:
        ana, bo = Phone(house, "Ana").connect(), Phone(house, "Bo")
        dealt(house, ana, bo)
        seen = bo.state
        ana.pick("decline")
        assert "error" not in bo.pick("insure", seen)
        assert house.do("wait 55").app.loop.view.seats[0].seconds_left == ana.seat["seconds"] == 5
        assert house.do("wait 5").app.loop.view.felt.turn == 2


def test_a_phone_has_a_switch_for_each_side_bet():
    with House(f'rules.side_bets = ["21+3", "lucky-ladies"]\n{TWO}', "KH 2D QH TD") as house:
        ana = Phone(house, "Ana")
        for switch in (1, 2, 1, 9):
            ana.pick("side-bet", value=switch)
        assert [one["chosen"] for one in ana.seat["asks"]["switches"]] == [False, True]
        dealt(house, ana)
        assert [(one["title"], one["says"]) for one in ana.seat["side_bets"]] == [
            ("Lucky Ladies", "+90")
        ]


def test_a_phone_practises_while_another_plays():
    with House(TWO, "TS 9D TH 9C") as house:
        ana, bo = Phone(house, "Ana"), Phone(house, "Bo")
        ana.api("practice")
        dealt(house.do("wait 1"), bo)
        ana.pick("stand")
        assert (ana.seat["says"][1][-2:], house.app.loop.view.felt.turn) == ("/1", 2)


def test_the_coach_stars_a_phones_move():
    with House(TWO, "5S 6D 6H TD") as house:
        (ana := Phone(house, "Ana")).api("prefer", language="en", coach="hint")
        dealt(house, ana)
        assert [one["action"] for one in ana.seat["asks"]["offers"] if one["best"]] == ["double"]


def test_a_phone_comes_back_to_its_hand_after_a_restart_and_the_queue_is_kept():
    with House(MIXED, "2S 6D 3H TD 2C") as house:
        ana, bo = Phone(house, "Ana"), Phone(house, "Bo")
        dealt(house, ana).do("wait 11")
    with House(MIXED, data=house.data) as ana.house:
        bo.house = ana.house.do("wait 1")
        ana.pick("hit")
        assert (cards(ana), bo.state["role"]) == ([["2S", "3H", "2C"]], "queued")


def test_guests_queue_until_a_player_leaves_or_the_host_frees_a_seat():
    with House(MIXED, "AS 9D KS 7D") as house:
        ana, bo, cy = (Phone(house, name) for name in ("Ana", "Bo", "Cy"))
        assert "You are next" in bo.state["at_the_door"]
        assert "1 guest is" in cy.state["at_the_door"]
        dealt(house, ana).do("wait 20")
        ana.api("leave")
        assert [one.state["role"] for one in (ana, bo, cy)] == ["new", "seated", "queued"]
        assert ana.state["name"] == "Ana"
        ana.api("join", name="ana", language="en")
        cy.api("leave")
        house.app.loop.ask(SendAway(house.player(2))).result(5)
        assert ana.seat["chips"] == "1,015"
        assert_books_balance(house.data)


def test_a_computers_seat_is_not_taken():
    with House(TWO.replace("seats = 2", "seats = 2, bots = 1")) as house:
        assert house.do("wait 60").app.loop.view.round == 0  # it waits for company
        assert [Phone(house, name).state["role"] for name in "AB"] == ["seated", "queued"]


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("ANA", "vergeben"),
        ("Computer 2", "braucht der Tisch selbst"),
        ("Sam", "vergeben"),
        (" ", "Namen"),
        ("x" * 25, "höchstens 24"),
    ],
)
def test_a_name_that_will_not_do_is_refused_in_the_guests_language(name, says):
    with House(f'{MIXED}seat.1.name = "Sam"') as house:
        Phone(house, "Ana")
        body = {"name": name, "language": "de"}
        assert says in Phone(house).request("POST", "/play/api/join?language=de-AT", body).text


def test_a_player_whom_the_host_seated_is_claimed_by_name():
    with House(TWO.replace("seat.2 = {", 'seat.2 = {name = "Olena", ')) as house:
        assert Phone(house, "olena").seat["seat"] == "Seat 2"


def test_a_player_at_the_buttons_is_not_claimed_by_name():
    config = replace(parse_config('seat.1.name = "Ann"', seats=1), for_phones=frozenset({1}))
    with closing(Rig(config, time := VirtualTime(), scratch(), durable=False)) as rig:
        run_script(parse_script("tap 1 stand\nwait 200", "test", config), rig, time)
        joined = rig.app.loop.ask(Join("a phone", "ann", "en"))
        time.wait(10)
        assert joined.result(0)
        view = rig.app.loop.view
        assert (view.seats[0].player.phone, [one.wish for one in view.door.requests]) == (
            "",
            ["handover"],
        )


def test_passers_by_do_not_use_the_evening_up(monkeypatch):
    monkeypatch.setattr("upcard.table.seats.guests.MOST_PLAYERS", 4)
    with House(TWO) as house:
        for name in "ABCDEF":
            Phone(house, name).api("leave")
        assert house.app.loop.view.door.requests == ()
        assert len(house.app.loop.view.away) <= 2
        assert_books_balance(house.data)


def test_a_phone_cannot_void_a_round():
    with House(TWO.replace("seats = 2", 'seats = 2, cards = "keyed"')) as house:
        dealt(house, ana := Phone(house, "Ana"))
        assert ana.seat["asks"]["offers"] == []
        assert "error" in ana.pick("ask-to-void")


def test_a_revoked_phone_loses_its_seat_and_its_player():
    with House(TWO) as house:
        dealt(house, ana := Phone(house, "Ana"))
        house.app.loop.ask(MovePlayer(house.app.loop.view.seats[0].player.id, 2))
        house.app.loop.ask(Leave(house.app.loop.view.seats[0].player.phone, revoked=True)).result(5)
        house.do("wait 200")
        assert "taken" in ana.api("join", name="Ana", language="en")["at_the_door"]


def test_no_phone_is_sent_anothers_secret_bet():
    with House(f"chips.bets = [10, 777]\n{TWO}[tournament]") as house:
        ana, bo = Phone(house, "Ana"), Phone(house, "Bo")
        before = bo.state
        ana.pick("next-bet", value=77_700)
        assert (bo.state, house.app.loop.view.seats[0].betting.bet) == (before, 77_700)


def test_the_dealers_display_has_the_code_while_a_seat_is_free():
    with House(MIXED) as house:
        assert house.app.displays.scene.screen(0).body.link == f"{house.address}/play"
        Phone(house, "Ana")
        assert not hasattr(house.app.displays.scene.screen(0).body, "link")


def test_a_player_or_a_viewer_reaches_nothing_of_the_hosts():
    with House(TWO) as house:
        ana = Phone(house, "Ana")
        routes = [one for one in house.site.routes if one.path.startswith("/panel")]
        asked = [(m, one.path) for one in routes if isinstance(one, Route) for m in one.methods]
        as_host = ana.cookie.replace("upcard-guest", "upcard")
        for cookie in ("", ana.cookie, as_host):
            assert {house.request(*one, {}, Cookie=cookie).status for one in asked} == {401}
            assert Socket.refused(house.port, "/panel/api/live", cookie)
        assert Socket.refused(house.port, "/play/api/live", Phone(house).cookie)
        assert house.request("GET", "/static/../panel/panel.html").status == 404


def test_the_locks_take_the_entries_away_and_the_file_undoes_them():
    locked = f"{MIXED}panel.lock_pairing = true\npanel.lock_new_player = true"
    with House(MIXED) as house:
        cookie = house.pair().cookie
    with House(locked, data=house.data) as house:
        assert {one.name for one in house.app.loop.view.menu}.isdisjoint({"NEW_PLAYER"})
        ana = Phone(house, "Ana")
        assert house.request("GET", "/pair/status").text == '{"status":"locked"}'
        assert house.request("GET", "/panel", Cookie=cookie).status == 200
        dealt(house, ana).do("wait 200")
        ana.api("leave")
        assert ana.api("join", name="Someone else", language="en")["name"] == "Ana"
    with House(MIXED, data=house.data) as house:
        assert house.pair().request("GET", "/panel").status == 200


def test_a_crowd_locks_out_neither_the_host_nor_a_player():
    with House(MIXED) as house, ExitStack() as crowd:
        host, ana = house.pair().cookie, Phone(house, "Ana")
        viewers = [crowd.enter_context(Socket(house.port, "/board/live")) for _ in range(215)]
        for _ in range(400):
            crowd.enter_context(socket.create_connection(("127.0.0.1", house.port)))
        assert sum(viewer.is_open for viewer in viewers) == 64
        assert house.request("GET", "/panel/api/state").status == 200
        for path, cookie in (
            ("/panel/api/live", host),
            ("/board/live", host),
            ("/play/api/live", ana.cookie),
        ):
            assert not Socket.refused(house.port, path, cookie)


def test_a_phone_that_leaves_in_mid_round_says_so_and_holds_nobody_up():
    with House(TWO, "TS TC 7D TH 9H TD") as house:
        ana, bo = Phone(house, "Ana").connect(), Phone(house, "Bo").connect()
        dealt(house, ana, bo)
        left = ana.api("leave")["seated"]
        assert left["says"] == ["You have left", "Your hand stands, and your chips are kept."]
        assert (left["asks"]["offers"], bo.seat["turn"]) == ([], True)


def test_the_table_hears_which_phones_are_connected():
    with House(TWO) as house:
        Phone(house, "Ana").connect(), Phone(house, "Bo")
        house.pair().api("action", {"action": "new-evening"})
        assert [seat.player.name for seat in house.app.loop.view.seats] == ["Ana", ""]


def test_the_host_hands_a_player_to_a_new_phone_on_the_panel():
    with House(TWO) as house:
        old, new = Phone(house.pair(), "Ana").connect(), Phone(house, "ana")
        (request,) = house.api("state")["requests"]
        assert "Ana, who is at seat 1. Their own phone is still connected" in request["text"]
        house.api("action", {"action": "reply", "reply": "approve", "number": request["number"]})
        assert (new.state["name"], new.state["role"]) == ("Ana", "seated")
        assert "another phone" in old.state["at_the_door"]


def test_one_client_cannot_take_every_seat():
    with House("table.seats = 7\n" + phone_seats(*range(1, 8))) as house:
        answers = [Phone(house).api("join", name=f"G{n}", language="en") for n in range(10)]
        assert [one["role"] for one in answers].count("seated") == 3
        assert answers[-1]["at_the_door"] == "Ask the host to let you in."
