import csv
import io
import json
from contextlib import closing

import pytest

from support.helpers import scratch, upcard
from support.tables import Evening


@pytest.fixture(scope="module")
def data():
    folder, toml = scratch(), 'seat.1.name = "=1+1, \\"Zoë\\""'
    with closing(Evening(toml, "AS TD KH 7C 8S TH 8H 7D 3C 9D TC", data=folder)) as evening:
        evening.do("tap 1 stand; wait 9; tap 1 stand; wait 3")
        evening.do("hold 1 stand; wait 1; hold 1 hit; wait 2; tap 1 stand; wait 9")
    return folder


def test_text(data):
    assert upcard("history", "--data", data, "--last", 1).stdout.splitlines()[1:] == [
        "  Dealer: TH 7D (17)",
        '  Seat 1 (=1+1, "Zoë"): 8S 3C 9D (20) win on 20; 8H TC (18) win on 10; net +30',
    ]


@pytest.mark.parametrize(("last", "numbers"), [(0, []), (1, [2]), (9, [1, 2])])
def test_json_lines_come_oldest_first_and_replay_unchanged(data, last, numbers):
    exported = upcard("history", "--data", data, "--format", "jsonl", "--last", last).stdout
    assert [json.loads(line)["round"] for line in exported.splitlines()] == numbers
    replayed = upcard("replay", "-", stdin=exported)
    assert (replayed.exit_code, replayed.stdout) == (0, exported)


def test_a_name_stays_text_in_the_csv(data):
    first, second = csv.DictReader(
        io.StringIO(upcard("history", "--data", data, "--format", "csv").stdout)
    )
    assert (first["name"], first["net"]) == ('\'=1+1, "Zoë"', "15")
    assert (second["cards"], second["moves"]) == ("8S 3C 9D | 8H TC", "PDS")


def test_no_rounds_is_no_error_but_no_folder_is(tmp_path):
    empty = upcard("history", "--data", tmp_path)
    assert (empty.exit_code, empty.stdout, "No rounds" in empty.stderr) == (0, "", True)
    assert upcard("history", "--data", tmp_path / "nope").exit_code == 2
    assert list(tmp_path.iterdir()) == []
