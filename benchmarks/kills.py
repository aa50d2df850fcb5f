"""Kills a real seven-seat table at random, and audits its data after every kill.

The table is a process that takes the random walk on a real disk. It prints what it reaches and
which cards it shows, a line of JSON at a time.
"""

import json
import logging
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from measuring import BUILD, Row, report
from support.books import assert_books_balance, assert_no_card_changed, saved_state
from support.broker import Archive, Mosquitto
from support.joined import assert_all_was_heard
from support.walk import Walk
from support.witness import Witness, missed, summary

KILLS_FOR_A_CONFIG = 5
LONGEST_LIFE = 8.0  # times as long as loading takes, so a slow machine gets as far


def tell(*news: object) -> None:
    print(json.dumps(news), flush=True)


def walk_until_killed(data: str, seed: str, reached: str, mqtt: str) -> None:
    logging.disable()
    parent = os.getppid()
    witness = Witness(tell)
    table = int(seed) // KILLS_FOR_A_CONFIG
    witness.reached.update(json.loads(reached))
    tell("loaded")
    walk = Walk(
        int(seed),
        Path(data),
        table=table,
        extra_toml=mqtt,
        witness=witness,
        durable=True,
        hurry=True,
    )
    while os.getppid() == parent:  # or an interrupted trial would leave it running
        walk.step()


def told_before_a_kill(
    data: Path, seed: int, reached: Counter[str], mqtt: str
) -> Iterator[list[Any]]:
    """The kill may come while the table opens its data, but not while Python loads it."""
    command = [sys.executable, __file__, "walk", str(data), str(seed), json.dumps(reached), mqtt]
    path = data.with_name("told.jsonl")
    began = time.monotonic()
    with path.open("w") as told, subprocess.Popen(command, stdout=told) as table:
        try:
            while table.poll() is None and not path.stat().st_size:
                time.sleep(0.005)
            time.sleep((time.monotonic() - began) * random.Random(seed).uniform(0, LONGEST_LIFE))
        finally:
            table.kill()
    assert table.returncode == -signal.SIGKILL, f"the table ended by itself, with seed {seed}"
    return map(json.loads, path.read_text().split("\n")[:-1])


def rows(kills: int = 1000, first_seed: int = 0) -> list[Row]:
    BUILD.mkdir(exist_ok=True)
    reached = Counter[str]()
    killed = Counter[str]()
    with tempfile.TemporaryDirectory(dir=BUILD) as scratch, Mosquitto() as broker:
        data = Path(scratch, "data")
        archive = Archive(broker)
        mqtt = broker.section()
        Walk(0, data, extra_toml=mqtt).close()  # or an early kill would leave nothing to audit
        before = saved_state(data)
        for seed in range(first_seed, first_seed + kills):
            shown: list[Any] = [0, []]
            for kind, *what in told_before_a_kill(data, seed, reached, mqtt):
                if kind == "count":
                    reached[what[0]] += what[1]
                elif kind == "show":
                    shown = what
            assert_books_balance(data, replay_last=20)
            assert_no_card_changed(data, before, *shown)
            after = saved_state(data)
            killed["in mid-round"] += bool(after["flow"]["play"])
            tournament = after["room"]["schedule"]["tournament"]
            killed["in a tournament"] += bool(tournament and tournament["ranking"]["played"])
            killed["after new saves"] += after != before
            before = after
        with closing(Walk(0, data, extra_toml=mqtt)):
            heard = assert_all_was_heard(archive, data)
        settled = assert_books_balance(data)
        assert not list(data.glob("damaged-*"))
    when = ", ".join(f"{count:,} {name}" for name, count in killed.items())
    return [
        Row("kills", f"{kills:,}, with {when}", all(killed.values())),
        Row("after each", f"the books balance and no card changed, in {settled:,} stored rounds"),
        Row("a subscriber", f"has the same {heard:,} rounds as the history"),
        Row("they reached", summary(reached), not missed(reached)),
    ]


if __name__ == "__main__":
    if sys.argv[1:2] == ["walk"]:
        walk_until_killed(*sys.argv[2:])
    report(rows(*map(int, sys.argv[1:])))
