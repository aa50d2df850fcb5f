"""Real cards dealt by a person."""

import shutil

import pytest

from support.books import assert_books_balance, rounds_in, rows
from support.helpers import ROOT
from support.playing import new_player
from support.tables import Evening, drawn
from upcard.config.load import parse_config
from upcard.config.mistakes import ConfigError
from upcard.contract.commands import Hurry, SetPaused
from upcard.web.panel.dealing import dealing

pytestmark = pytest.mark.no_pixels

KEYED = 'table.cards = "keyed"'
ONE_DECK = "rules.decks = 1"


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
    assert (evening.view.felt.dealer.total, "Void the round instead" in caplog.text) == (8, True)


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
    assert "Last: 4♦ to seat 1. Table matches?" in evening.text(1)
    assert "hold both: Void round" in evening.do("tap 1 stand; wait 1").text(1)
    assert evening.do("tap 1 hit").view.phase == "playing"


def test_with_no_phone_a_round_can_still_be_voided():
    evening = keyed("2").do("wait 1; hold 1 both; wait 1; tap 1 hit; wait 4")
    assert (evening.view.phase, evening.view.seats[0].chips) == ("betting", 100000)


def test_a_change_of_the_kind_of_cards_voids_the_round_and_asks_for_a_shuffle(tmp_path):
    Evening(cards="9 9 9 9", data=tmp_path).do("tap 1 stand; wait 3").close()
    view = Evening(KEYED, data=tmp_path).view
    assert ("void" in str(view.announcement.message), view.shoe.shuffle_asked) == (True, True)


@pytest.mark.parametrize("toml", [KEYED, 'table.cards = "shoe"\nshoe.reader = false'])
def test_keying_with_no_panel_is_a_config_error(toml):
    with pytest.raises(ConfigError, match=r"Add a \[panel\]"):
        parse_config(toml)
    assert parse_config(f"{toml}\n[panel]").has_panel


def test_an_undo_closes_the_menus_of_the_seats_in_the_round():
    evening = keyed("T 9 9").do("tap 1 stand; key 8; wait 4; hold 1 both; key undo")
    assert (evening.view.in_play, evening.view.seats[0].menu.entry) == (True, None)


def test_no_undo_once_the_seat_has_changed_hands():
    evening = keyed("T 9 9").do("tap 1 stand; key T; wait 4")
    assert evening.view.dealing.can_undo
    assert not evening.do(f"{new_player(1)}; fault power; mend power").view.dealing.can_undo


def test_no_undo_once_the_seats_chips_have_changed():
    evening = keyed("T 9 9").do("tap 1 stand; key T; wait 4")
    evening.give(1, 100)
    assert not evening.ask(Hurry()).view.dealing.can_undo


def test_an_undo_does_not_count_a_card_that_was_only_asked_for():
    evening = keyed("TS 9D 9H", ONE_DECK).do("tap 1 stand; key 2C; key undo; key KC")
    assert (evening.view.shoe.cards_left, evening.view.dealing.notes) == (47, ())


def test_that_undo_does_not_make_the_coach_forget_the_cards_it_has_seen():
    evening = keyed("T 9 9", ONE_DECK).do("tap 1 stand; key T; wait 4; tap 1 stand; key 5")
    assert sum(evening.do("key undo").saved["flow"]["coach"]["discarded"]) == 4


def test_cards_that_were_keyed_stay_out_after_an_undo_and_are_to_be_discarded():
    evening = keyed("T 9 9", ONE_DECK).do("tap 1 stand; key 2; key 3; key 4; key undo")
    assert "That card is already out" in evening.text(0)
    evening.do("key undo; key undo; key K; wait 9; fault power; mend power")
    assert (evening.view.shoe.cards_left, "Discard 2 extra cards" in evening.text(0)) == (45, True)


def test_undo_goes_back_past_a_computers_decisions_to_a_persons():
    evening = keyed("T T 8 9 2", "table.bots = 1", seats=2).do("tap 1 stand; wait 2; key 8; wait 9")
    assert (evening.view.dealing.card_for.hole, evening.view.dealing.can_undo) == (True, True)
    evening.do("key undo; key 9; wait 2")
    assert (evening.view.seats[1].hands[0].total, evening.view.dealing.can_undo) == (21, True)
    assert not evening.do("key undo").view.dealing.can_undo


def test_undo_after_shuffled_corrects_the_round_and_leaves_the_new_shoe_whole():
    evening = keyed("T 9 9", f"{ONE_DECK}\nrules.penetration = 0").do("tap 1 stand; key A; wait 4")
    view = evening.do("key yes; fault power; mend power; key undo; key 8; wait 4").view
    assert (view.seats[0].chips, view.shoe.cards_left, view.pause) == (101000, 52, None)
    assert (
        evening.do("tap 1 stand; key 5").view.shoe.cards_left == 52 - 3
    )  # burnt, keyed, asked for


def test_under_a_contradiction_undo_takes_back_the_peek_and_the_play_since():
    evening = keyed("5 T 6 no").do("hold 1 hit; key 9; key A; key undo")
    assert "Is it a blackjack?" in evening.text(0)
    assert evening.do("key yes; key A").view.seats[0].net == -1000
    assert "Discard the extra card" in evening.text(0)


def test_the_dealer_is_told_to_burn_once_after_each_shuffle():
    evening = keyed("", "rules.penetration = 0")
    assert "Burn a card first" in evening.do("fault power; mend power; key yes").text(0)
    assert "Burn" not in evening.do("key T; key undo").text(0)
    evening.do("key T; key 9; key 9; tap 1 stand; key T; wait 4; key yes; tap 1 stand")
    assert "Burn a card first" in evening.text(0)


@pytest.mark.parametrize(("cards", "again"), [("AS 9", "A♠"), ("2C 2 2D", "2")])
def test_a_card_that_the_shoe_cannot_hold_is_asked_about(cards, again):
    evening = keyed(cards, ONE_DECK)
    if again == "2":
        evening.do("wait 1; tap 1 hit; key 2; wait 1; tap 1 hit")
    held = len(evening.view.seats[0].hands[0].cards)
    assert f"Every {again} is out already" in evening.do(f"key {again}; key 7").text(0)
    assert len(evening.do("key no").view.seats[0].hands[0].cards) == held
    assert len(evening.do(f"key {again}; key yes").view.seats[0].hands[0].cards) == held + 1


def test_the_cards_of_earlier_rounds_count_until_the_shuffle():
    evening = keyed("TS 9 9", ONE_DECK).do("tap 1 stand; key T; wait 4; fault power; mend power")
    assert "Every 10♠ is out" in evening.do("tap 1 stand; key TS").text(0)


@pytest.mark.parametrize("question", ["", "key no"])
def test_no_card_is_taken_until_the_table_is_said_to_match(question):
    evening = keyed("2").do(f"fault power; mend power; {question}; key 9")
    view = evening.view
    assert (view.phase, view.dealing.awaits_key, view.felt.dealer.cards) == ("paused", False, ())


def test_no_card_is_taken_while_the_operator_has_paused():
    view = keyed("2").ask(SetPaused(True)).do("key 9").view
    assert (view.dealing.awaits_key, view.felt.dealer.cards) == (False, ())


def test_a_seat_says_that_the_round_was_void():
    evening = keyed("2").do("wait 1; hold 1 both; wait 1; tap 1 hit; wait 4")
    assert "Round void" in drawn(evening, 1)


@pytest.mark.parametrize(
    ("cards", "then", "says"),
    [
        ("T 9 9", "", "Hole card, face down"),
        ("5 T 4", "", "Hole card, face down"),
        ("A 9 K", "", "Hole card down first"),
        ("5 9 4", "wait 1; tap 1 hit", "Hole card down first"),
        ("T 9 8 undo 9", "", "Just one hole card"),
        ("5 9 4", "wait 1; tap 1 hit; key 2; wait 1; hold 1 hit", "Card for seat 1\nKey it in"),
        ("8 9 8", "wait 1; hold 1 stand; key 3; wait 1; hold 1 hit", "Seat 1 doubles"),
    ],
)
def test_the_dealer_is_told_of_the_hole_card_until_the_next_key(cards, then, says):
    assert says in drawn(keyed(cards).do(then), 0)


def test_undo_after_shuffled_asks_for_the_card_that_was_dealt():
    evening = keyed("T 9 9", "rules.penetration = 0").do("tap 1 stand; key 5; key 4; wait 4")
    assert "That card is already out" in drawn(evening.do("key yes; key undo"), 0)


def test_undo_says_what_to_do_with_real_chips_and_a_card_in_hand():
    felt = 'chips.mode = "felt"'
    evening = keyed("5 T 6 no", felt).do("hold 1 hit; key 9; key A; key undo")
    assert "Return added bets" in drawn(evening, 0)
    assert "Undo the payout first" in drawn(evening.do("key yes; key A; key undo"), 0)
    assert "Put it back" in dealing(keyed("T 9 undo", felt).view).note
    assert "payout" not in dealing(keyed("T 9 9").do("tap 1 stand; key 8; key undo").view).note


def test_a_card_that_the_first_release_had_asked_for_is_not_said_to_be_out(tmp_path):
    stored = ROOT / "tests/golden/releases/86b0af8/keyed-deal/data"
    data = shutil.copytree(stored, tmp_path / "data")
    evening = Evening(f"{KEYED}\n{ONE_DECK}", seats=2, data=data).do("key yes")
    assert (evening.view.round, evening.view.dealing.notes) == (2, ())
