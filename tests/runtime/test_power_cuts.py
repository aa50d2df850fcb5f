from collections import Counter
from contextlib import closing

import pytest

from support.books import answers_in, assert_books_balance, players_in, rounds_in, rows, saved_state
from support.printed import printed
from support.tables import Evening
from upcard.sim.hardware.faults import POWER
from upcard.storage.store import Store

# Seat 1 insures, splits eights and doubles the first hand. Seat 2 declines and hits.
CARDS = "8S TD AH 8C 2H 5D 3S 9H TC 7C 2D"
MOVES = {
    1: ["tap 1 hit", "hold 1 stand", "hold 1 hit", "tap 1 stand"],
    2: ["tap 2 stand", "tap 2 hit", "tap 2 stand"],
}


class PowerCut(BaseException):
    pass


def play_out(evening):
    """Two guests who go only by what the table shows, as they would after a cut."""
    while not (evening.view.phase == "betting" and evening.view.round):
        if evening.view.phase == "betting":
            evening.do("tap 1 stand; tap 2 stand")
        elif evening.view.phase == "playing":
            seat = next(one.seat for one in evening.view.seats if one.prompt.in_round)
            made = answers_in(evening.saved).count(f"{seat}:")
            evening.do(f"wait 0.3; {MOVES[seat][made]}")
        evening.do("wait 0.2")


def ending(evening):
    records = [record | {"time": ""} for record in rounds_in(evening.data)]
    ledger = rows(evening.data, "SELECT seat, amount, reason FROM ledger")
    return evening.view, records, ledger, evening.saved["flow"]["cards"]


@pytest.mark.no_pixels
@pytest.mark.parametrize("landed", [False, True], ids=["before the save", "after the save"])
def test_a_cut_at_every_save_point_ends_the_same(monkeypatch, landed):
    save, saves, cut_at = Store.save, [], None

    def risky_save(store, state, *rest):
        saves.append(state)
        if len(saves) != cut_at or landed:
            save(store, state, *rest)
        if len(saves) == cut_at:
            raise PowerCut

    monkeypatch.setattr(Store, "save", risky_save)
    uncut = Evening(cards=CARDS, seats=2)
    play_out(uncut)
    expected, save_points = ending(uncut), len(saves)
    assert [seat["moves"] for seat in expected[1][0]["seats"]] == ["IPDS", "NHS"]
    assert save_points > 15

    for cut_at in range(2, save_points + 1):  # the first is the table opening
        saves.clear()
        evening = Evening(cards=CARDS, seats=2)
        with pytest.raises(PowerCut):
            play_out(evening)
        evening.set_fault(POWER, True)
        play_out(evening.do("up 1 both; up 2 both; mend power"))
        view, *stored = ending(evening)
        assert printed(view) == printed(expected[0]), f"cut at save {cut_at}"
        assert stored == list(expected[1:]), f"cut at save {cut_at}"


def test_no_display_shows_a_card_before_it_is_saved(monkeypatch):
    evening, save, shown = Evening(cards="2 T 3 7 9"), Store.save, []
    evening.do("tap 1 stand; wait 3")

    def watched_save(store, state, *rest):
        shown.append(len(evening.app.displays.scene.screen(1).body.cards))
        save(store, state, *rest)

    monkeypatch.setattr(Store, "save", watched_save)
    assert (len(evening.do("tap 1 hit").view.seats[0].hands[0].cards), shown) == (3, [2])


def interrupted(data, cards="T 9 6 6 9 A 4", **table):
    with closing(Evening(cards=cards, seats=2, data=data, **table)) as evening:
        return evening.do("tap 1 stand; tap 2 stand; wait 4").view


def test_a_round_ends_under_its_own_rules_and_the_next_under_the_new(tmp_path):
    before = interrupted(tmp_path)
    evening = Evening(
        "rules = {decks = 1, dealer_hits_soft_17 = true}", seats=3, seed=9, data=tmp_path
    )
    seats, then = (
        [one._replace(question=0) for one in view.seats] for view in (evening.view, before)
    )
    assert (seats[:2], evening.view.shoe.cards_left) == (then, before.shoe.cards_left)
    view = evening.do("wait 1; tap 1 stand; wait 1; tap 2 stand; wait 6").view
    assert (view.felt.dealer.total, view.shoe.shuffled, view.shoe.cards_left) == (17, True, 51)
    assert [seat.chips for seat in view.seats] == [99000, 101000, 100000]


def test_a_round_that_lost_a_seat_is_void_and_that_seat_keeps_its_chips(tmp_path):
    with closing(Evening(cards="9 A T 9 K 9", seats=2, data=tmp_path)) as evening:
        evening.do("tap 1 stand; tap 2 stand; wait 4; tap 1 stand; wait 6")
    interrupted(tmp_path)
    with closing(Evening(seats=1, data=tmp_path)) as evening:
        assert all("void: bets returned" in evening.text(display) for display in (0, 1))
        assert "void" in evening.do("wait 5").text(1)
    assert [seat.chips for seat in Evening(seats=2, data=tmp_path).view.seats] == [99000, 101500]
    assert_books_balance(tmp_path)


def test_a_resumed_round_waits_long_for_its_players(tmp_path):
    interrupted(tmp_path)
    evening = Evening(seats=2, data=tmp_path)
    assert evening.do("wait 300").view.felt.turn == 1
    assert evening.do("tap 2 hit; wait 59").view.felt.turn == 1
    assert evening.do("wait 2").view.felt.turn == 2


def test_the_shoe_bets_and_slow_buttons_last_but_ready_does_not():
    evening = Evening(seats=2).do("menu 1 slower-buttons; tap 1 hit; tap 1 stand")
    shoe = evening.saved["flow"]["cards"]["piles"]
    seat = evening.do("fault power; mend power").view.seats[0]
    assert (seat.betting.bet, seat.buttons.slow, seat.betting.ready) == (2500, True, False)
    assert evening.saved["flow"]["cards"]["piles"] == shoe
    assert Counter(f"{shoe['deck']} {shoe['discards']}".split()).total() == 312


def test_an_idle_table_writes_nothing():
    evening = Evening(cards="A T K 7").do("tap 1 stand; wait 9")

    def files():
        return {p: (p.stat().st_mtime_ns, p.read_bytes()) for p in evening.data.rglob("*.db*")}

    before = files()
    evening.do("wait 700")
    assert files() == before
    assert next(players_in(saved_state(evening.data))).chips == 101500
