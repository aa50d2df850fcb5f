"""Nothing is staked unasked, and an undo takes back all that a wrong card did."""

import pytest

from support.books import assert_books_balance, standings
from support.party import party, players, queue
from support.playing import CUT, hand
from support.tables import Evening, drawn
from upcard.contract.commands import Cancel, Edge, Hurry, VoidRound
from upcard.contract.prompt import Button
from upcard.errors import InputError
from upcard.sim.hardware.disk import ModelDisk
from upcard.storage.files import DiskError

pytestmark = pytest.mark.no_pixels

TOURNAMENT = "tournament.rounds = 5\n"
BOTH_READY = "phone Ann ready; phone Bo ready"
KEYED = 'table.cards = "keyed"\n'
# The seat stands on 19 against a 6. A 5 is keyed for the dealer's K, which makes 21 of his bust.
UP_TO_THE_LAST_CARD = "key T; key 6; key 9; wait 1; tap 1 stand; wait 1; key T"


def stakes(evening):
    return [seat.hands[0].bet // 100 for seat in evening.view.seats]


@pytest.mark.parametrize("second", ["T", "8"], ids=["won", "pushed"])
def test_an_all_in_is_never_repeated_in_a_tournament(second):
    evening = party(TOURNAMENT, f"T T 9 {second} 9 9  5 5 9 6 6 8").do("join Ann; join Bo")
    assert stakes(evening.do(f"phone Ann bet 25; phone Ann all-in; {BOTH_READY}")) == [1000, 10]
    evening.do("phone Ann stand; phone Bo stand; wait 14")
    assert (evening.view.round, stakes(evening)) == (2, [25, 10])


def test_an_all_in_is_never_repeated_in_open_play_or_after_a_void():
    evening = party("chips.start = 35", "T 9 8 9  5 9 6 8  5 9 6 8", seats=1).do("join Ann")
    evening.do("phone Ann all-in; phone Ann ready; phone Ann stand; phone Ann ready; wait 3")
    assert stakes(evening) == [10]
    evening.ask(VoidRound(2)).do("wait 4; phone Ann all-in; phone Ann ready")
    assert evening.ask(VoidRound(3)).do("wait 4").view.seats[0].betting.bet == 1000


def test_a_gift_does_not_raise_an_all_in():
    evening = party(TOURNAMENT).do("join Ann; phone Ann all-in")
    assert evening.do(CUT).view.seats[0].betting.bet == 100_000
    evening = party("chips.start = 35").do("join Ann; phone Ann all-in; phone Ann ready")
    seat = evening.do("host give Ann 20").view.seats[0]
    assert (seat.betting.bet, seat.betting.ready) == (1000, False)


def test_sign_up_never_ends_with_one_entrant():
    evening = Evening(TOURNAMENT, seats=3).do("tap 1 stand; wait 110; host go")
    assert (evening.view.round, "Waiting for a second" in evening.text(1)) == (0, True)
    assert evening.do("tap 1 stand; tap 2 stand; wait 4").view.round == 0  # seat 3 gets a moment
    assert [one.seat for one in evening.do("wait 2").view.tournament.standings] == [1, 2]


def test_a_table_of_one_seat_plays_no_tournament():
    evening = Evening(TOURNAMENT)
    assert "needs two seats" in str(evening.config.warnings[0])
    assert (evening.do("tap 1 stand").view.round, evening.view.tournament) == (1, None)


@pytest.mark.parametrize(
    ("then", "entrants"),
    [
        ("wait 1", 0),
        ("wait 4", 2),
        ("host go", 2),
        ("phone Cy ready", 3),
        ("phone Cy leave; wait 1", 2),
    ],
)
def test_sign_up_waits_two_minutes_for_a_named_player(then, entrants):
    evening = party(TOURNAMENT, seats=3).do(f"join Ann; join Bo; join Cy; {BOTH_READY}; wait 117")
    assert len(evening.do(then).view.tournament.standings) == entrants


def test_sign_up_waits_for_a_phone_that_waits_for_the_host():
    evening = party(TOURNAMENT, seats=3).do("join Cy; phone Cy leave; join Ann; join Bo; join Cy")
    assert evening.do(f"{BOTH_READY}; wait 60").view.round == 0
    assert len(evening.do("host approve; phone Cy ready").view.tournament.standings) == 3


def test_go_means_nothing_outside_a_sign_up(caplog):
    assert party().do("join Ann; join Bo; phone Ann ready; host go").view.round == 0
    assert "host go did nothing" in caplog.text


@pytest.mark.parametrize("wiring", ["", "seat.1.display = false\n"], ids=["own", "shared"])
@pytest.mark.parametrize("choice", ["bet 777", "all-in"])
def test_no_display_shows_the_secret_bet_of_a_seat_that_a_phone_plays(wiring, choice):
    def shown(then):
        evening = party(f"{wiring}chips.bets = [10, 777]\n{TOURNAMENT}")
        evening.do(f"tap 1 hit; tap 1 hit; tap 1 hit; wait 4; join Bo; join Ann; {then}")
        return evening.view.seats[0].betting.bet, [
            drawn(evening, n) for n in evening.hardware.displays
        ]

    usual, changed = shown("phone Ann bet 10"), shown(f"phone Ann {choice}")
    assert (usual[0] != changed[0], usual[1]) == (True, changed[1])


def test_an_undo_gives_back_the_bet_and_takes_the_payout_off_the_chart():
    evening = Evening(KEYED + "chips = {start = 150, bets = [100, 50]}")
    evening.do(f"tap 1 stand; {UP_TO_THE_LAST_CARD}; key 5; wait 8; {CUT}")
    assert evening.view.seats[0].betting.bet == 5000
    assert standings(evening.do("key undo").data) == []
    seat = evening.do("key K; wait 10").view.seats[0]
    assert (seat.chips, seat.betting.bet) == (25_000, 10_000)
    (line,) = standings(evening.data)
    assert (line.won, line.rounds, line.chips) == (10_000, 1, [(0, 15_000), (1, 25_000)])


def test_an_undo_keeps_a_bet_that_the_player_has_chosen_since():
    evening = Evening(KEYED + "chips = {start = 150, bets = [100, 25, 50]}")
    evening.do(f"tap 1 stand; {UP_TO_THE_LAST_CARD}; key 5; wait 8; tap 1 hit; key undo")
    assert evening.do("key K; wait 10").view.seats[0].betting.bet == 2500


def ann_and_bo(waiting):
    """Bo sits out. Ann has lost by a wrong last card."""
    evening = party(KEYED).do("join Ann; join Bo; phone Ann ready; wait 11")
    return evening.do(f"{UP_TO_THE_LAST_CARD}; {waiting}; key 5")


def test_with_real_cards_a_gift_waits_for_the_next_deal_and_undo_with_it():
    evening = ann_and_bo("host give Ann 500").do(f"wait 100; {CUT}; key undo; key K; wait 9")
    assert (players(evening)["Ann"], evening.view.changes.waits_for_deal) == ((1, 1010), True)
    evening.do(BOTH_READY)
    assert (evening.view.round, players(evening)["Ann"]) == (2, (1, 1500))


def test_with_real_cards_a_leave_waits_for_the_next_deal_and_nobody_waits_for_the_leaver():
    evening = ann_and_bo("phone Ann leave").do("wait 100; key undo; key K; wait 9; phone Bo ready")
    assert players(evening.do("wait 11")) == {"Ann": (None, 1010), "Bo": (2, 990)}
    assert assert_books_balance(evening.data) == 1


def test_a_change_that_keeps_someone_from_playing_waits_half_a_minute_at_most():
    evening = ann_and_bo("phone Ann leave; join Cy").do("wait 32")
    assert (queue(evening), evening.view.dealing.can_undo) == (["Cy"], True)
    assert players(evening.do("wait 2"))["Cy"] == (1, 1000)


def test_a_guest_who_is_seated_at_the_deal_gets_the_countdown():
    evening = ann_and_bo("phone Ann leave; join Cy").do("wait 9; phone Bo ready; wait 5")
    assert [bool(seat.betting.ready) for seat in evening.view.seats] == [False, True]
    assert evening.do("phone Cy ready").view.round == 2


def test_the_host_can_make_such_a_change_at_once():
    evening = ann_and_bo("host give Ann 500").do("wait 9").ask(Hurry())
    assert (players(evening)["Ann"], evening.view.dealing.can_undo) == ((1, 1490), False)


@pytest.mark.parametrize("second_tap", [150, 350, 450, 650])
def test_a_double_tap_takes_one_card_however_slow_the_disk(monkeypatch, second_tap):
    evening = Evening(cards="2S 9D 3H 8C 4D 5C").do("tap 1 stand; wait 4; down 1 hit; wait 0.1")
    released = evening.time.now

    def tap_at(at):
        for down, late in ((True, 0), (False, 40)):
            evening.app.loop.post(Edge(1, Button.HIT, down, released + at + late))

    with monkeypatch.context() as patch:
        patch.setattr(ModelDisk, "before_write", lambda _: evening.time.skip(400))
        evening.do("up 1 hit; wait 0.01")
    evening.time.skip(max(0, released + second_tap + 40 - evening.time.now))
    tap_at(second_tap)
    assert hand(evening.do("wait 1")) == "2S 3H 4D"
    assert hand(evening.do("tap 1 hit")) == "2S 3H 4D 5C"


def test_a_cancel_that_the_disk_refuses_is_refused():
    evening = Evening(cards="T T T 9").do("tap 1 stand; wait 4")
    evening.give(1, 500).do("fault disk")
    cancel = Cancel(evening.view.changes.waiting[0].number)
    with pytest.raises(DiskError, match="Nothing was changed"):
        evening.ask(cancel)
    assert len(evening.do("mend disk; wait 3").view.changes.waiting) == 1
    assert evening.ask(cancel).do(CUT).view.changes.waiting == ()
    with pytest.raises(InputError, match="no longer waiting"):
        evening.ask(cancel)
