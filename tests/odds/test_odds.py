import csv
import json
import math
import random
import subprocess
import sys
from collections import Counter
from functools import cache

import pytest
from click.testing import CliRunner

from support.helpers import CASES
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
from upcard.blackjack.rules import Rules
from upcard.cli import main
from upcard.odds.draws import row_of
from upcard.odds.fresh import FreshShoe, edge_of, house_edge
from upcard.odds.strategy import Strategy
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
    if not isinstance(request, NeedCard):
        return max(walk(then(game, Decision(1, move)), shoe, holes) for move in request.moves)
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


@pytest.fixture
def odds(tmp_path):
    def run(*arguments, rules="", **options):
        (config := tmp_path / "table.toml").write_text(f"[rules]\n{rules}")
        command = ["odds", "--config", str(config), *arguments]
        return CliRunner().invoke(main, command, catch_exceptions=False, **options)

    return run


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
