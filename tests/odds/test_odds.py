import csv
import json
import math
import random
import subprocess
import sys
from collections import Counter
from dataclasses import astuple, dataclass
from functools import cache
from itertools import product

import pytest

from support.helpers import CASES
from upcard.blackjack.allowed import OneOf
from upcard.blackjack.box import Wager
from upcard.blackjack.money import CHIP
from upcard.blackjack.record import read_cards
from upcard.blackjack.requests import (
    Decision,
    Move,
    NeedCard,
    NeedFaceDown,
    NeedHoleCard,
    NeedInsurance,
    NeedPeek,
    Situation,
)
from upcard.blackjack.round import Round, makes_blackjack
from upcard.blackjack.rules import ALLOWED, Rules
from upcard.errors import UpcardError
from upcard.odds.draws import row_of
from upcard.odds.fresh import FreshShoe, edge_of, edge_of_unseen, house_edge
from upcard.odds.modelled import check_modelled
from upcard.odds.strategy import Strategy, printed_chart
from upcard.odds.values import move_values

PLAYS = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SURRENDER, Move.SPLIT)
INSURANCE = (Move.INSURE, Move.DECLINE)


def cases(name):
    with (CASES / name).open() as file:
        return list(csv.DictReader(file))


def rules_of(case):
    keys = case.keys() & Rules().written_out().keys()
    typed = {k for k in keys if case[k].isdigit() or case[k] in ("true", "false")}
    return Rules(**{k: json.loads(case[k]) if k in typed else case[k] for k in keys})


def values(text):
    return tuple(card.value for card in read_cards(text))


def off_the_top(rules, cards, up, moves, **more):
    seen = Counter((*cards, up))
    unseen = tuple(rules.decks * (16 if v == 10 else 4) - seen[v] for v in range(1, 11))
    return Situation(rules, cards, up, unseen, moves, **more)


@cache
def fresh_shoe(rules):
    return FreshShoe(rules)


def hand_cases():
    for row in cases("hand-values.csv"):
        rules = rules_of({key: row[key] for key in ("decks", "dealer_hits_soft_17")})
        expected = {
            move: pytest.approx(float(row[move.word]), abs=0.003 if move is Move.SPLIT else 1e-6)
            for move in PLAYS
            if row.get(move.word)
        }
        yield rules, values(row["hand"]), *values(row["up"]), expected


def test_every_hand_from_a_fresh_shoe_matches_an_exact_analyzer():
    rows = list(hand_cases())
    assert len(rows) == 1080
    for rules, cards, up, expected in rows:
        fresh, row = fresh_shoe(rules), row_of(cards)
        gains = {move: gain[row] for move, gain in fresh.outlook.gains.items()}
        if Move.SPLIT in expected:
            gains[Move.SPLIT] = fresh.splits[cards[0]].gain(fresh.splits[cards[0]].most_resplits(1))
        found = {move: (gains[move] / fresh.outlook.played[row])[up - 1] for move in expected}
        assert found == expected, (rules.decks, cards, up)


def test_hints_match_an_exact_analyzer():
    """Every eleventh row. benchmarks/odds_speed.py asks for them all."""
    for rules, cards, up, expected in list(hand_cases())[::11]:
        found = move_values(off_the_top(rules, cards, up, tuple(expected)))
        assert found == expected, (rules.decks, cards, up)


@pytest.mark.parametrize("row", cases("house-edge.csv"), ids=lambda row: row["edge_percent"])
def test_house_edge_matches_the_published_one(row):
    assert house_edge(rules_of(row)) == pytest.approx(float(row["edge_percent"]), abs=0.01)


@pytest.mark.parametrize(("cards", "effect"), [(5, 1.46), (6, 0.16)])
def test_the_effect_of_a_charlie_that_leaves_split_hands_out(cards, effect):
    """The published rule does not apply after a split. Upcard's does."""
    fresh = FreshShoe(Rules(decks=8, charlie=cards, max_hands=1))
    fresh.splits = fresh_shoe(Rules(decks=8)).splits
    assert edge_of(fresh_shoe(Rules(decks=8))) - edge_of(fresh) == pytest.approx(effect, abs=0.05)


def test_a_split_hand_can_become_a_charlie():
    without, charlie = (
        move_values(off_the_top(Rules(charlie=n), (3, 3), 10, (Move.SPLIT,))) for n in (0, 5)
    )
    assert charlie[Move.SPLIT] > without[Move.SPLIT] + 0.05


def test_the_effect_of_hitting_split_aces():
    effect = edge_of(fresh_shoe(Rules(decks=8))) - house_edge(Rules(decks=8, hit_split_aces=True))
    assert effect == pytest.approx(0.19, abs=0.05)


def then(game, answer):
    branch = game.rewound(len(game.answers))
    branch.answer(answer)
    return branch


def walk(game, shoe, holes):
    """The gain of the best play from here, times the chance of getting here.

    `holes` splits that chance by the card that lies face down, which `shoe` still counts.
    """
    request = game.request
    if not holes:
        return 0
    if request is None:
        return sum(holes.values()) * game.net(1) / CHIP
    if isinstance(request, NeedHoleCard):
        return sum(walk(then(game, h), shoe - Counter([h]), {None: p}) for h, p in holes.items())
    if isinstance(request, NeedFaceDown):
        holes = {h: holes[None] * count / shoe.total() for h, count in shoe.items()}
        return walk(then(game, None), shoe, holes)
    if isinstance(request, NeedPeek):
        has = {h: p for h, p in holes.items() if makes_blackjack(game.up, h)}
        lacks = {h: p for h, p in holes.items() if h not in has}
        return walk(then(game, True), shoe, has) + walk(then(game, False), shoe, lacks)
    if not isinstance(request, NeedCard):
        moves = INSURANCE if isinstance(request, NeedInsurance) else request.moves
        return max(walk(then(game, Decision(1, move)), shoe, holes) for move in moves)
    left = shoe.total() - game.hole_down
    assert left, "The shoe is too small for this hand."
    gain = 0
    for card, count in shoe.items():
        chances = {h: p * (count - (h == card)) / left for h, p in holes.items()}
        possible = {h: p for h, p in chances.items() if p}
        gain += walk(then(game, card), shoe - Counter([card]), possible)
    return gain


def dealt(rules, hand, up, chips=None):
    """A round at the decision of `hand`, with no insurance taken and no dealer blackjack seen."""
    first, second, *hits = read_cards(hand)
    game = Round(rules, [Wager(1, CHIP, chips)])
    for card in (first, *read_cards(up), second):
        game.answer(card)
    answers = {NeedFaceDown: None, NeedInsurance: Decision(1, Move.DECLINE), NeedPeek: False}
    while type(game.request) in answers:
        game.answer(answers[type(game.request)])
    for card in hits:
        game.answer(Decision(1, Move.HIT))
        game.answer(card)
    return game


def walked_and_computed(game, unseen, moves, **more):
    shoe, holes = Counter(read_cards(unseen)), {None: 1}
    up, counts = game.dealer[0], Counter(values(unseen))
    if game.hole_down:
        possible = Counter({h: n for h, n in shoe.items() if not makes_blackjack(up, h)})
        holes = {h: n / possible.total() for h, n in possible.items()}
    cards = tuple(card.value for card in game.boxes[1].hands[0])
    left = tuple(counts[value] for value in range(1, 11))
    return (
        {move: walk(then(game, Decision(1, move)), shoe, holes) for move in moves},
        move_values(Situation(game.rules, cards, up.value, left, moves, **more)),
    )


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


def test_resplits_stop_at_the_hands_and_chips_a_seat_may_have():
    def split(rules, **more):
        return move_values(off_the_top(rules, (8, 8), 6, (Move.SPLIT,), **more))[Move.SPLIT]

    once = split(Rules(max_hands=2))
    assert split(Rules(), from_split=True, hands=3) == pytest.approx(once)
    assert split(Rules()) > split(Rules(), from_split=True, hands=2) > once
    plain = split(Rules(max_hands=2, double_after_split=False))
    assert split(Rules(), spare_bets=1) == pytest.approx(plain)


@pytest.mark.parametrize(("tens", "gain"), [(0, -0.5), (10, 0), (20, 0.5)])
def test_insurance_breaks_even_when_a_third_of_the_cards_are_tens(tens, gain):
    unseen = (0, 30 - tens, 0, 0, 0, 0, 0, 0, 0, tens)
    found = move_values(Situation(Rules(), (1, 10), 1, unseen, INSURANCE))
    assert found == pytest.approx({Move.INSURE: gain, Move.DECLINE: 0})


@pytest.mark.filterwarnings("error")
def test_any_unseen_cards_give_finite_values():
    rng = random.Random(1)
    for size in [0, 1, 2, 3, 5, 26] * 5:
        kinds = rng.sample(range(10), rng.randint(1, 3))
        left = Counter(rng.choices(kinds, k=size))
        rules = Rules(hole_card=rng.choice(["peek", "none"]), resplit_aces=True)
        cards, up = (rng.randint(1, 10),) * 2, rng.choice([1, 6, 10])
        for moves in (PLAYS, INSURANCE):
            found = move_values(
                Situation(rules, cards, up, tuple(left[i] for i in range(10)), moves)
            )
            assert all(map(math.isfinite, found.values()))


def test_the_strategy_makes_the_move_with_the_highest_value():
    rules, rng = Rules(decks=1, surrender="late", max_hands=2, charlie=5), random.Random(2)
    strategy, made = Strategy(rules), set()
    hands = [tuple(rng.choices(range(1, 11), k=rng.choice([2, 2, 3]))) for _ in range(60)]
    for cards, up in [((10, 6), 10), ((8, 8), 6), *((hand, rng.randint(1, 10)) for hand in hands)]:
        if sum(cards) > 20:
            continue
        moves = PLAYS[: 2 if len(cards) > 2 else 4 + (cards[0] == cards[1])]
        found = move_values(off_the_top(rules, cards, up, moves))
        made.add(best := strategy.best(cards, up, moves, False))
        assert best is max(found, key=found.get), (cards, up)
    assert made == set(PLAYS)
    assert strategy.best((1, 1), 6, (Move.STAND, Move.SPLIT), True) is Move.SPLIT
    assert strategy.best((1, 10), 1, INSURANCE, False) is Move.DECLINE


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


def test_split_hands_share_the_one_bet_that_a_blackjack_takes():
    rules, unseen = Rules(hole_card="none", original_bets_only=True), (0,) * 9 + (30,)
    hand = Situation(rules, (8, 3), 1, unseen, PLAYS[:3], from_split=True, hands=2)
    assert move_values(hand) == pytest.approx(dict.fromkeys(PLAYS[:3], -0.5))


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


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "unseen", [(26,) + (0,) * 9, (0, 25) + (0,) * 7 + (1,), (1,) * 9 + (17,), (2,) * 9 + (8,)]
)
def test_any_26_cards_have_an_edge(unseen):
    rules = Rules(hole_card="none", surrender="early-ten", resplit_aces=True)
    assert -250 < edge_of_unseen(rules, unseen) < 100


@pytest.mark.parametrize(("surrender", "effect"), [("early", 0.63), ("early-ten", 0.24)])
def test_the_published_effects_of_early_surrender(surrender, effect):
    rules = Rules(hole_card="none", original_bets_only=True, surrender=surrender)
    assert house_edge(Rules()) - house_edge(rules) == pytest.approx(effect, abs=0.01)


def test_original_bets_only_has_the_edge_and_chart_of_the_peek_game():
    rules = Rules(hole_card="none", original_bets_only=True)
    assert house_edge(rules) == pytest.approx(house_edge(Rules()), abs=1e-12)
    assert printed_chart(rules) == printed_chart(Rules())


@pytest.mark.parametrize(("surrender", "under_an_ace"), [("early", "R"), ("early-ten", "H")])
def test_early_surrender_is_in_the_chart_and_the_strategy(surrender, under_an_ace):
    rules = Rules(hole_card="none", surrender=surrender)
    chart, strategy = printed_chart(rules), Strategy(rules)
    for cards, up, letter in [((10, 4), 10, "R"), ((10, 2), 10, "H"), ((4, 2), 1, under_an_ace)]:
        moves = dealt(rules, " ".join(map(str, cards)), {1: "A", 10: "T"}[up]).request.moves
        assert chart["hard", sum(cards), up][0] is strategy.best(cards, up, moves) is Move(letter)


def test_the_printed_chart_has_every_cell():
    chart = printed_chart(Rules())
    numbers = {"hard": range(4, 21), "soft": range(12, 21), "pair": range(1, 11)}
    assert set(chart) == {(k, n, up) for k in numbers for n in numbers[k] for up in range(1, 11)}
    for cell, moves in chart.items():
        assert {Move.HIT, Move.STAND} <= set(moves)
        assert (Move.SPLIT in moves) == (cell.kind == "pair")
    known = {("hard", 16, 10): "HS", ("soft", 18, 4): "DS", ("pair", 8, 10): "PH"}
    assert {cell: "".join(move.value for move in chart[cell][:2]) for cell in known} == known


def test_every_rule_and_value_of_today_is_modelled():
    for key, allowed in ALLOWED.items():
        for value in astuple(allowed)[0] if isinstance(allowed, OneOf) and key != "preset" else ():
            check_modelled(Rules(**{"hole_card": "none", key: value}))


def test_the_odds_refuse_a_rule_or_value_that_they_do_not_model():
    @dataclass(frozen=True)
    class Later(Rules):
        push_on_22: bool = True

    rescue = Rules()
    object.__setattr__(rescue, "surrender", "after-doubling")
    for rules, named in [(Later(), "push_on_22"), (rescue, "surrender = 'after-doubling'")]:
        hand = off_the_top(rules, (10, 6), 10, PLAYS[:2])
        for ask, about in [(house_edge, rules), (Strategy, rules), (move_values, hand)]:
            with pytest.raises(UpcardError, match=f"do not model the rule {named}"):
                ask(about)


def test_the_command_weighs_the_legal_moves_of_a_hand(odds):
    answer = json.loads(odds("--hand", "KS 6", "--up", "10", "--json").stdout)
    case = next(
        row for row in cases("hand-values.csv")[540:] if (row["hand"], row["up"]) == ("T 6", "T")
    )
    expected = {word: float(case[word]) for word in ("stand", "hit", "double")}
    assert answer == {"values": pytest.approx(expected, abs=1e-6), "best": "hit"}
    text = odds("--hand", "T 6", "--up", "T", rules='surrender = "late"').stdout
    assert text.splitlines()[1].split() == ["surrender", "-0.5000", "best"]


def test_the_chart_follows_the_rules_and_is_coloured_only_on_a_terminal(odds):
    text = odds().stdout
    lines = [" ".join(line.split()) for line in text.splitlines()]
    assert {
        "11 D D D D D D D D D .",
        "A 7 S Ds Ds Ds Ds S S . . .",
        "9 9 P P P P P S P P S S",
    } <= set(lines)
    assert "\x1b" not in text
    assert "\x1b" in odds(rules='preset = "simple"', color=True).stdout
    simple = json.loads(odds("--json", rules='preset = "simple"').stdout)
    assert simple["chart"]["hard"]["11"]["6"] == "hit"
    assert simple["edge_percent"] == house_edge(Rules.read({"preset": "simple"}))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--hand", "T 6"], "--hand needs --up"),
        (["--up", "T"], "--up needs --hand"),
        (["--hand", "T", "--up", "5"], "two cards or more"),
        (["--hand", "T 6", "--up", "5 5"], "not one card"),
        (["--hand", "T X", "--up", "5"], '"X" is not a card'),
        (["--hand", "T 6 9", "--up", "5"], "bust with 25"),
        (["--hand", "A K", "--up", "5"], "stands by itself"),
        (["--hand", "2 2 3 3 4", "--up", "5"], "Charlie"),
        (["--hand", "2 2 2 2", "--up", "2"], '5 of "2"'),
        (["--hand", "9S 2", "--up", "9s"], '2 of "9S"'),
    ],
)
def test_the_command_says_what_is_wrong_with_a_hand(odds, arguments, cause):
    result = odds(*arguments, rules="decks = 1\ncharlie = 5")
    assert result.exit_code == 2
    assert cause in result.stderr


def test_the_command_loads_numpy_only_when_it_runs():
    code = "import sys, upcard.cli.odds; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
