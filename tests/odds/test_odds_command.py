"""`upcard odds`."""

import json
import subprocess
import sys

import pytest

from odds.situations import cases
from upcard.blackjack.rules import Rules
from upcard.odds.fresh import house_edge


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
