"""The one seam between the program and its hardware, real or modelled."""

from dataclasses import dataclass
from typing import Protocol

from gpiozero import Factory

from upcard.devices.shoe_port import OpenPort


class I2c(Protocol):
    def write(self, address: int, data: bytes) -> None:
        """One transfer, from START to STOP. Raises OSError if it is not acknowledged."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class Wires:
    pins: Factory
    i2c: I2c
    open_shoe: OpenPort | None = None

    def close(self) -> None:
        self.pins.close()
        self.i2c.close()
