"""Who a guest is: names, phones, addresses, and what waits for the host."""

import pytest

from support.books import assert_books_balance
from support.party import QUICK, WIN_ALONE, answer, connect, join, party, players, queue, wishes
from support.playing import CUT
from support.printed import printed
from support.tables import Evening, Sitting
from upcard.config.load import parse_config
from upcard.contract.changes import MovePlayer, NewEvening
from upcard.contract.commands import (
    ChangeSettings,
    ClearQueue,
    ForgetAddress,
    Leave,
    Pick,
    Reply,
    UseMenu,
)
from upcard.contract.prompt import Action
from upcard.contract.view import MenuEntry
from upcard.errors import InputError
from upcard.storage.files import DiskError

pytestmark = pytest.mark.no_pixels

BARE_SECOND_SEAT = "seat.2 = {buttons = false, display = false}\n"
NO_REBUYS = "chips.rebuys = 0\n"
ANN_WINS = "join Ann; phone Ann ready; wait 11; phone Ann stand; wait 4"


def told(evening, phone):
    return str(dict(evening.view.door.turned_away)[phone])


def test_a_rename_cannot_take_the_name_of_a_guest_in_the_queue():
    evening = join(join(join(party(), "a", "Ann (2)"), "b", "Bo"), "c", "Ann")
    with pytest.raises(InputError, match="in the queue is called Ann"):
        evening.rename(2, "ANN")


def test_a_queued_guest_whose_name_the_config_gives_out_is_told_apart():
    wired = Evening(f"{QUICK}{BARE_SECOND_SEAT}", seats=2)
    join(join(wired, "b", "Bo"), "c", "Ann")
    named = parse_config(f'{BARE_SECOND_SEAT}seat.1.name = "Ann"', seats=2, sim=True).settings
    wired.ask(ChangeSettings(named)).give(1, 500).ask(Leave("b"))
    expected = {"Ann": (1, 1005), "Ann (2)": (2, 1000), "Bo": (None, 1000)}
    assert (players(wired), players(wired.do(CUT))) == (expected, expected)
    assert_books_balance(wired.data)


def test_saved_players_whose_names_now_read_alike_are_told_apart_with_their_chips(monkeypatch):
    toml = 'seat = {1.name = "Ann", 2.name = "Anne", 3.name = "Dealer"}'
    with monkeypatch.context() as before_a_language_was_added:
        before_a_language_was_added.setattr("upcard.config.load.is_the_tables", lambda _: False)
        first = Evening(toml, seats=3).give(2, 200).give(3, 300)
        first.close()
    for module in ("config.load", "contract.names", "table.room", "table.seats.roster"):
        monkeypatch.setattr(f"upcard.{module}.folded", lambda name: name.replace("Anne", "Ann"))
    second = Evening(toml, seats=3, data=first.data)
    assert players(second) == {"Ann": (1, 1000), "Anne (2)": (2, 1002), "Dealer (3)": (3, 1003)}
    assert_books_balance(second.data)


def test_a_name_that_gets_a_number_in_the_config_is_said_to():
    config = parse_config('seat = {1.name = "Sam", 2.name = "sam", 3.name = "Seat 2"}', seats=3)
    in_force = [seat["name"] for seat in config.in_force()["seat"].values()]
    assert in_force == ["Sam", "sam (2)", "Seat 2 (3)"]
    assert [one.key for one in config.warnings] == ["seat.2.name", "seat.3.name"]


def test_an_approved_new_player_does_not_wait_for_a_deal_that_cannot_come():
    evening = Evening(f'{NO_REBUYS}chips.start = 10\ntable.cards = "keyed"').do(
        "key yes; tap 1 stand; wait 1"
    )
    evening.do("key T; key 9; key 7; tap 1 stand; key T; wait 9")
    evening.do("menu 1 new-player; tap 1 hit; host approve; wait 30")
    assert (evening.view.seats[0].chips, evening.view.changes.waiting) == (1_000, ())


@pytest.mark.parametrize("earlier", ["host give Ann 5", "tap 1 hit", "join Bo; phone Bo leave"])
def test_a_name_that_waits_for_a_phone_needs_the_host_once_either_has_been_used(earlier):
    evening = party('seat.1.name = "Ann"').do(earlier)
    phone = next(iter(evening.phones_by_name.values()), "new")
    assert wishes(join(evening, phone, "Ann")) == ["handover"]


def test_a_new_evening_frees_a_seat_whose_phone_has_gone_on_under_another_name():
    evening = join(party(seats=3), "a", "Ann")
    ann = evening.player(1)
    join(evening.ask(Leave("a")), "a", "Annie").ask(MovePlayer(ann, 3))
    assert players(connect(evening, "a").ask(NewEvening())) == {"Annie": (1, 1000)}


def test_after_a_power_cut_a_lost_phone_gets_ten_seconds_once_another_is_back():
    evening = party(cards="T T 9 7 8").do("join Ann; join Bo; phone Ann ready; phone Bo ready")
    bo = evening.view.seats[1].player.phone
    evening.do("wait 2").connected = frozenset()
    assert evening.do(f"{CUT}; wait 30").view.felt.turn == 1
    assert connect(evening, bo).do("wait 9").view.felt.turn == 1
    assert evening.do("wait 2").view.felt.turn == 2


def test_a_guest_has_the_seats_coach_from_the_first():
    assert join(party('seat.1.coach = "hint"'), "a", "Ann").view.seats[0].coach.coaching == "hint"


def test_an_all_in_that_equals_a_listed_bet_is_not_repeated():
    evening = party("chips.start = 100", WIN_ALONE).do("join Ann; phone Ann all-in")
    evening.do("phone Ann ready; wait 11; phone Ann stand; wait 6")
    seat = evening.view.seats[0]
    assert (seat.chips, seat.betting.bet) == (20_000, 1_000)


def test_someone_who_sits_down_late_in_a_sign_up_gets_half_a_minute():
    evening = party("tournament.rounds = 3", seats=4).do("join Ann; join Bo; join Cy")
    evening.do("phone Ann ready; phone Bo ready; wait 115; join Di; wait 25")
    assert (evening.view.round, evening.do("wait 6").view.round) == (0, 1)


def test_unnamed_players_on_the_away_list_leave_room_for_guests(monkeypatch):
    monkeypatch.setattr("upcard.table.seats.guests.MOST_PLAYERS", 2)
    evening = party()
    for _ in range(3):
        evening.give(1, 100).send_away(1)
    assert players(evening.do("join Ann"))["Ann"] == (1, 1000)


def test_new_player_puts_an_unnamed_players_chips_on_the_away_list():
    evening = Evening(cards="A T K 7").do("tap 1 stand; wait 9; menu 1 new-player; tap 1 hit")
    assert players(evening.do(CUT)) == {"Seat 1's guest": (None, 1015)}
    assert evening.view.seats[0].chips == 100_000


def test_a_table_with_no_panel_keeps_ten_unnamed_players_and_asks_no_host():
    table = Sitting(NO_REBUYS + "table.card_pace = 0", "A T K 7 " * 12)
    for _ in range(12):
        table.tap(1, "stand").wait(4).table.handle(UseMenu(1, MenuEntry.NEW_PLAYER), table.now)
        table.wait(1).tap(1, "hit").wait(1)
    assert [one.chips for one in table.view.away] == [101_500] * 10


def test_a_taken_name_is_handed_over_in_mid_round_with_hand_and_chips():
    evening = party(cards="5S 9D 6H 8C 9H").do(
        "join Ann; host give Ann 77; phone Ann ready; wait 11"
    )
    old = evening.view.seats[0].player.phone
    evening.do(f"join ann; phone Ann hit; {CUT}")
    assert (wishes(evening), evening.view.seats[0].hands[0].total) == (["handover"], 11)
    evening.do("host approve; phone Ann hit; phone Ann stand; wait 1")
    assert (players(evening), wishes(evening)) == ({"Ann": (1, 1087)}, [])
    with pytest.raises(InputError, match="no seat"):
        evening.ask(Pick(old, evening.view.seats[0].question, Action.READY))
    assert "another phone" in told(evening, old)
    assert wishes(join(evening, old, "Ann")) == ["handover"]


def test_a_handover_keeps_a_place_in_a_tournament():
    evening = party("tournament.rounds = 3", "T T 9 T 8 9")
    evening.do("join Ann; join Bo; phone Ann ready; phone Bo ready")
    evening.do("phone Ann stand; phone Bo stand; wait 4; join Ann; host approve; phone Ann bet 50")
    lines = [(one.name, one.chips, one.out) for one in evening.view.tournament.standings]
    assert lines == [("Ann", 101_000, False), ("Bo", 100_000, False)]
    assert evening.view.seats[0].betting.bet == 5000


def test_a_handover_keeps_a_place_in_the_queue():
    evening = party(seats=1).do("join Ann; join Bo; join Cy")
    answer(join(evening, "new", "bo"), Reply.APPROVE)
    assert [(one.name, one.phone == "new") for one in evening.view.door.queue] == [
        ("Bo", True),
        ("Cy", False),
    ]


def test_a_player_who_is_away_is_handed_over_with_their_chips():
    evening = party(cards=WIN_ALONE).do(f"{ANN_WINS}; phone Ann leave; join Ann")
    assert players(evening) == {"Ann": (None, 1010)}
    assert players(evening.do("host approve"))["Ann"] in [(1, 1010), (2, 1010)]


def test_a_handover_that_is_denied_changes_nothing():
    evening = party().do("join Ann")
    own = evening.view.seats[0].player.phone
    answer(join(evening, "other", "Ann"), Reply.DENY)
    assert (evening.view.seats[0].player.phone, wishes(evening)) == (own, [])
    assert told(evening, "other") == "That name is taken. Add an initial."


def test_a_phone_gets_back_any_name_that_it_has_used():
    evening = party()
    for name, gift in (("Ann", 1), ("Annie", 20), ("ann", 300), ("Annie", 4000)):
        join(evening, "p", name).do(f"host give {name} {gift}").ask(Leave("p")).do(CUT)
    assert players(evening) == {"Ann": (None, 1301), "Annie": (None, 5020)}
    assert wishes(join(evening, "another", "Ann")) == ["handover"]


@pytest.mark.parametrize(
    ("name", "alike"),
    [
        ("D'Arcy", "D’Arcy"),
        ("D'Arcy", "d´arcy"),
        ("Мар'яна", "Марʼяна"),
        ("Ann", "Ａｎｎ"),
        ("Anna", "Аnnа"),
        ("ВЕРА", "BEPA"),
        ("Anne-Marie", "Anne–Marie"),
        ("Zoë", "Zoe\u0308"),
        ("Ann", "A\u200dnn\u2800"),
    ],
)
def test_names_that_read_alike_are_one_name(name, alike):
    evening = join(join(party(), "a", name), "b", alike)
    assert (list(players(evening)), wishes(evening)) == ([name], ["handover"])


@pytest.mark.parametrize(("name", "other"), [("Jose", "José"), ("Іра", "Їра"), ("Ann", "Anne")])
def test_names_that_do_not_are_two(name, other):
    assert list(players(join(join(party(), "a", name), "b", other))) == [name, other]


@pytest.mark.parametrize(
    "name",
    [
        *("Dealer", "dEALER", "Ｄｅａｌｅｒ", "Seat 2", "seat2", "Computer 2", "Computer 12"),
        *("Seat 2’s guest", "Bank", "Platz 2", "Banca", "Puesto 2", "Máquina 2", "Banque"),
        *("Place 2", "Ordinateur 2", "Дилер", "Місце 2", "Комп'ютер 2", "Бот 3"),
    ],
)
def test_the_tables_own_names_are_refused(name):
    evening = party()
    with pytest.raises(InputError, match="keeps that name"):
        join(evening, "a", name)
    with pytest.raises(InputError, match="keeps that name"):
        evening.rename(1, name)
    assert parse_config(f'seat.1.name = "{name}"').settings.names == {1: f"{name} (1)"}


def test_the_config_never_gives_two_seats_one_name():
    toml = 'seat = {1 = {name = "Sam"}, 2 = {name = "Sam (3)"}, 3 = {name = "sam"}}'
    assert parse_config(toml).settings.names == {1: "Sam", 2: "Sam (3)", 3: "sam (4)"}


@pytest.mark.parametrize(("reply", "chips"), [("approve", 1000), ("deny", 0)])
def test_new_player_waits_for_the_host_where_rebuys_are_limited(reply, chips):
    evening = Evening("chips = {bets = [1000], rebuys = 0}", "TS TD 7H KC")
    evening.do("tap 1 stand; wait 5; tap 1 stand; wait 12; menu 1 new-player; tap 1 hit")
    assert "Asking the host" in evening.text(1)
    assert (evening.do(f"wait 60; {CUT}").view.seats[0].chips, wishes(evening)) == (
        0,
        ["new-player"],
    )
    assert evening.do(f"host {reply}").view.seats[0].chips == chips * 100
    assert wishes(evening) == []


def test_a_new_name_on_the_same_phone_waits_for_the_host_and_its_old_one_does_not():
    evening = join(party(NO_REBUYS), "p", "Ann").ask(Leave("p"))
    assert (wishes(join(evening, "p", "Annie")), list(players(evening))) == (["new-name"], ["Ann"])
    assert players(answer(evening, Reply.APPROVE))["Annie"][1] == 1000
    join(evening.ask(Leave("p")), "p", "Ann")
    assert (wishes(evening), players(evening)["Ann"][0] is None) == ([], False)


def crowd(evening, count, address="10.0.0.9"):
    for number in range(count):
        join(evening, f"{address} {number}", f"G{address[-1]}-{number}", address)
    return evening


def test_past_three_guests_from_one_address_the_host_is_asked_once_for_them_all():
    evening = crowd(party(seats=7), 33).do(CUT)
    assert (len(players(evening)), queue(evening), wishes(evening)) == (3, [], ["crowd"])
    with pytest.raises(InputError, match="Too many requests"):
        join(evening, "one more", "Zed", "10.0.0.9")
    assert "Ann" in players(evening.do("join Ann"))
    assert len(players(answer(evening, Reply.APPROVE))) == 5
    assert (wishes(answer(evening, Reply.DENY)), len(players(evening))) == ([], 5)


def test_guests_who_have_left_still_count_for_their_address():
    evening = crowd(party(seats=7), 3).ask(Leave("10.0.0.9 0"))
    assert wishes(join(evening, "fourth", "Zed", "10.0.0.9")) == ["crowd"]
    assert players(join(evening, "10.0.0.9 0", "G9-0", "10.0.0.9"))["G9-0"][0] is not None


def test_an_address_is_allowed_once_and_for_all_until_the_host_forgets_it():
    evening = answer(crowd(party(seats=7), 9), Reply.ALLOW_ADDRESS)
    assert (len(players(evening)), queue(evening)) == (7, ["G9-7", "G9-8"])
    crowd(evening.do(f"host new-evening; {CUT}"), 5)
    assert (len(players(evening)), wishes(evening)) == (5, [])
    assert wishes(crowd(evening.ask(ForgetAddress("10.0.0.9")), 6)) == ["crowd"]


def test_one_address_cannot_bury_the_host_in_handovers():
    evening = party().do("join Ann")
    for phone in "abc":
        join(evening, phone, "Ann", "10.0.0.9")
    with pytest.raises(InputError, match="Too many requests"):
        join(evening, "d", "Ann", "10.0.0.9")


def test_the_host_clears_the_queue():
    evening = crowd(party(seats=1), 5).ask(ClearQueue()).do(CUT)
    assert (list(players(evening)), queue(evening), wishes(evening)) == (["G9-0"], [], [])


def test_an_answer_that_the_disk_refuses_changes_nothing():
    evening = party().do("join Ann; join Ann; fault disk")
    with pytest.raises(DiskError, match="Nothing was changed"):
        answer(evening, Reply.DENY)
    assert wishes(evening.do("mend disk; wait 3")) == ["handover"]


def test_a_new_evening_frees_the_seats_and_places_of_phones_that_are_not_connected():
    evening = party()
    for name in ("Ann", "Bo", "Cy", "Di", "Eve"):
        join(evening, name, name)
    connect(join(evening, "old", "Bo"), "Bo", "Di", "Eve").do("host new-evening")
    assert players(evening) == {"Di": (1, 1000), "Bo": (2, 1000)}
    assert (queue(evening), wishes(evening)) == (["Eve"], [])
    assert_books_balance(evening.data)


def test_a_new_evening_keeps_the_seat_of_a_player_whom_the_config_names():
    evening = join(party('seat.2.name = "Olena"'), "old", "Olena").do("host new-evening")
    assert join(evening, "new", "Olena").view.seats[1].player.phone == "new"


def test_a_leavers_hand_stands_at_once_and_they_can_think_better_of_it():
    evening = party(cards="T T 7 T 9 T").do("join Ann; join Bo; phone Ann ready; phone Bo ready")
    assert evening.do("phone Ann leave").view.felt.turn == 2
    own = evening.view.seats[0].player.phone
    join(evening, own, "Ann").do("phone Bo stand; wait 5")
    assert players(evening) == {"Ann": (1, 1010), "Bo": (2, 1010)}


def test_a_leaver_declines_insurance_and_takes_their_winnings_away():
    evening = party(cards="T T A T 9 7").do("join Ann; join Bo; phone Ann ready; phone Bo ready")
    evening.do(f"phone Bo leave; {CUT}; wait 1; phone Ann decline; phone Ann stand; wait 5")
    bo = printed(evening.view)["players"][-1]
    assert (bo["name"], bo["seat"], bo["chips"], bo["net"]) == ("Bo", None, 1010, 10)
    assert bo["hands"][0]["total"] == 19


@pytest.mark.parametrize("timeout", [0, 60])
def test_a_phone_that_is_not_connected_gets_ten_seconds(timeout):
    evening = party(f"table.turn_timeout = {timeout}", "5 9 6 8", seats=1)
    connect(join(evening, "p", "Ann"), "p").do("tap 1 stand; wait 20")
    assert connect(evening).do("wait 9").view.felt.turn == 1
    assert connect(evening, "p").do("wait 15").view.felt.turn == 1
    assert connect(evening).do("wait 9.9").view.felt.turn == 1
    assert evening.do("wait 0.2").view.felt.turn is None
