"""Displays on SPI0. They share the clock, the data and DC, and each has a select of its own."""

from contextlib import ExitStack, closing

from upcard.config.wiring import CHIP_ENABLES, DisplayWiring, SpiWiring, Wiring
from upcard.contract.commands import Trouble
from upcard.contract.message import English
from upcard.devices.platform import Platform, output


class SpiLink:
    """Reaches each display on the SPI bus, driving DC and any select that is an ordinary pin."""

    def __init__(self, wiring: Wiring, spi: SpiWiring, platform: Platform) -> None:
        selects = {display.select for display in wiring.displays.values() if display.select}
        # A Pi 5 cannot send without lowering CE0 or CE1, so one that has no display is used.
        self._unwired = int(CHIP_ENABLES[0] in selects)
        with ExitStack() as parts:
            self._bus = parts.enter_context(closing(platform.open_spi(spi.hertz)))
            self._is_data = parts.enter_context(output(spi.dc_pin, platform.pins))
            self._selects = {
                pin: parts.enter_context(output(pin, platform.pins, active_high=False))
                for pin in selects.difference(CHIP_ENABLES)
            }
            self._parts = parts.pop_all()

    def send(self, display: DisplayWiring, payload: bytes, is_data: bool) -> None:
        self._is_data.value = is_data
        if display.select in CHIP_ENABLES:
            self._bus.write(CHIP_ENABLES.index(display.select), payload)
        elif display.select:  # only a faulty config leaves one without
            self._selects[display.select].on()
            try:
                self._bus.write(self._unwired, payload)
            finally:
                self._selects[display.select].off()

    def check(self, display: DisplayWiring) -> None:
        """Nothing acknowledges on SPI, so there is no telling."""

    def trouble_with(self, display: DisplayWiring, error: OSError) -> Trouble:
        failed = English("The SPI bus fails: {why}. Look at dmesg.", why=error.strerror)
        return Trouble(failed, English("The SPI bus is back"))

    def close(self) -> None:
        self._parts.close()
