"""The real firmware on a modelled Pico, wired to the modelled track and reader.

The model jumps from one moment of note to the next: a beam that changes, a deadline of the
firmware, or the watchdog. At each it moves the cards up to that moment, and then runs one step of
the firmware, which reads the modelled pins and the bytes that the host has sent.
"""

import errno
import random
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial

import serial

from upcard.contract.timing import NEVER, Millis
from upcard.sim.hardware.shoe.reader import ModelReader
from upcard.sim.hardware.shoe.track import Track
from upcard_shoe.board import assemble
from upcard_shoe.dispenser import WATCHDOG_MS, Dispenser
from upcard_shoe.timer import TICKS
from upcard_shoe.wire import Wire

FAULTS = ("jam", "empty", "misread", "double", "blocked", "noise", "unplug", "reset", "hang")
PORT_BUFFER = 4096
STRANGE_TAG = "04ffff5a6b7c80"
TAKEN_AFTER: Millis = 5000  # long enough for the firmware to report a jam
JUNK = (b"AT\r\n", b"AT+GCAP\r", b"\x03", b"\x00\xff\xfe", b"~" * 200)


class ModelPort:
    """The host's end of the USB cable. It never blocks, and once unplugged it stays dead."""

    def __init__(self, send: Callable[[bytes], None], lock: AbstractContextManager[object]) -> None:
        self._send = send
        self._lock = lock
        self._received = b""
        self.error: OSError | None = None

    def deliver(self, data: bytes) -> None:
        self._received = (self._received + data)[:PORT_BUFFER]

    def read(self, size: int = 1) -> bytes:
        with self._lock:
            if self.error:
                raise self.error
            data = self._received[:size]
            self._received = self._received[size:]
        return data

    def write(self, data: bytes) -> int:
        if self.error:
            raise self.error
        self._send(data)
        return len(data)

    def close(self) -> None:
        self.error = serial.PortNotOpenError()


class ModelShoe:
    """A worker. It keeps its own time and catches up, so a late step changes nothing."""

    def __init__(
        self, rng: random.Random, reader: bool = True, on_step: Callable[[], None] = lambda: None
    ) -> None:
        self.wakeup = threading.Event()
        self.garble: Callable[[bytes], list[bytes]] = lambda line: [line]
        self.track = Track()
        self.left = self.track.left
        self._rng = rng
        self._has_reader = reader
        self._on_step = on_step
        self._lock = threading.RLock()
        self._port: ModelPort | None = None
        self._now: Millis = 0
        self._taken_at: Millis = NEVER
        self._boot()

    def _boot(self) -> None:
        track = self.track
        track.power_off()
        self._hung = False
        self._due: Millis = NEVER
        self._fed: Millis = self._now
        self._to_shoe: bytes = b""
        self._arrived = self._part_line = b""
        self._ticks_at_zero: int = -self._now - 200  # its clock wraps at once, not in 12 days
        self._firmware: Dispenser = assemble(
            f"{self._rng.getrandbits(32):08x}",
            lambda pin: partial(track.pins.__setitem__, pin),
            lambda pin: partial(track.level, pin),
            ModelReader(track.tags).transfer if self._has_reader else lambda data: bytes(len(data)),
            Wire(lambda: self._arrived, self._from_shoe),
            self._feed_watchdog,
        )

    def open_port(self) -> ModelPort:
        with self._lock:
            if "unplug" in self.track.faults:
                raise serial.SerialException("could not open port: the shoe is unplugged")
            self._drop_port()
            self._port = ModelPort(self._from_host, self._lock)
            return self._port

    def load(self, uids: list[str]) -> None:
        with self._lock:
            self.track.load(uids)
        self.wakeup.set()

    def pull_out(self) -> None:
        with self._lock:
            self.track.pull_out()
        self.wakeup.set()

    def befall(self, mishap: str) -> None:
        """The next card has come `twice`, is `unknown`, or sticks in the exit and is `taken`."""
        with self._lock:
            if mishap == "taken":
                self.track.set_fault("snag", True)
            else:
                self.track.put_on_top(STRANGE_TAG if mishap == "unknown" else None)
        self.wakeup.set()

    def set_fault(self, kind: str, present: bool) -> None:
        """A reset is momentary, and a hang lasts until the watchdog ends it."""
        if kind not in FAULTS:
            raise ValueError(f"a shoe has no fault called {kind}")
        with self._lock:
            if kind not in ("reset", "hang"):
                self.track.set_fault(kind, present)
            if present and kind == "hang":
                self._hung = True
            if present and kind == "unplug":
                self._drop_port()
            if present and kind in ("reset", "unplug"):
                self._boot()
        self.wakeup.set()

    def state(self) -> dict[str, int | bool]:
        with self._lock:
            return {
                "hopper": self.track.in_hopper(),
                "staged": self.track.staged(),
                "exit": self.track.exit(),
                "feeding": bool(self.track.feeding()),
                "ejecting": bool(self.track.ejecting()),
                "dealt": len(self.left),
            }

    def step(self, now: Millis) -> Millis:
        with self._lock:
            while (due := self._deadline()) < now:
                self._run_at(due, b"")
            arrived = self._to_shoe
            self._to_shoe = b""
            self._run_at(max(now, self._now), arrived)
            self._on_step()
            return self._deadline()

    def _deadline(self) -> Millis:
        due = min(self._taken_at, self._fed + WATCHDOG_MS if self._hung else self._due)
        edge = self.track.next_edge()
        return due if edge is None else min(due, self._now + edge)

    def _run_at(self, now: Millis, arrived: bytes) -> None:
        self.track.advance(now - self._now)
        self._now = now
        if now >= self._taken_at:
            self.track.set_fault("snag", False)
            self.track.pull_out()
        self._taken_at = min(self._taken_at, now + TAKEN_AFTER) if self.track.snagged() else NEVER
        if self._due == NEVER and not self._hung:
            self._feed_watchdog()  # for the idle turns of the loop, which are not run
        if now >= self._fed + WATCHDOG_MS:
            self._boot()
        elif not self._hung:
            self._arrived = arrived
            wait = self._firmware.step((now + self._ticks_at_zero) % TICKS)
            self._due = NEVER if wait is None else now + wait

    def _feed_watchdog(self) -> None:
        self._fed = self._now

    def _drop_port(self) -> None:
        if self._port is not None:
            self._port.error = serial.SerialException(errno.EIO, "Input/output error")
        self._port = None

    def _from_host(self, data: bytes) -> None:
        with self._lock:
            whole, newline, self._part_line = (self._part_line + data).rpartition(b"\n")
            carried = self._carry(whole + newline)
            self._to_shoe += carried
        self.wakeup.set()

    def _from_shoe(self, data: bytes) -> int:
        carried = self._carry(data)
        if self._port is not None:
            self._port.deliver(carried)
        return len(data)

    def _carry(self, lines: bytes) -> bytes:
        """What reaches the far end of the cable."""
        carried = b""
        for line in lines.split(b"\n")[:-1]:
            if not line:
                carried += b"\n"
                continue
            for garbled in self.garble(line + b"\n"):
                carried += self._noisy(garbled)
        return carried

    def _noisy(self, line: bytes) -> bytes:
        if "noise" not in self.track.faults or not line:
            return line
        damaged = bytearray(line)
        if self._rng.random() < 0.15:
            damaged[self._rng.randrange(len(line))] ^= 1 << self._rng.randrange(8)
        return bytes(damaged) + self._rng.choice(JUNK)
