"""Side bets at the table. What each line pays is in the engine's tests."""

import csv
import json

import pytest

from support.books import assert_books_balance, history_of, rounds_in
from support.gallery import DEAL, EVERY_SIDE_BET, REAL_CHIPS, SIDE_BETS
from support.printed import printed
from support.tables import Evening, drawn
from upcard.cards import Card
from upcard.config.load import parse_config
from upcard.contract.commands import Keypad, VoidRound
from upcard.contract.records import to_json
from upcard.errors import InputError
from upcard.storage.export import as_csv, as_text
from upcard.web.board.state import board_state
from upcard.web.panel.dealing import dealing

pytestmark = pytest.mark.no_pixels

FLUSH = "9H 2H KH TC 7S"  # 19 in hearts, as the up card is; the dealer draws to 19


def chosen(evening):
    return printed(evening.view)["seats"][0]["next_side_bets"]


@pytest.mark.parametrize(
    ("offered", "steps"),
    [
        (["21+3"], [["21+3"], [], ["21+3"], []]),
        (["21+3", "perfect-pairs"], [["21+3"], ["perfect-pairs"], ["21+3", "perfect-pairs"], []]),
    ],
)
def test_holding_hit_steps_through_each_all_and_none(offered, steps):
    evening = Evening(f"rules.side_bets = {json.dumps(offered)}")
    assert [chosen(evening.do("hold 1 hit")) for _ in steps] == steps
    assert evening.view.seats[0].betting.bet == 1000


def test_a_win_is_shown_at_the_deal_and_paid_with_the_round():
    evening = Evening(f"{SIDE_BETS}\nchips.side_bet = 5", FLUSH).do(
        f"hold 1 hit; hold 1 hit; {DEAL}"
    )
    assert (evening.view.seats[0].chips, "21+3 wins 25!" in drawn(evening, 1)) == (98_500, True)
    shown = board_state(evening.app).seats[0].side_bets
    assert (shown.says, shown.has_won) == ("21+3 +25", True)
    evening.do("fault power; mend power; wait 1; tap 1 stand; wait 9")
    [seat] = next(rounds_in(evening.data))["seats"]
    assert (seat["side_bets"], seat["net"], evening.view.seats[0].chips) == (
        {"21+3": 5},
        25,
        102_500,
    )
    assert (chosen(evening), assert_books_balance(evening.data)) == (["21+3"], 1)


def test_a_void_gives_the_stakes_back():
    evening = Evening(SIDE_BETS, FLUSH).do(EVERY_SIDE_BET + DEAL)
    assert evening.view.seats[0].chips == 96_000
    assert evening.ask(VoidRound(1)).view.seats[0].chips == 100_000


def test_only_those_that_can_be_paid_for_are_placed_and_they_come_before_a_double():
    evening = Evening(f"{SIDE_BETS}\nchips.start = 35", "5H 6S 6D TC").do(EVERY_SIDE_BET + DEAL)
    assert printed(evening.view)["seats"][0]["side_bets"] == {"perfect-pairs": 10, "21+3": 10}
    assert "Need 10 chips" in drawn(evening.do("hold 1 hit"), 1)


def test_keying_needs_suits_only_while_one_is_out():
    toml = f'{SIDE_BETS}\ntable.cards = "keyed"'
    assert Evening(toml).do("tap 1 stand; key 9").view.seats[0].hands[0].total == 9
    evening = Evening(toml).do("hold 1 hit; tap 1 stand")
    with pytest.raises(InputError, match="needs its suit"):
        evening.ask(Keypad(Card("9")))
    assert evening.do("key 9H").view.seats[0].hands[0].total == 9


def test_with_real_chips_the_dealer_is_told_each_payout():
    evening = Evening(f"{SIDE_BETS}\n{REAL_CHIPS}", "KH AH QH 7C").do(EVERY_SIDE_BET + DEAL)
    evening.do("tap 1 hit; wait 1; tap 1 stand; wait 3")
    [told] = dealing(evening.view).payouts
    assert [(one.stack, one.order) for one in told.stacks] == [
        ("bet", "pay 1:1"),
        ("insurance", "take"),
        ("Perfect Pairs", "take"),
        ("21+3", "pay 40:1"),
        ("Lucky Ladies", "pay 9:1"),
    ]
    assert {"  21+3 | pay 40:1", "  Lucky Ladies | pay 9:1"} <= set(drawn(evening, 0).split("\n"))


def test_in_a_tournament_they_are_secret_and_come_from_the_stack():
    toml = f"{SIDE_BETS}\n[tournament]\nchips = 100"
    evening = Evening(toml, "9H TS 2H KH 7D TC 7S", seats=2).do("hold 1 hit; hold 1 hit")
    assert (chosen(evening), "21+3" in to_json(board_state(evening.app))) == (None, False)
    evening.do(f"tap 2 stand; {DEAL}; wait 1; tap 1 stand; wait 1; tap 2 stand; wait 3")
    assert printed(evening.view)["tournament"]["standings"][0]["chips"] == 150


@pytest.mark.parametrize(
    ("toml", "says"),
    [
        ('[rules]\nsurrender = "early"', ':2: rules.surrender: a peek .* hole_card = "none"'),
        ("[rules]\n\noriginal_bets_only = true", ":3: rules.original_bets_only: with a peek"),
        ('[rules.pays]\n"21+3" = [9, 9]', ':1: rules.pays: "21.3" has 5 lines'),
        ('rules.side_bets = ["perfect pair"]', 'Did you mean "perfect-pairs"'),
        ('seat.1.coach = "hints"', 'Did you mean "hint"'),
    ],
)
def test_a_mistake_in_the_config(toml, says):
    with pytest.raises(InputError, match=says):
        parse_config(toml)


def test_original_bets_only_is_paid_and_shown_by_stack():
    toml = f'{REAL_CHIPS}\nrules = {{hole_card = "none", original_bets_only = true}}'
    evening = Evening(toml, "8 T 8 3 9 T A").do(
        f"{DEAL}; hold 1 stand; wait 1; hold 1 hit; wait 2; tap 1 stand; wait 3"
    )
    orders = [one.order for one in dealing(evening.view).payouts[0].stacks]
    assert (evening.view.seats[0].net, orders) == (-100, ["take half", "push"])


@pytest.mark.parametrize("seats", [3, 7])
def test_a_shared_display_shows_a_win_as_it_happens(seats):
    toml = SIDE_BETS + "".join(f"\nseat.{n}.display = false" for n in range(1, seats + 1))
    others = ["4C"] * (seats - 2)
    cards = " ".join(["5C", "7H", *others, "9S", "8D", "7S"])
    evening = Evening(toml, cards, seats=seats).do("hold 2 hit")
    evening.do("; ".join(f"tap {n} stand" for n in range(1, seats + 1)))
    while len(evening.view.seats[1].hands[0].cards) < 2:
        evening.do("wait 0.1")
    assert "Seat 2: PP +60" in drawn(evening, 0)


def test_the_history_lists_them():
    evening = Evening(SIDE_BETS, FLUSH).do(f"hold 1 hit; hold 1 hit; {DEAL}; tap 1 stand; wait 9")
    assert "push on 10; 21+3 for 10; net +50" in "".join(as_text(history_of(evening.data)))
    [row] = csv.DictReader(as_csv(history_of(evening.data)))
    assert (row["net"], row["side_bets"]) == ("50", "21+3 for 10")


def test_a_shared_display_soon_hides_a_tournaments_side_bet():
    toml = f"{SIDE_BETS}\nseat.1.display = false\nseat.2.display = false\n[tournament]\nchips = 100"
    evening = Evening(toml, seats=2).do("hold 1 hit; hold 1 hit")
    assert ("21+3" in drawn(evening, 0), "21+3" in drawn(evening.do("wait 4"), 0)) == (True, False)


def test_a_full_row_still_tells_the_dealer_to_pay_a_side_bet():
    evening = Evening(f"{SIDE_BETS}\n{REAL_CHIPS}", "4C 7S 8S 5D 9S TD", seats=2)
    evening.do(EVERY_SIDE_BET + "hold 2 hit; " * 4 + "tap 1 stand; tap 2 stand; wait 9")
    evening.do("tap 1 stand; wait 2; tap 2 stand; wait 3")
    assert "2: take, pay 21+3 40:1" in drawn(evening, 0)
