"""Side bets and the European rules, through hand records. Bets are 10 and side bets 1."""

import json

import pytest

from support.records import record_of
from upcard.blackjack.record import read_record
from upcard.blackjack.replay import play, replay_line
from upcard.blackjack.rules import Rules
from upcard.errors import InputError

ALL = ["perfect-pairs", "21+3", "lucky-ladies"]
EARLY = {"hole_card": "none", "surrender": "early"}
ORIGINAL = {"hole_card": "none", "original_bets_only": True}


def record(rules, cards, moves, *bets, **seat):
    aside = {"side_bets": dict.fromkeys(bets, 1)} if bets else {}
    seats = [{"seat": 1, "bet": 10, "moves": moves} | aside | seat]
    return {"rules": {"side_bets": ALL} | rules, "cards": cards, "seats": seats}


def replayed(*arguments, **seat):
    return replay_line(json.dumps(record(*arguments, **seat)))


def net_and_cards(*arguments, **seat):
    result = replayed(*arguments, **seat)
    assert "error" not in result
    return result["seats"][0]["net"], result["cards_used"]


@pytest.mark.parametrize(
    ("bet", "hand", "dealer", "pays"),
    [
        ("perfect-pairs", "8S 8S", "5D", 25),
        ("perfect-pairs", "8S 8C", "5D", 12),
        ("perfect-pairs", "8H 8D", "5D", 12),
        ("perfect-pairs", "8S 8H", "5D", 6),
        ("perfect-pairs", "KS QS", "KS", -1),
        ("21+3", "7H 7H", "7H", 100),
        ("21+3", "9H 7H", "8H", 40),
        ("21+3", "7H 7H", "7S", 30),
        ("21+3", "9H JS", "TH", 10),
        ("21+3", "AH 3S", "2H", 10),
        ("21+3", "QH KS", "AH", 10),
        ("21+3", "KH 2S", "AH", -1),
        ("21+3", "KH 2H", "AH", 5),
        ("21+3", "7H 7H", "2H", 5),
        ("21+3", "7H 7H", "8S", -1),
        ("lucky-ladies", "QH QH", "AS KS", 1000),
        ("lucky-ladies", "QH QH", "KS AS", 1000),
        ("lucky-ladies", "QH QH", "AS 9S", 125),
        ("lucky-ladies", "QD QD", "AS KS", 19),
        ("lucky-ladies", "QH KH", "5D", 9),
        ("lucky-ladies", "AH 9H", "5D", 9),
        ("lucky-ladies", "QH QD", "5D", 4),
        ("lucky-ladies", "9S AH", "5D", 4),
        ("lucky-ladies", "TH 9H", "AH", -1),
        ("lucky-ladies", "9H 9H", "2H", -1),
    ],
)
def test_only_the_best_line_pays(bet, hand, dealer, pays):
    (first, second), (up, *rest) = hand.split(), dealer.split()
    cards = " ".join([first, up, second, *rest])
    assert net_and_cards(EARLY | {"insurance": False}, cards, "R", bet)[0] == pays - 5


@pytest.mark.parametrize(
    ("cards", "moves", "bets", "net"),
    [
        ("8S 7D 8S TD TC TH", "PSS", ["perfect-pairs"], 20 + 25),  # the pair as dealt
        ("KS 7D QH TD KS QH", "PSS", ["perfect-pairs", "lucky-ladies"], 20 - 1 + 4),
        ("QH AH QH KS", "I", ALL, -10 + 10 + 25 + 5 + 1000),  # the peek ends it
        ("5S 7D 5H TD TC", "D", ALL, 20 + 6 - 1 - 1),
    ],
)
def test_net_includes_side_bets_whatever_the_hand_does(cards, moves, bets, net):
    assert net_and_cards({}, cards, moves, *bets)[0] == net
    written = record_of(play(read_record(record({}, cards, moves, *bets)))[0])
    assert written["seats"][0]["side_bets"] == dict.fromkeys(bets, 1)
    assert replay_line(json.dumps(written)) == written


def test_side_bets_are_staked_before_a_double_or_insurance():
    double = ({}, "6S 7D 5H TD TC", "D", "21+3")
    assert net_and_cards(*double, chips=21)[0] == 20 + 10
    assert "without the chips" in replayed(*double, chips=20)["error"]
    assert "bets 11 but has 10" in replayed(*double, chips=10)["error"]
    assert net_and_cards({}, "9S AD 5H TD", "I", "21+3", chips=16)[0] == -1
    assert net_and_cards({}, "9S AD 5H TD", "", "21+3", chips=15)[0] == -11


def test_a_pay_table_can_be_replaced():
    rules = EARLY | {"pays": {"21+3": [9, 8, 7, 6, 0]}}
    assert net_and_cards(rules, "7H 7S 7H", "R", "21+3", "perfect-pairs")[0] == -5 + 7 + 25
    assert net_and_cards(rules, "7H 2H 7H", "R", "21+3")[0] == -5


@pytest.mark.parametrize(
    ("rules", "cards", "aside", "says"),
    [
        ({}, "T 7D TH TD", {"21+3": 1}, "needs its suit"),
        ({}, "TS 7D TH T", {"21+3": 1}, "needs its suit"),
        ({"side_bets": []}, "TS 7D TH TD", {"21+3": 1}, "not on offer"),
        ({}, "TS 7D TH TD", {"21+3": 0.5}, "whole number"),
        ({}, "TS 7D TH TD", {"lucky-lady": 1}, "lucky-ladies"),
        ({}, "TS 7D TH TD", ["21+3"], "an object"),
    ],
)
def test_a_wrong_side_bet_is_refused(rules, cards, aside, says):
    assert says in replayed(rules, cards, "S", side_bets=aside)["error"]


def test_suits_are_optional_with_no_side_bet_out_and_the_coachs_notes_pass_through():
    mistake = {"cards": "T 9", "up": "7", "played": "hit", "best": "stand", "cost": 13.3}
    notes = {"decisions": 1, "mistakes": [mistake]}
    seat = replayed({}, "T 7 9 T 5", "H", **notes)["seats"][0]
    assert seat == {"seat": 1, "bet": 10, "moves": "H", "net": -10} | notes


@pytest.mark.parametrize(
    ("rules", "says"),
    [
        ({"surrender": "early"}, "a peek ends the round"),
        ({"surrender": "early-ten"}, "a peek ends the round"),
        ({"original_bets_only": True}, "with a peek"),
        ({"side_bets": "21+3"}, "Use a list"),
        ({"side_bets": ["21+3", "21+3"]}, "twice"),
        ({"pays": {"21+3": [9, 9]}}, "has 5 lines"),
        ({"pays": {"perfect-pairs": [9, 9, -1]}}, "perfect-pairs"),
        ({"pays": [9]}, "Use lines like"),
    ],
)
def test_rules_that_cannot_be_are_refused_with_the_reason(rules, says):
    with pytest.raises(InputError, match=says):
        Rules.read(rules)


def test_early_ten_is_not_offered_against_an_ace():
    rules = EARLY | {"surrender": "early-ten"}
    assert "cannot surrender" in replayed(rules, "T A 6", "NR")["error"]
    assert [net_and_cards(rules, f"T {up} 6", "R") for up in "9T"] == [(-5, 3)] * 2


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "bets", "net", "used"),
    [
        (EARLY, "T T 6 A", "R", [], -5, 3),
        (EARLY, "T A 6 T", "NR", [], -5, 3),
        (EARLY, "T A 6 T", "IR", [], -5 + 10, 4),
        (EARLY | {"surrender": "late"}, "T T 6 A", "R", [], -10, 4),
        (ORIGINAL | {"surrender": "late"}, "T T 6 A", "R", [], -10, 4),
        (ORIGINAL | EARLY, "T T 6 A", "R", [], -5, 3),
        (ORIGINAL, "T T 6 T A", "H", [], -10, 4),
        (ORIGINAL, "T T 2 T A", "D", [], -10, 5),
        (ORIGINAL, "T T 2 T 2 T", "D", [], -20, 5),
        (ORIGINAL, "T 9 2 T A", "D", [], -20, 4),
        (ORIGINAL, "8 T 8 7 T 6 T A", "PHH", [], -10, 8),
        (ORIGINAL, "8 T 8 3 T T A", "PDS", [], -10, 7),
        (ORIGINAL, "A T K A", "", [], 0, 4),
        (ORIGINAL, "6 A 5 T T", "ID", [], -10 + 10, 5),
        (EARLY, "T T 2 T A", "D", [], -20, 4),
        (EARLY, "8 T 8 7 T 6 T A", "PHH", [], -20, 7),
        (EARLY, "QH TS QH 5S AS", "H", ["lucky-ladies"], -10 + 1000, 5),
        (EARLY, "QH TS QH 5S 2S 9S", "H", ["lucky-ladies"], -10 + 125, 5),
        (EARLY, "QH 9S QH 5S AS", "H", ["lucky-ladies"], -10 + 125, 4),
        (EARLY, "QD TS QD 5S AS", "H", ["lucky-ladies"], -10 + 19, 4),
        (EARLY, "QH TS QH 5S AS", "H", ["perfect-pairs"], -10 + 25, 4),
    ],
)
def test_he_takes_a_second_card_only_if_it_can_change_a_stake(rules, cards, moves, bets, net, used):
    assert net_and_cards(rules, cards, moves, *bets) == (net, used)
