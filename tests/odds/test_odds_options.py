import json

import pytest

from upcard.cli.odds_cards import read_hand, written

HANDS = {
    "A 7": ["A7", "a,7", "A, 7", "A-7", "A+7", "soft 18", "Soft18"],
    "T 6": ["16", "hard 16", "T6", "10 6", "106", "10,6"],
    "8 8": ["88", "8,8", "pair of 8s", "a pair of eights", "pair 8", "pair of 8's"],
    "6 6": ["pair of sixes"],
    "A A": ["AA", "soft 12", "pair of aces", "pair of As"],
    "T T": ["20", "1010", "pair of 10s"],
    "2 2": ["22", "4"],
    "6 5": ["11"],
    "6 4": ["10"],
    "3 2": ["5"],
    "KS TH 2": ["ks10h2", "K♠ 10♥\ufe0f 2"],
}


@pytest.mark.parametrize(("typed", "cards"), [(t, cards) for cards in HANDS for t in HANDS[cards]])
def test_hands_as_people_type_them(typed, cards):
    assert written(read_hand(typed).cards) == cards


def test_a_total_says_which_cards_it_was_taken_as(odds):
    assert odds("--hand", "soft 18", "--up", "9").stdout.startswith("Taken as A 7.\n")
    answer = json.loads(odds("--hand", "16", "--up", "T", "--json").stdout)
    assert (answer["taken_as"], answer["best"]) == ("T 6", "hit")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--hand", "21", "--up", "5"], "hard 4 to 20"),
        (["--hand", "soft 11", "--up", "5"], "soft 12 to 20"),
        (["--hand", "hard 22", "--up", "5"], "hard 4 to 20"),
        (["--hand", "pair of cats", "--up", "5"], '"cat" is not a card'),
        (["--hand", "55", "--up", "5", "--seen", "5 5"], '5 of "5"'),
        (["--seen", "5 X"], '"X" is not a card'),
        (["--seen", "T" * 17], "17 of the ten-values"),
        (["--seen", "T" * 16 + "2222 3333 444"], "fewer than 26"),
        (["--preset", "reno"], "european"),
        (["--decks", "9"], "1<=x<=8"),
    ],
)
def test_what_is_wrong_is_said(odds, arguments, cause):
    result = odds(*arguments, rules="decks = 1")
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_a_preset_replaces_the_configs_rules_and_decks_go_on_top(odds):
    result = odds("--preset", "simple", "--decks", "2", "--json", rules="charlie = 5")
    rules = json.loads(result.stdout)["rules"]
    assert (rules["double"], rules["decks"], rules["charlie"]) == ("none", 2, 0)


def test_seen_cards_change_a_hand(odds):
    answer = odds("--hand", "16", "--up", "T", "--seen", "5 5 4 4", "--seen", "5 5", "--json")
    assert json.loads(answer.stdout)["best"] == "stand"


def test_seeing_five_decks_of_six_leaves_the_one_deck_game(odds):
    seen = json.loads(odds("--seen", "A23456789TJQK" * 20, "--json").stdout)
    one = json.loads(odds("--decks", "1", "--json").stdout)
    assert (seen["edge_percent"], seen["chart"]) == (one["edge_percent"], one["chart"])


def test_the_chart_of_a_shoe_that_is_rich_in_tens(odds):
    text = odds("--decks", "1", "--seen", "5555 444").stdout
    assert "in the player's favour (45 cards unseen, best play)" in text
    assert "Insure, unless you hold two ten-values." in text  # 15 of 42 pays, and 14 breaks even
    assert "5 5" + " -" * 10 in " ".join(text.split())


def test_each_side_bet_on_offer_has_its_edge(odds):
    result = odds("--json", rules='side_bets = ["21+3"]')
    edges = {"21+3": {"edge_percent": pytest.approx(4.621, abs=5e-4)}}
    assert (json.loads(result.stdout)["side_bets"], result.stderr) == (edges, "")


def test_a_pay_table_that_favours_the_player_is_warned_of(odds):
    result = odds(rules='side_bets = ["perfect-pairs"]\npays.perfect-pairs = [13, 13, 13]')
    assert "Perfect Pairs: -3.537%, in the player's favour" in result.stdout  # 11 in 311
    assert '"perfect-pairs" favours the player' in result.stderr
