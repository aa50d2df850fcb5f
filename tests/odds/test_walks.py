"""The odds against a walk of the real round."""

from collections import Counter
from itertools import product

import pytest

from odds.situations import values
from odds.walking import dealt, walk, walked_and_computed
from upcard.blackjack.box import Wager
from upcard.blackjack.money import CHIP
from upcard.blackjack.record import read_cards
from upcard.blackjack.requests import (
    Move,
)
from upcard.blackjack.round import Round
from upcard.blackjack.rules import Rules
from upcard.odds.fresh import edge_of_unseen


@pytest.mark.parametrize("hole_card", ["peek", "none"])
@pytest.mark.parametrize(
    ("hand", "up", "unseen", "more"),
    [
        ("T 6", "T", "A A 2 5 6 9 T T T", {}),
        ("7 4", "A", "A 5 6 6 9 T T T T", {}),
        ("A 6", "A", "A 4 6 6 T T T T T", {"dealer_hits_soft_17": True}),
        ("9 3", "6", "A A 5 8 8 T T T T", {"dealer_hits_soft_17": True}),
        ("3 2 4", "T", "A 2 3 7 7 T T T T", {"charlie": 5}),
        ("A 2 A 3", "A", "4 5 9 9 T T T", {"charlie": 5}),
    ],
)
def test_values_equal_a_walk_of_the_real_round(hand, up, unseen, more, hole_card):
    game = dealt(Rules(surrender="late", hole_card=hole_card, **more), hand, up)
    walked, computed = walked_and_computed(game, unseen, game.request.moves)
    assert len(walked) == (4 if len(values(hand)) == 2 else 2)
    assert computed == pytest.approx(walked, abs=1e-12)


@pytest.mark.parametrize("spare_bets", [1, 2, 3])
def test_a_split_doubles_only_as_often_as_the_seat_can_pay(spare_bets):
    game = dealt(Rules(max_hands=2), "8 8", "7", chips=(1 + spare_bets) * CHIP)
    unseen = "3 " * 9 + "T " * 21
    walked, computed = walked_and_computed(game, unseen, (Move.SPLIT,), spare_bets=spare_bets)
    assert computed == pytest.approx(walked, abs=0.003)  # each spare bet is worth over 0.04


@pytest.mark.parametrize(
    ("surrender", "original_bets_only"),
    [
        ("early", False),
        ("early-ten", False),
        *((surrender, True) for surrender in ("none", "late", "early", "early-ten")),
    ],
)
@pytest.mark.parametrize(
    ("hand", "up", "unseen", "more"),
    [
        ("T 6", "T", "A A 2 5 6 9 T T T", {}),
        ("7 4", "A", "A 5 6 6 9 T T T T", {"dealer_hits_soft_17": True}),
        ("9 3", "6", "A 5 8 8 T T T T", {}),
        ("3 2 4", "T", "A 2 3 7 7 T T T T", {"charlie": 5}),
    ],
)
def test_european_values_equal_a_walk(hand, up, unseen, more, surrender, original_bets_only):
    rules = Rules(
        hole_card="none", surrender=surrender, original_bets_only=original_bets_only, **more
    )
    game = dealt(rules, hand, up)
    walked, computed = walked_and_computed(game, unseen, game.request.moves)
    offered = (
        len(values(hand)) == 2 and surrender != "none" and (surrender, up) != ("early-ten", "A")
    )
    assert (Move.SURRENDER in walked) == offered
    assert computed == pytest.approx(walked, abs=1e-12)


@pytest.mark.parametrize("original_bets_only", [False, True])
@pytest.mark.parametrize(
    ("hand", "up", "unseen", "within"),
    [
        ("A A", "T", "A A 7 9 9 T T T", 1e-12),  # split aces have no choices to simplify
        ("A A", "A", "6 8 9 9 T T T", 1e-12),
        ("9 9", "T", "A " * 6 + "T " * 24, 0.003),
        ("8 8", "A", "3 " * 9 + "T " * 21, 0.003),
    ],
)
def test_a_split_with_no_hole_card_equals_a_walk(hand, up, unseen, within, original_bets_only):
    rules = Rules(hole_card="none", max_hands=2, original_bets_only=original_bets_only)
    walked, computed = walked_and_computed(dealt(rules, hand, up), unseen, (Move.SPLIT,))
    assert computed == pytest.approx(walked, abs=within)


@pytest.mark.parametrize(
    "more",
    [
        {"surrender": "late"},
        {"hole_card": "none", "surrender": "early", "insurance": False},
        {"hole_card": "none", "surrender": "early-ten"},
        {"hole_card": "none", "surrender": "early-ten", "original_bets_only": True},
    ],
)
def test_the_edge_of_a_tiny_shoe_equals_a_walk_of_every_deal(more):
    rules, shoe = Rules(max_hands=1, **more), Counter(read_cards("A 6 6 9 T T T T T T"))
    gain = 0
    for deal in product(shoe, repeat=3):
        game, left, chance = Round(rules, [Wager(1, CHIP)]), shoe.copy(), 1
        for card in deal:
            chance *= left[card] / left.total()
            left -= Counter([card])
            game.answer(card)
        if chance:
            gain += walk(game, left, {None: chance})
    assert edge_of_unseen(rules, (1, 0, 0, 0, 0, 2, 0, 0, 1, 6)) == pytest.approx(-100 * gain)
