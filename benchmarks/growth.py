"""Start-up, `history` and the first leaderboard with 100 stored rounds, and with 100,000.

Give a number of rounds for a shorter run.
"""

import json
import statistics
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from urllib.parse import urljoin

from long_evening import CONFIG, SEATS, play_evening
from measuring import UPCARD, Row, measure, median_ratio, report
from support.helpers import simulator
from upcard.storage.history import reading
from upcard.storage.starts import Starts
from upcard.storage.stretches import SplitLeaderboard

FEW = 100
MANY = 100_000
STARTS = 15
LEADERBOARDS = 5
MOST_GROWTH = 1.2  # times


def start_up(few: Path, many: Path, config: Path) -> list[Row]:
    """The two folders take turns."""
    no_script = config.with_name("nothing.txt")
    no_script.touch()
    start = [*UPCARD, "sim", "--config", config, "--script", no_script, "--data"]
    with_few = []
    with_many = []
    for _ in range(STARTS):
        with_few.append(measure([*start, few]))
        with_many.append(measure([*start, many]))
    seconds = median_ratio([run.seconds for run in with_many], [run.seconds for run in with_few])
    memory = median_ratio([run.mebibytes for run in with_many], [run.mebibytes for run in with_few])
    return [
        Row(f"start-up, against {FEW} rounds", f"{seconds:.2f} times", seconds <= MOST_GROWTH),
        Row("its memory", f"{memory:.2f} times", memory <= MOST_GROWTH),
    ]


def history_memory(few: Path, many: Path) -> Row:
    history = [*UPCARD, "history", "--format", "jsonl", "--data"]
    small = measure([*history, few]).mebibytes
    large = measure([*history, many]).mebibytes
    figure = f"{large:.1f} MiB against {small:.1f} MiB"
    return Row("memory of `history`", figure, large <= MOST_GROWTH * small)


def first_leaderboard(data: Path, config: Path, rounds: int) -> float:
    """Seconds that the big screen waits for its scores, from a table that has just started."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with simulator("--config", config, data=data) as (_, address):
        direct.open(urljoin(address, "/board")).close()  # the page comes first
        began = time.perf_counter()
        with direct.open(urljoin(address, "/board/scores")) as response:
            standings = json.load(response)["standings"]
        seconds = time.perf_counter() - began
    counted = [line["rounds"].replace(",", "") for line in standings]
    assert counted == [f"{rounds} rounds"] * SEATS, standings
    return seconds


def first_standings(data: Path, rounds: int) -> Row:
    """The split leaderboard, which a table sends when it joins a broker."""
    starts = Starts(data, run="benchmark", table="benchmark")
    waits = []
    for _ in range(LEADERBOARDS):
        began = time.perf_counter()
        with reading(data) as reader:
            players, _ = SplitLeaderboard(starts).read(reader)
        waits.append(time.perf_counter() - began)
        assert [one.rounds for one in players] == [rounds] * SEATS, players
    wait = statistics.median(waits)
    return Row("the first standings for a broker, median", f"{wait:.2f} s", wait <= 0.5)


def rows(rounds: int = MANY) -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        config = Path(scratch, "table.toml")
        config.write_text(CONFIG)
        few = Path(scratch, "few")
        many = Path(scratch, "many")
        play_evening(few, FEW)
        play_evening(many, rounds)
        # Timed first, on the folder as the evening left it.
        waits = [first_leaderboard(many, config, rounds) for _ in range(LEADERBOARDS)]
        wait = statistics.median(waits)
        figure = f"{wait:.2f} s (slowest {max(waits):.2f})"
        return [
            Row(f"the first leaderboard of {rounds:,} rounds, median", figure, wait <= 0.5),
            *start_up(few, many, config),
            history_memory(few, many),
            first_standings(many, rounds),  # last, since it adds a file to the folder
        ]


if __name__ == "__main__":
    report(rows(*map(int, sys.argv[1:])))
