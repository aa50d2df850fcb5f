import json
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.helpers import upcard
from support.samples import sample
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
        (6, '"early" or "early-ten". Did you mean "late"?'),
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
        ("[rules]\npenetration = 0,75", 2, "Write penetration = 0.75"),
        ("[rules]\npenetration = .75", 2, "Write penetration = 0.75"),
        ("[rules]\npenetration = 75%", 2, "Write penetration = 0.75"),
        ("[displays]\nbrightness = 75%", 2, "Write brightness = 75"),
        ("[table]\nturn_timeout = 60s", 2, "Write turn_timeout = 60"),
        ("displays.dim_after = 2 min", 1, "Write displays.dim_after = 120"),
        ("[seat.1]\naddress = 3C", 2, "Write address = 0x3C"),
        ("[chips]\nbets = 10, 25", 2, "Write bets = [10, 25]"),
        ("[chips]\nstart = 2,500", 2, "Write start = 2500"),
        ("[shoe]\nport = /dev/ttyACM0", 2, 'Write port = "/dev/ttyACM0"'),
        ("[buzzer]\nsound = off", 2, 'Write sound = "off"'),
        ("[buzzer]\nsound = false", 2, 'Did you mean "off"?'),
        ("[buzzer]\nsound = on", 2, 'Use "off", "some" or "all"'),
        ("[rules]\nsurrender = no", 2, 'Write surrender = "none"'),
        ("[rules]\nblackjack_pays = 6/5", 2, 'Write blackjack_pays = "6:5"'),
        ("[table]\nturn_timeout = off", 2, "Write turn_timeout = 0"),
        ("[displays]\ndark_after = 1h", 2, "Write dark_after = 3600"),
        ("[displays]\ndark_after = 1.200", 2, "could be 1.2 or 1200"),
        ("[chips]\nstart = 10 000", 2, "Write start = 10000"),
        ("[chips]\nbets = [10 25 50]", 2, "Write bets = [10, 25, 50]"),
        ("[chips]\nbets = 10, 2,500", 2, "write 2500"),
        ("[chips]\nbets = [100, 1,500, 2,500]", 2, "write 1500"),
        ("[lamps]\nenabled = off", 2, "Write enabled = false"),
        ("[chips]\nstart = 10.000", 2, "could be 10 or 10000"),
        ("[chips]\nbets = [10, 2.000]", 2, "could be 2 or 2000"),
        ("[chips]\nbets = [10, 2,500]", 2, "write 2500"),
        ("chips = {bets = [\n10, # low\n1,250]}", 1, "write 1250"),
        ("[chips]\nbets = [10,25,2,500]", 2, "write 2500"),
        ("[chips]\nbets = [2,500,5000]", 2, "write 2500"),
        ("[chips]\nbets = [7,500]", 2, "write 7500"),
        ("[chips]\nbets = [100,250,5,500]", 2, "write 5500"),
        ("[chips]\nbets = [100, 1,000]", 2, "write 1000"),
        ('seat.1.name = "\u3164"', 1, "nothing in it that can be seen"),
        ('seat.1.name = "\u200d"', 1, "nothing in it that can be seen"),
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


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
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
    [(b"#" * 64_001, "too large"), (b"GIF89a\0\0", "not a text file"), (b"x = 1", "table.toml:1")],
    ids=["large", "binary", "wrong"],
)
def test_a_bad_file_exits_2(tmp_path, content, says):
    (tmp_path / "table.toml").write_bytes(content)
    result = upcard("check", "--config", tmp_path / "table.toml")
    assert (result.exit_code, says in result.stderr) == (2, True)


PIECES = [*"[]{}=.,\"'#\n 1", "\n[seat.1]\n", "\n[table]\n", "seat", "seats", "rules", "1979-05-27"]


@settings(max_examples=sample(150, 400))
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


@pytest.mark.parametrize(
    "bets", ["10,25,50,100", "10, 25, 50,100", "25,10,100", "5,100,500", "100,200", "2, 500"]
)
def test_commas_that_can_only_part_bets_stay_valid(bets):
    expected = tuple(100 * int(bet) for bet in bets.split(","))
    assert parse_config(f"chips.bets = [{bets}]").settings.bets == expected


def test_another_chip_is_not_taken_for_a_slip():
    assert "Did you mean" not in mistakes('displays.driver = "ssd1322"')[0]
    assert 'Did you mean "ssd1306"' in mistakes('displays.driver = "sdd1306"')[0]


@pytest.mark.parametrize(
    "name", ["\u0639\u0644\u06cc\u200c\u0631\u0636\u0627", "\u05d3\u05df\u200f", "Al \U0001fae9"]
)
def test_joiners_direction_marks_and_new_emoji_are_part_of_a_name(name):
    assert parse_config(f'seat.1.name = "{name}"').settings.names == {1: name}


def test_a_non_breaking_space_before_the_equals_sign_is_named():
    with pytest.raises(ConfigError, match="non-breaking space"):
        parse_config("[table]\nseats\u00a0= 4")
