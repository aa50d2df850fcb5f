"""From a button's release to the new card's last byte, in real time, on a paced bus."""

import math
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

from measuring import Row, report, resident_mebibytes
from support.tables import shoe_of
from upcard.cards import Card
from upcard.config.load import parse_config
from upcard.contract.events import Update
from upcard.contract.prompt import Button
from upcard.contract.view import View
from upcard.runtime.config_file import ConfigFile
from upcard.runtime.threads import ThreadRunner
from upcard.screens.render.paint import newest_card, paint
from upcard.sim.hardware.display import DisplayModule
from upcard.sim.rig import Rig
from upcard.sim.web import simulator_app
from upcard.web.server import listen, serving

HITS = 200
BYTE = 9 / 100_000  # seconds on I2C: eight bits and the acknowledge
# Only the waits between presses are shortened.
QUICK = "table.card_pace = 0.1\ntable.results_pause = 0.5\nrules.decks = 8\n"
I2C, SPI = f"{QUICK}table.seats = 7", f'{QUICK}table.seats = 4\ndisplays.bus = "spi"'


class Stopwatch:
    """Paces the bus, and keeps what one display's memory held after each transfer."""

    def __init__(self, rig: Rig) -> None:
        self.rig, self.seat = rig, 1
        self.memories: list[tuple[float, bytes]] = []
        self.cpu_times: list[float] = []  # for each hit, from its step to the first transfer
        self._stepped_at, self._first_transfer = 0.0, 0.0
        self._cards: int | None = None  # in the hand, until the hit's card has come
        spi = rig.config.wiring.spi
        bus = rig.hardware.spi if spi else rig.hardware.bus
        write, read, step = bus.write, rig.hardware.bus.read, rig.app.loop.step

        def timed_step(now: int) -> int:
            began = time.process_time()
            # The displays may start on the new card before this step has returned.
            if self._cards is not None and rig.app.loop._table.deadline() <= now:
                self._stepped_at = began
            return step(now)

        def on_update(update: Update) -> None:
            if self._cards is not None and self._count(update.view) > self._cards:
                self._cards, self._first_transfer = None, 0.0

        def paced(address: int, data: bytes) -> None:
            self._first_transfer = self._first_transfer or time.process_time() - self._stepped_at
            time.sleep(8 * len(data) / spi.hertz if spi else (1 + len(data)) * BYTE)
            write(address, data)
            memory = bytes(rig.hardware.displays[self.seat].controller.memory)
            self.memories.append((time.perf_counter(), memory))

        def paced_read(address: int) -> int:
            time.sleep(2 * BYTE)
            return read(address)

        bus.write = paced  # type: ignore[method-assign]
        rig.hardware.bus.read = paced_read  # type: ignore[method-assign]
        rig.app.loop.step = timed_step  # type: ignore[method-assign]
        rig.app.loop.subscribers.insert(0, on_update)

    def _count(self, view: View) -> int:
        return sum(len(hand.cards) for hand in view.seats[self.seat - 1].hands)

    def tap(self, seat: int, button: Button) -> float:
        self.rig.hardware.press(seat, button, down=True)
        time.sleep(0.06)
        self.seat, self.memories = seat, []
        self._cards = self._count(self.rig.app.loop.view)
        released = time.perf_counter()
        self.rig.hardware.press(seat, button, down=False)
        return released

    def hit(self, seat: int) -> float:
        released = self.tap(seat, Button.HIT)
        time.sleep(0.25)
        self.cpu_times.append(self._first_transfer)
        screen = self.rig.app.displays.scene.screen(seat)
        box, module = newest_card(screen), DisplayModule(self.rig.config.wiring.displays[seat])
        module.receive(b"\x00\x8d\x14\xa1\xc8\xaf")
        card = paint(screen).crop(box).tobytes()
        for at, memory in self.memories.copy():
            module.controller.memory[:] = memory
            if module.picture().crop(box).tobytes() == card:
                return at - released
        return math.inf


def stack_low_cards(rig: Rig) -> None:
    """Long hands, so that the hits include those that rearrange the cards, and busts."""
    shoe = shoe_of(rig.app.loop._table)  # the loop is idle until a seat is ready
    shoe.shuffle()
    low = [Card(rank) for rank in "23456" * 16]
    shoe.deck.stack(random.Random(rig.app.loop.view.round).sample(low, len(low)))


def latencies(rig: Rig, watch: Stopwatch) -> list[float]:
    rng, times = random.Random(1), list[float]()
    while len(times) < HITS:
        time.sleep(rng.uniform(0.1, 0.15))
        view = rig.app.loop.view
        if view.phase == "betting":
            stack_low_cards(rig)
            for seat in view.seats:
                watch.tap(seat.seat, Button.STAND)
        elif view.turn:
            cards = len(view.seats[view.turn - 1].hands[0].cards)
            time.sleep(0.3 * (cards == 2))  # past the guard against double taps
            times.append(watch.hit(view.turn))
            hand = rig.app.loop.view.seats[view.turn - 1].hands[0]
            assert len(hand.cards) == cards + 1, "a press was dropped"
    return sorted(times)


def measure(toml: str, browsers: int) -> tuple[float, str, float]:
    """In ms: the 99th percentile, that with the rest in words, and the median CPU time."""
    with ExitStack() as parts:
        data = Path(parts.enter_context(tempfile.TemporaryDirectory(dir=".")))  # a real disk
        rig = parts.enter_context(closing(Rig(parse_config(toml), runner := ThreadRunner(), data)))
        if browsers:
            listener = parts.enter_context(listen("127.0.0.1", 0))
            app = simulator_app(rig, ConfigFile(data / "table.toml"))
            parts.enter_context(serving(app, listener, runner))
            port, script = listener.getsockname()[1], Path(__file__).with_name("browsers.py")
            crowd = subprocess.Popen([sys.executable, script, str(port), str(browsers)])
            parts.enter_context(crowd)
            parts.callback(crowd.kill)
            time.sleep(5)
        before = resident_mebibytes()
        times = latencies(rig, watch := Stopwatch(rig))
        grew = resident_mebibytes() - before
        assert not browsers or crowd.poll() is None
    median, p99 = (1000 * times[math.ceil(share * len(times)) - 1] for share in (0.5, 0.99))
    figure = f"{p99:.1f} ms (median {median:.1f}, worst {1000 * times[-1]:.1f})"
    return p99, f"{figure}; memory {grew:+.1f} MiB", 1000 * statistics.median(watch.cpu_times)


def rows() -> Iterator[Row]:
    to_card = "release to card, 99th percentile"
    alone, figure, cpu = measure(I2C, browsers=0)
    yield Row(f"{to_card}, I2C", figure, alone <= 25)
    yield Row("CPU from the settled edge to the first bus byte", f"{cpu:.2f} ms", cpu <= 1.5)
    watched, figure, _ = measure(I2C, browsers=20)
    yield Row(f"{to_card}, I2C, 20 browsers", figure, watched <= alone + 3)
    on_spi, figure, _ = measure(SPI, browsers=0)
    yield Row(f"{to_card}, SPI", figure, on_spi <= 15)


if __name__ == "__main__":
    report(list(rows()))
