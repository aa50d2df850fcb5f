"""A modelled I2C bus and TCA9548A multiplexer."""

import errno
import os
import threading
from collections.abc import Callable
from typing import Protocol

_EREMOTEIO = getattr(errno, "EREMOTEIO", errno.EIO)  # what a Pi gives for no acknowledge


class Chip(Protocol):
    """Anything that can sit on the modelled bus."""

    address: int
    plugged_in: bool
    listening: bool
    hanging: bool  # it holds SDA low

    def receive(self, data: bytes) -> None: ...

    def lose_power(self) -> None: ...

    def unplug(self) -> None: ...


class Multiplexer:
    """One register: each bit joins a channel to the bus. Power-on joins none."""

    def __init__(self, address: int) -> None:
        self.address = address
        self.plugged_in = True
        self.listening = True
        self.hanging = False
        self.channels: list[list[Chip]] = [[] for _ in range(8)]
        self.selected = 0

    def receive(self, data: bytes) -> None:
        if data:
            self.selected = data[-1]  # of several bytes it keeps the last

    def lose_power(self) -> None:
        self.selected = 0

    def unplug(self) -> None:
        self.selected = 0

    def drive_reset(self, high: bool) -> None:
        if not high:
            self.selected = 0

    def joined(self) -> list[Chip]:
        selected = self.selected if self.plugged_in else 0
        return [chip for i in range(8) if selected >> i & 1 for chip in self.channels[i]]


class ModelBus:
    """Delivers each transfer to the chips that would hear it, and counts the bytes sent."""

    def __init__(
        self, multiplexer: Multiplexer | None = None, on_write: Callable[[], None] = lambda: None
    ) -> None:
        self.multiplexer = multiplexer
        self._on_write = on_write
        self.chips: list[Chip] = [multiplexer] if multiplexer else []
        self.bytes_sent = 0  # address bytes too
        # What a held SDA gives: nothing on a Pi 3, 4 or Zero 2; EREMOTEIO or EAGAIN on a Pi 5.
        self.held_errno: int | None = None
        self.lock = threading.RLock()

    def attach(self, chip: Chip, channel: int | None) -> None:
        if self.multiplexer and channel is not None:
            self.multiplexer.channels[channel].append(chip)
        else:
            self.chips.append(chip)

    def write(self, address: int, data: bytes) -> None:
        with self.lock:
            for chip in self._listeners(address, len(data)):
                chip.receive(data)
        self._on_write()

    def read(self, address: int) -> int:
        with self.lock:
            listeners = self._listeners(address, 1)
            if listeners and not isinstance(listeners[0], Multiplexer):
                raise OSError(_EREMOTEIO, "Remote I/O error")  # most modules cannot be read
            return self.multiplexer.selected if listeners and self.multiplexer else 0

    def _listeners(self, address: int, size: int) -> list[Chip]:
        """Found before any of them listens: a new channel opens only at the STOP."""
        reached = self.chips + (self.multiplexer.joined() if self.multiplexer else [])
        if any(chip.hanging and chip.plugged_in for chip in reached):
            if self.held_errno:
                raise OSError(self.held_errno, os.strerror(self.held_errno))
            self.bytes_sent += 1 + size
            return []  # a low SDA reads as an acknowledge, and nobody hears
        listeners = [c for c in reached if c.plugged_in and c.listening and c.address == address]
        self.bytes_sent += 1 + (size if listeners else 0)
        if not listeners:
            raise OSError(_EREMOTEIO, "Remote I/O error")
        return listeners

    def close(self) -> None:
        """The model outlives the program, as real wires do."""
