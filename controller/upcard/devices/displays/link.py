"""What carries bytes to the displays: I2C or SPI."""

from typing import Protocol

from upcard.config.wiring import DisplayWiring, Wiring
from upcard.contract.commands import Trouble
from upcard.devices.displays.i2c import I2cLink
from upcard.devices.displays.spi import SpiLink
from upcard.devices.platform import Platform


class Link(Protocol):
    """The way to the displays over one bus. A failed transfer raises OSError."""

    def send(self, display: DisplayWiring, payload: bytes, is_data: bool) -> None: ...

    def check(self, display: DisplayWiring) -> None:
        """Raises if what was sent may have gone unheard."""

    def trouble_with(self, display: DisplayWiring, error: OSError) -> Trouble: ...

    def close(self) -> None: ...


def open_link(wiring: Wiring, platform: Platform) -> Link:
    return SpiLink(wiring, wiring.spi, platform) if wiring.spi else I2cLink(wiring, platform)
