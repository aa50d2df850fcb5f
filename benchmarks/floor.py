"""Fifty seven-seat tables on one Mosquitto, and the floor as one of them shows it.

That one is a process of its own. The others share this one, and play at their usual pace.
"""

import logging
import random
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from measuring import Row, cpu_seconds, report, resident_mebibytes, summary
from support.broker import Mosquitto, until
from support.helpers import scratch, simulator
from support.joined import history
from support.sockets import Socket
from support.tables import Evening
from upcard.contract.events import RoundSettled, Update
from upcard.contract.prompt import Button
from upcard.contract.view import View

TABLES = 50
# The leaderboard shows 15 names: seven that are at every table, and eight that are at one each.
EVERYWHERE = ["Ann", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus"]
TIMED = 8
TICK, TAP = 0.1, 50  # seconds, and ms


def config(number: int) -> str:
    names = [f"Only {number}", *EVERYWHERE[1:]] if number < TIMED else EVERYWHERE
    seats = (f'seat.{n} = {{name = "{name}", display = false}}' for n, name in enumerate(names, 1))
    return "table.seats = 7\n" + "\n".join(seats)


class Watcher:
    """Stands in for a television, and notes when each round first shows in a name's count."""

    def __init__(self, socket: Any) -> None:
        self.state: dict[str, Any] = {}
        self.shown_at: dict[tuple[str, int], float] = {}
        threading.Thread(target=self._watch, args=[socket], daemon=True).start()

    def _watch(self, socket: Any) -> None:
        with suppress(OSError):
            for parts in socket.messages():
                self.state |= parts
                for line in parts.get("leaders", ()):
                    key = line["name"], int(line["rounds"].split()[0].replace(",", ""))
                    self.shown_at.setdefault(key, time.perf_counter())

    def won(self) -> dict[str, float]:
        return {one["name"]: float(one["chips"].replace(",", "")) for one in self.state["leaders"]}


def asked(view: View) -> list[int]:
    """The seats that have to decide, or to get ready."""
    if view.in_play:
        return [seat.seat for seat in view.seats if seat.prompt.in_round]
    return [seat.seat for seat in view.seats if not seat.betting.ready]


def play(tables: list[Any], seconds: float, rng: random.Random) -> None:
    """Whoever is asked stands, after a second on average."""
    last = time.monotonic()
    end = last + seconds
    while (now := time.monotonic()) < end:
        span = round(1000 * (now - last))
        last = now
        for table in tables:
            tapping = [seat for seat in asked(table.view) if rng.random() < span / 1000]
            for down, wait in (True, TAP), (False, span - TAP):
                for seat in tapping:
                    table.hardware.press(seat, Button.STAND, down)
                table.time.wait(max(0, wait))
        time.sleep(max(0, now + TICK - time.monotonic()))


def rows(seconds: int = 300) -> Iterator[Row]:
    logging.disable()
    settled_at: dict[tuple[str, int], float] = {}
    played = Counter[str]()

    def note(update: Update) -> None:
        for record in (one.record for one in update.events if isinstance(one, RoundSettled)):
            if (name := record.seats[0].name).startswith("Only"):
                played[name] += 1
                settled_at[name, played[name]] = time.perf_counter()

    with ExitStack() as parts:
        broker = parts.enter_context(Mosquitto())
        (own := scratch() / "table.toml").write_text(broker.section("hall"))
        process, address = parts.enter_context(simulator("--config", own))
        socket = parts.enter_context(Socket(urlsplit(address).port, "/board/floor/live"))
        watcher = Watcher(socket)
        rng = random.Random(1)
        tables = [
            parts.enter_context(closing(Evening(config(n) + broker.section(f"t{n}"), "", 7, n)))
            for n in range(TABLES - 1)
        ]
        for table in tables:
            table.subscribers.append(note)
        until(lambda: sum(one["online"] for one in watcher.state.get("tables", ())) == TABLES)
        memory = partial(resident_mebibytes, process.pid)
        play(tables, seconds / 4, rng)
        early = memory()
        cpu = cpu_seconds(process.pid)
        play(tables, 3 * seconds / 4, rng)
        late = memory()
        cpu = (cpu_seconds(process.pid) - cpu) / (3 * seconds / 4)
        time.sleep(2)
        records = [record for table in tables for record in history(table.data)]
        won = Counter[str]()
        for seat in (seat for record in records for seat in record["seats"]):
            won[seat["name"]] += seat["net"]
        adds_up = watcher.won() == dict(won)
    times = [watcher.shown_at.get(key, float("inf")) - at for key, at in settled_at.items()]
    yield Row(f"the leaderboard, after {len(records):,} rounds", "against the histories", adds_up)
    timed = f"from a round's save to the leaderboard, median of {len(times)}"
    waits = summary(times)
    yield Row(timed, str(waits), waits.median <= 1000)
    figures = f"{late:.1f} MiB, {early:.1f} MiB"
    yield Row("the table's memory, at the end and a quarter in", figures, late <= 1.05 * early)
    yield Row("its CPU while it shows the floor", f"{100 * cpu:.1f}% of a core")


if __name__ == "__main__":
    report(rows(*map(int, sys.argv[1:])))
