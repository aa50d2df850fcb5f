import json
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.helpers import upcard
from upcard.config.load import parse_config
from upcard.config.mistakes import ConfigError

CLEAN = """# Zoë's table
[table]
seats = 3

[rules]
surrender = "late"

[seat.2]
name = "Zoë"
driver = "sh1106"
"""


def mistakes(text):
    with pytest.raises(ConfigError) as caught:
        parse_config(text)
    return str(caught.value).splitlines()


def test_an_empty_file_is_a_working_table():
    config = parse_config("")
    assert (config.settings.seats, config.wiring.multiplexer) == (4, 0x70)
    assert {n: d.channel for n, d in config.wiring.displays.items()} == {
        1: 0,
        2: 1,
        3: 2,
        4: 3,
        0: 7,
    }
    assert len({pin for _, pin in parse_config("", seats=7).wiring.pins()}) >= 14


def test_every_mistake_is_reported_at_once_with_its_line():
    text = """[table]
    seats = 3
    turn_timout = 5
    decks = 2
    [rules]
    surrender = "lat"
    charlie = 4
    [seat.1]
    hit_pin = 2
    stand_pin = 22
    [seat.2]
    channel = 0
    [seat.9]
    [chps]
    """
    expected = [
        (3, 'Did you mean "turn_timeout"?'),
        (4, "Put it under [rules]"),
        (6, 'Use "none" or "late". Did you mean "late"?'),
        (7, "Use 0, 5, 6 or 7."),
        (9, "GPIO 2 is reserved"),
        (10, "GPIO 22 is already used by seat.2.hit_pin (by default)"),
        (12, "seat 1's display is already at channel 0, address 0x3C"),
        (13, "no such seat"),
        (14, 'Did you mean "chips"?'),
    ]
    for found, (line, says) in zip(mistakes(text), expected, strict=True):
        assert found.startswith(f"table.toml:{line}: ")
        assert says in found


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ('[table]\nseats = "4"', 2, "without quotes"),
        ("[table]\nseats = true", 2, "whole number from 1 to 7"),
        ("[table]\nturn_timeout = nan", 2, "a number from 0"),
        ("[rules]\nsurrender = late", 2, "Text goes in quotes"),
        ("[rules]\nblackjack_pays = 3:2", 2, "Text goes in quotes"),
        ("[rules]\nsurrender = \u201clate\u201d", 2, "curly quotes"),
        ("[rules]\ninsurance = True", 2, "lower case"),
        ("[rules]\npenetration = 0,75", 2, "without commas"),
        ("[rules]\ndecks: 2", 2, "equals sign"),
        ("[rules]\ndecks = 2\n\ndecks = 3", 4, "also on line 2"),
        ("[rules]\n[table]\n[rules]", 3, "also on line 1"),
        ("[chips]\nbets = [\n  10,\n  10,\n]", 2, "twice"),
        ("[chips]\nbets = [5]\nstart = 4", 3, "cannot pay the smallest bet"),
        ("\n\nseat = {1 = {name = '[x', hit_pin = 40}}", 3, "BCM number"),
        ('seat.1.name = """\nA\n"""\n"seat".2.address = 0x78', 4, "answers at 0x3C"),
        ("```toml\n[table]", 1, "from a web page"),
        ("[rules]\ninsurance = true,", 2, "Take out the comma"),
        ("rules.decks = 1\n[rules]\ninsurance = true", 2, "already set"),
        ('[seat.1]\nname = "Bob', 2, "not closed"),
        ("[chips]\nbets = [10, 25\n[rules]", 2, "closing ]"),
        ("rules.decks = 0x" + "F" * 5000, 1, "so long a number"),
        ("seat.1.lamp_pin = 7", 1, "pulled high"),
        ("table = 4", 1, "this is a section"),
        ("[[seat]]", 1, "[seat.1]"),
        ("[displays]\nmultiplexer = false", 2, "only two displays fit"),
        ("table.seats = 2\ndisplays.multiplexer = false\nseat.2.address = 0x3C", 3, "already at"),
        ('seat.1.name = "a\\u001b[2J"', 1, "cannot be shown"),
        ("a = " + "[" * 30_000, 1, "nested more than 8"),
        ("a." * 30_000 + "a = 1", 1, "nested more than 8"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_names_its_cause(text, line, says):
    (found,) = mistakes(text)
    assert found.startswith(f"table.toml:{line}: ")
    assert says in found


def test_a_line_that_will_not_parse_does_not_hide_the_others():
    text = "[rules]\nsurrender = late\ndecks = 9\n[seat 2]\nname = 'b'\n[seat.1]\nhit_pin = 22"
    assert [line.split(":")[1] for line in mistakes(text)] == ["2", "3", "4", "7"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_as_people_save_it(tmp_path, encoding, ending):
    path = tmp_path / "table.toml"
    path.write_bytes(CLEAN.replace('"late"', '" Late"').replace("\n", ending).encode(encoding))
    result = upcard("check", "--config", path, "--json")
    assert json.loads(result.stdout) == parse_config(CLEAN).in_force()


def test_what_check_prints_is_a_config_with_the_same_meaning(tmp_path):
    (tmp_path / "table.toml").write_text(CLEAN, encoding="utf-8")
    printed = upcard("check", "--config", tmp_path / "table.toml").stdout
    again, first = parse_config(printed), parse_config(CLEAN)
    assert (again.settings, again.wiring) == (first.settings, first.wiring)
    assert tomllib.loads(printed)["seat"]["2"]["driver"] == "sh1106"


@pytest.mark.parametrize(
    ("content", "says"),
    [(b"#" * 64_001, "too large"), (b"\x89PNG\0\0", "not a text file"), (b"x = 1", "table.toml:1")],
    ids=["large", "binary", "wrong"],
)
def test_a_bad_file_exits_2(tmp_path, content, says):
    (tmp_path / "table.toml").write_bytes(content)
    result = upcard("check", "--config", tmp_path / "table.toml")
    assert (result.exit_code, says in result.stderr) == (2, True)


PIECES = [*"[]{}=.,\"'#\n 1", "\n[seat.1]\n", "\n[table]\n", "seat", "seats", "rules", "1979-05-27"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_is_a_config_or_a_config_error(text):
    try:
        outcome = parse_config(text).settings.seats
    except ConfigError as error:
        outcome = len(error.mistakes)
    assert outcome >= 1


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ('[chips]\nbets = [10, 25\n[seat.1]\nname = "A"\n[seat.2]\nname = "B"', [2]),
        ('[chips\n[seat.1]\nname = "A"\n[seat.2]\nname = "B"\nhit_pin = 2', [1, 6]),
        ('[seat.1]\nname = """Al"\n[seat.2]\nname = Bo', [2, 4]),
        ("table.seats = 2\n[table]\n[rules]\ndecks = 99", [2, 4]),
        ('[seat.1]\nname = """\n[Al\n"""\nhit_pin = x', [5]),
    ],
)
def test_a_broken_statement_neither_hides_nor_invents_a_mistake(text, lines):
    assert [int(line.split(":")[1]) for line in mistakes(text)] == lines
