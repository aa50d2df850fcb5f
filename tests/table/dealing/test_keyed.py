"""Real cards dealt by a person, and real chips."""

from contextlib import closing

import pytest

from support.books import assert_books_balance, rounds_in, rows
from support.playing import new_player
from support.tables import Evening
from upcard.config.load import parse_config
from upcard.config.mistakes import ConfigError
from upcard.contract.commands import ChangeKind, DeferredCommand

KEYED = 'table.cards = "keyed"'
FELT = 'chips = {mode = "felt", start = 10}'


def keyed(cards, more="", **table):
    keys = "; ".join(f"key {card}" for card in cards.split())
    return Evening(f"{KEYED}\n{more}", **table).do(f"tap 1 stand; {keys}")


def test_the_dealers_display_says_whom_each_card_is_for_and_no_timer_runs():
    evening = keyed("8S")
    assert "Card for the dealer" in evening.do("wait 100").text(0)
    evening.do("key 9; key 8H; hold 1 stand; key 3; tap 1 stand; wait 100")
    assert "Card for seat 1, hand 2" in evening.text(0)
    assert "Turn hole card" in evening.do("key T; tap 1 stand").text(0)
    assert evening.do("key 8").view.seats[0].net == 0
    assert next(rounds_in(evening.data))["cards"] == "8S 9 8H 8 3 T"


def test_the_peek_is_a_question_that_any_seat_can_answer():
    evening = keyed("9 T 9")
    assert "Is it a blackjack?" in evening.text(1)
    assert evening.do("wait 1; tap 1 hit; key A").view.seats[0].net == -1000


def test_a_hole_card_that_contradicts_the_peek_pauses_until_it_is_put_right():
    evening = keyed("9 T 9 no").do("tap 1 stand; key A")
    assert (evening.view.phase, "A does not fit the peek" in evening.text(0)) == ("paused", True)
    assert evening.do("key 7").view.seats[0].net == 1000
    assert keyed("9 T 9 yes 7 undo no").view.phase == "playing"


def test_undo_goes_back_as_far_as_the_last_decision(caplog):
    evening = keyed("2 9 3 undo undo 8 4").do("tap 1 hit; key 5; key undo; key undo; key 6")
    assert [str(card) for card in evening.view.seats[0].hands[0].cards] == ["2", "4", "6"]
    assert (evening.view.dealer.total, "Void the round instead" in caplog.text) == (8, True)


def test_undoing_a_settlement_appends_a_reversal_and_history_has_only_the_right_round():
    evening = keyed("T 9 9").do("tap 1 stand; key A; wait 9; fault power; mend power")
    assert evening.view.seats[0].chips == 99000
    assert evening.do("key undo; key 8; wait 9").view.seats[0].chips == 101000
    assert [record["cards"] for record in rounds_in(evening.data, last=5)] == ["T 9 9 8"]
    moved = rows(evening.data, "SELECT reason, amount FROM ledger")[1:]
    assert moved == [("round", -1000), ("reversal", 1000), ("round", 1000)]
    assert_books_balance(evening.data)


def test_after_a_power_cut_the_table_asks_whether_it_matches():
    evening = keyed("2 9 7H").do("tap 1 hit; key 4D; fault power; mend power; wait 1")
    assert "Last: 4D to seat 1. Table matches?" in evening.text(1)
    assert "hold both: Void round" in evening.do("tap 1 stand; wait 1").text(1)
    assert evening.do("tap 1 hit").view.phase == "playing"


def test_with_no_phone_a_round_can_still_be_voided():
    evening = keyed("2").do("wait 1; hold 1 both; wait 1; tap 1 hit; wait 4")
    assert (evening.view.phase, evening.view.seats[0].chips) == ("betting", 100000)


def test_a_change_of_the_kind_of_cards_voids_the_round_and_asks_for_a_shuffle(tmp_path):
    Evening(cards="9 9 9 9", data=tmp_path).do("tap 1 stand; wait 3").close()
    view = Evening(KEYED, data=tmp_path).view
    assert ("void" in str(view.announcement.message), view.shuffle_asked) == (True, True)


@pytest.mark.parametrize("toml", [KEYED, 'table.cards = "shoe"\nshoe.reader = false'])
def test_keying_with_no_panel_is_a_config_error(toml):
    with pytest.raises(ConfigError, match=r"Add a \[panel\]"):
        parse_config(toml)
    assert parse_config(f"{toml}\n[panel]").has_panel


@pytest.mark.parametrize(
    ("cards", "moves", "says"),
    [
        ("A T K 9", "", "WIN 3:2"),
        ("5 T 6 9 T", "hold 1 hit", "WIN x2"),
        ("T T T 9", "tap 1 stand", "WIN\n"),
        ("5 T 6 9 2", "hold 1 hit", "LOSE x2"),
        ("T T 6 9", "hold 1 both", "LOSE half"),
    ],
)
def test_real_chips_read_as_multiples_and_keep_no_balance(cards, moves, says):
    evening = Evening(f'{FELT}\nrules.surrender = "late"', cards)
    assert "I'M IN" in evening.text(1)
    assert says in evening.do(f"tap 1 stand; wait 3; {moves}; wait 1.5").text(1)
    assert (
        evening.view.as_json()["seats"][0]["chips"],
        rows(evening.data, "SELECT * FROM ledger"),
    ) == (None, [])


def test_balances_wait_while_the_table_plays_with_real_chips(tmp_path):
    for toml in ("", FELT):
        with closing(Evening(toml, "A T K 9", data=tmp_path)) as evening:
            evening.do("tap 1 stand; wait 9")
    assert [seat.chips for seat in Evening(seats=2, data=tmp_path).view.seats] == [101500, 100000]


def test_an_undo_closes_the_menus_of_the_seats_in_the_round():
    evening = keyed("T 9 9").do("tap 1 stand; key 8; wait 4; hold 1 both; key undo")
    assert (evening.view.in_play, evening.view.seats[0].entry) == (True, None)


def test_no_undo_once_the_seat_has_changed_hands():
    evening = keyed("T 9 9").do("tap 1 stand; key T; wait 4")
    assert evening.view.can_undo
    assert not evening.do(f"{new_player(1)}; fault power; mend power").view.can_undo


def test_no_undo_once_the_seats_chips_have_changed():
    evening = keyed("T 9 9").do("tap 1 stand; key T; wait 4")
    assert not evening.ask(DeferredCommand(ChangeKind.CHIPS, 1, amount=100)).view.can_undo
