"""The hardware while its wiring is still being learnt."""

import queue
from collections.abc import Collection, Mapping
from contextlib import ExitStack, closing, suppress
from dataclasses import replace

from upcard.config.wiring import Wiring
from upcard.contract.commands import Edge
from upcard.contract.debounce import Debouncer
from upcard.contract.prompt import Button
from upcard.contract.timing import SECOND, Millis
from upcard.devices.buttons import Buttons
from upcard.devices.platform import Platform
from upcard.diagnostics.machine import Machine
from upcard.errors import UpcardError
from upcard.runtime.displays import Displays
from upcard.screens.model import BLANK, Pattern, Scene, Screen

PATIENCE: Millis = 30 * SECOND
_STEADY: Millis = 30
_POLL: Millis = 10


class Easel:
    """Shows patterns on the displays, under one guess at the wiring."""

    def __init__(self, wiring: Wiring, platform: Platform, machine: Machine) -> None:
        self._displays = Displays(wiring, platform, lambda status: None)
        self._machine = machine

    def show(self, patterns: Mapping[int, Pattern]) -> None:
        for number, pattern in patterns.items():
            # Blank first: a whole frame can look right on the wrong chip, but a part never does.
            self.write(number, None)
            self.write(number, pattern)

    def write(self, number: int, pattern: Pattern | None) -> None:
        screen = Screen(body=pattern) if pattern else BLANK
        self._displays.show(Scene([number], lambda _: screen))
        self._displays.flush(self._machine.clock, self._machine.wait)

    def close(self) -> None:
        self._displays.close()


class Listener:
    """Hears presses on pins that it only ever reads."""

    def __init__(self, machine: Machine, platform: Platform, wiring: Wiring) -> None:
        self._machine = machine
        self._platform = platform
        self._wiring = wiring
        self._debouncer = Debouncer(_STEADY)
        self._parts = ExitStack()
        self._edges: queue.SimpleQueue[Edge] = queue.SimpleQueue()
        self.pins: list[int] = []

    def listen(self, pins: Collection[int]) -> None:
        for pin in pins:
            alone = replace(self._wiring, buttons={(pin, Button.HIT): pin})  # as a seat of its own
            with suppress(UpcardError):  # the kernel has it
                buttons = Buttons(alone, self._platform.pins, self._machine.clock, self._edges.put)
                self._parts.enter_context(closing(buttons))
                if buttons.held_down():
                    self._debouncer.assume_down(pin, Button.HIT)
                self.pins.append(pin)

    def close(self) -> None:
        self._parts.close()

    def forget(self) -> None:
        """Drops the presses that came before the question."""
        while self._take():
            pass

    def next_press(self) -> int | None:
        give_up_at = self._machine.clock() + PATIENCE
        while self._machine.clock() < give_up_at:
            if (edge := self._take()) is None:
                self._machine.wait(_POLL)
            elif edge.down:
                return edge.seat
        return None

    def _take(self) -> Edge | None:
        for _ in range(self._edges.qsize()):
            self._debouncer.add(self._edges.get())
        return self._debouncer.take(self._machine.clock())
