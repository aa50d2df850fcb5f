"""Ways to sit at a table in a test."""

import os
import random
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

import pytest
from click.testing import CliRunner

from upcard.blackjack.record import read_cards
from upcard.blackjack.shoe import Shoe
from upcard.cli import main
from upcard.config.load import parse_config
from upcard.screens.text import to_text
from upcard.sim.rig import Rig
from upcard.sim.run_script import run_script
from upcard.sim.script import parse_script
from upcard.sim.virtual_time import VirtualTime
from upcard.table.dealing.source import VirtualDealer
from upcard.table.input.debounce import Button, Edge
from upcard.table.presenter import view_of
from upcard.table.table import Table

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests" / "cases"
UPCARD = [sys.executable, "-m", "upcard"]
LAPTOP = {"viewport": {"width": 1366, "height": 680}}
PHONE = {"viewport": {"width": 390, "height": 750}, "device_scale_factor": 3, "has_touch": True}
_SCRATCH = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)


def scratch():
    return Path(tempfile.mkdtemp(dir=_SCRATCH.name))


class Sitting:
    """The table alone, with no devices: press, advance time, look. Times are in seconds."""

    def __init__(self, toml="", cards="", seats=1, seed=1):
        config = parse_config(toml, seats=seats)
        shoe = Shoe(config.settings.rules.decks, random.Random(seed), read_cards(cards))
        self.table = Table(config.settings, VirtualDealer(shoe))
        self.table.open()
        self.now = 0
        self.events = []

    @property
    def view(self):
        return view_of(self.table)

    def seat(self, number=1):
        return self.view.seats[number - 1]

    def cards(self, number=1):
        return ["".join(card.rank for card in hand.cards) for hand in self.seat(number).hands]

    def wait(self, seconds):
        end = self.now + round(seconds * 1000)
        while True:
            self.table.step(self.now)
            deadline = self.table.deadline()
            assert deadline > self.now, "the table would spin"
            self.events += self.table.take_events()
            if self.now == end:
                return self
            self.now = min(deadline, end)

    def until(self, phase):
        for _ in range(3000):
            if self.view.phase == phase:
                return self
            self.wait(0.05)
        pytest.fail(f"never reached {phase}")

    def edge(self, seat, buttons, down):
        for button in Button if buttons == "both" else [Button(buttons)]:
            self.table.feel(Edge(seat, button, down, self.now))
        return self

    def press(self, seat, buttons, seconds):
        return self.edge(seat, buttons, True).wait(seconds).edge(seat, buttons, False).wait(0.02)

    def tap(self, seat, button):
        return self.press(seat, button, 0.1)

    def hold(self, seat, buttons):
        return self.press(seat, buttons, 1.1)

    def deal(self, *seats):
        """These seats bet, and the round runs to its first question."""
        for seat in seats or self.table.seats:
            self.tap(seat, "stand")
        return self.until("playing").wait(0.3)


class Evening(Rig):
    """The whole program on mock hardware, played with lines of a script."""

    unclosed: ClassVar = []  # closed after each test

    def __init__(self, toml="", cards="", seats=1, seed=1, data=None, codes=None):
        self.time = VirtualTime()
        config, data = parse_config(toml, seats=seats, sim=True), data or scratch()
        chance = {"rng": random.Random(seed), "cards": read_cards(cards)}
        super().__init__(config, self.time, data, durable=False, codes=codes, **chance)
        self.unclosed.append(self)
        self.do("")

    @property
    def view(self):
        return self.app.loop.view

    def do(self, script):
        steps = parse_script(script.replace(";", "\n"), "test", self.config)
        run_script(steps, self, self.time)
        return self

    def ask(self, deed, *arguments):
        done = self.app.loop.ask(lambda table: deed(table, *arguments))
        self.do("")
        done.result(0)
        return self

    def text(self, display):
        return to_text(self.app.scene.screens[display])


def upcard(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)


def need(program):
    """The path of a system program. Without it the test is skipped, or in CI fails."""
    if path := shutil.which(program):
        return path
    if os.environ.get("CI"):
        pytest.fail(f"{program} is not installed")
    pytest.skip(f"{program} is not installed")


@contextmanager
def simulator(*arguments, command=UPCARD, port=0, data=None, **options):
    """A real `upcard sim` process, and the address of its page."""
    line = [*command, "sim", "--no-browser", "--port", str(port), *map(str, arguments)]
    line += ["--data", str(data or scratch())]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process, re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.send_signal(signal.SIGTERM)
            try:
                process.wait(10)
            finally:
                process.kill()


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=15_000)
    path = os.environ.get("UPCARD_CHROMIUM") or need("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        yield browser
        browser.close()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def lay_on_felt(shoe, count):
    shoe.felt += [shoe.deck.draw() for _ in range(count)]
