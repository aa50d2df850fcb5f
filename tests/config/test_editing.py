"""Changing keys in a file, however it is laid out."""

import random
import tomllib

import pytest

from support.samples import sample
from upcard.config.editing import edited

SECTIONS = ["table", "displays", "dealer", "seat.1", "seat.2", "seat.3"]


def flat(data, path=()):
    if not isinstance(data, dict):
        return {path: data}
    return {p: v for key, one in data.items() for p, v in flat(one, (*path, key)).items()}


def random_file(rng):
    top, headed = [], []
    for section in rng.sample(SECTIONS, rng.randint(0, 6)):
        keys = [f"{key} = 1" for key in rng.sample("abc", rng.randint(1, 3))]
        match rng.choice(["dotted", "inline", "headed"]):
            case "dotted":
                top += [f"{section}.{key}  # why" for key in keys]
            case "inline":
                top.append(f"{section} = {{{', '.join(keys)}}}")
            case _:
                headed += [f"[{section}]", "# a note", *keys, ""]
    if "seat" not in "".join(top + headed) and rng.random() < 0.5:
        top.append("seat = {1 = {a = 1}}")
    rng.shuffle(top)
    return "\n".join(top + headed)


@pytest.mark.parametrize("seed", range(4))
def test_exactly_the_keys_asked_for_change(seed):
    rng = random.Random(seed)
    for _ in range(sample(40, 150)):
        text = random_file(rng)
        paths = [(*rng.choice(SECTIONS).split("."), rng.choice("abcd")) for _ in range(8)]
        changes = {path: rng.choice([2, None]) for path in paths}
        wanted = {p: v for p, v in (flat(tomllib.loads(text)) | changes).items() if v is not None}
        result = edited(text, changes)
        assert flat(tomllib.loads(result)) == wanted, (text, changes)
        assert result.count("# a note") == text.count("# a note")


def test_a_value_that_does_not_change_keeps_its_spelling():
    text = "[rules]\npenetration = 0.50\nside_bets = [\n  '21+3',  # ours\n  'perfect-pairs',\n]\n"
    changes = {("rules", "penetration"): 0.5, ("rules", "side_bets"): ("perfect-pairs", "21+3")}
    assert edited(text, changes) == text


def test_a_new_side_bet_goes_after_those_that_are_written():
    changes = {("rules", "side_bets"): ("perfect-pairs", "21+3")}
    result = edited('[rules]\nside_bets = ["21+3"]\n', changes)
    assert result == '[rules]\nside_bets = ["21+3", "perfect-pairs"]\n'
