"""The one seam between the program and its hardware, real or modelled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from gpiozero import Factory

from upcard.errors import UpcardError


class I2c(Protocol):
    """An I2C bus. While SDA is held low, a Pi before the 5 takes that for an acknowledge."""

    def write(self, address: int, data: bytes) -> None:
        """One transfer, from START to STOP. Raises OSError if it is not acknowledged."""

    def read(self, address: int) -> int:
        """One byte, in a transfer of its own."""

    def close(self) -> None: ...


class Port(Protocol):
    """As much of pyserial as the link uses. Each raises only OSError after an unplug."""

    def read(self, size: int = 1, /) -> bytes: ...

    def write(self, data: bytes, /) -> int | None: ...

    def close(self) -> None: ...


OpenPort: TypeAlias = Callable[[], Port]


@dataclass
class Platform:
    """Owns the pins, the I2C bus and the way to the shoe's port."""

    pins: Factory
    i2c: I2c
    open_shoe: OpenPort | None = None

    def close(self) -> None:
        self.pins.close()
        self.i2c.close()


@contextmanager
def claiming(pin: int, give_back: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Explains a failure to take a pin, after giving back those that were taken before it.

    A device left to the garbage collector can deadlock gpiozero, whose lock is not re-entrant.
    """
    try:
        yield
    except Exception as error:  # lgpio's errors have no narrower base
        give_back()
        spi = " GPIO 7 to 11 need SPI turned off." if 7 <= pin <= 11 else ""
        raise UpcardError(
            f"Cannot use GPIO {pin} ({error}). If the service is running, stop it with: "
            f"sudo systemctl stop upcard.{spi}"
        ) from error
