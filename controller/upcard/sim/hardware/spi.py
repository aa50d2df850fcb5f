"""A modelled SPI bus. Nothing on it answers, so nothing that goes wrong raises."""

import errno
import threading
from collections.abc import Callable
from functools import cache
from typing import Self

from upcard.config.wiring import CHIP_ENABLES
from upcard.sim.hardware.display import DisplayModule
from upcard.sim.hardware.pins import WiredFactory

_BUFFER = 4096  # spidev's, in bytes


class ModelSpi:
    """Delivers each transfer to the selected displays, and counts the bytes sent."""

    def __init__(
        self,
        pins: WiredFactory,
        dc_pin: int | None,
        lock: threading.RLock,
        on_write: Callable[[], None],
    ) -> None:
        self._pin = cache(pins.pin)  # gpiozero searches the whole header for each
        self._dc_pin = dc_pin
        self._lock = lock
        self._on_write = on_write
        self.modules: list[DisplayModule] = []
        self.bytes_sent = self._hertz = 0

    def open(self, hertz: int) -> Self:
        self._hertz = hertz
        return self

    def write(self, chip_enable: int, data: bytes) -> None:
        if not 0 < len(data) <= _BUFFER:
            raise OSError(errno.EIO, "bad SPI count")
        with self._lock:
            self.bytes_sent += len(data)
            for module in self.modules:
                in_time = self._hertz <= module.controller.FASTEST_SPI
                able = module.plugged_in and module.listening and in_time
                if able and self._is_selected(module, chip_enable):
                    module.take(data, is_data=self._pin(self._dc_pin).is_high)
        self._on_write()

    def close(self) -> None:
        """The model outlives the program, as real wires do."""

    def _is_selected(self, module: DisplayModule, chip_enable: int) -> bool:
        select = module.wiring.select
        if select in CHIP_ENABLES:
            return select == CHIP_ENABLES[chip_enable]
        return not self._pin(select).is_high
