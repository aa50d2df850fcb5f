"""The I2C bus as the displays see it, with or without a TCA9548A in the way."""

import errno
from contextlib import suppress

from gpiozero import InputDevice

from upcard.config.wiring import DisplayWiring, Wiring
from upcard.contract.commands import Trouble
from upcard.contract.message import English
from upcard.devices.platform import I2c, Platform, claiming

_COMMANDS = b"\x00"  # the control byte before commands
_DATA = b"\x40"  # and the one before pixels
_NOBODY = 0x03  # a reserved address, which no chip may answer
_HELD = errno.ETIMEDOUT, "SDA is held low"


class MultiplexerError(OSError):
    """The multiplexer does not answer."""


class I2cLink:
    """Reaches each display on the I2C bus, through its channel of the multiplexer."""

    def __init__(self, wiring: Wiring, platform: Platform) -> None:
        self._multiplexer = wiring.multiplexer
        self._channel: int | None = None
        self._reset: InputDevice | None = None
        self._i2c = platform.open_i2c(wiring.i2c_bus)
        if wiring.reset_pin is not None:
            # Pulled up and never driven high: on a table not yet set up, a key may be on that pin.
            with claiming(wiring.reset_pin, self.close):
                self._reset = InputDevice(wiring.reset_pin, pull_up=True, pin_factory=platform.pins)

    def send(self, display: DisplayWiring, payload: bytes, is_data: bool) -> None:
        if display.channel is not None and display.channel != self._channel:
            self.select(display.channel)
        self._write(display.address, (_DATA if is_data else _COMMANDS) + payload)

    def check(self, display: DisplayWiring) -> None:
        """Raises if SDA is held low, which a write may not show."""
        channel = display.channel
        if channel is None or self._multiplexer is None:
            if is_held(self._i2c):
                raise OSError(*_HELD)
        elif channel != self._channel:
            self.select(channel)
        elif not self._reads_back(self._multiplexer, channel):
            raise OSError(errno.EIO, "the channel was lost")  # the next select tells why

    def trouble_with(self, display: DisplayWiring, error: OSError) -> Trouble:
        if hangs(error) and (isinstance(error, MultiplexerError) or display.channel is None):
            hung = English(
                "The I2C bus is hung. Unplug the displays one by one to find the cause. "
                "With a multiplexer, wire its RESET pin (reset_pin) to keep the others going."
            )
            return Trouble(hung, English("The I2C bus is free"))
        if isinstance(error, MultiplexerError):
            silent = English(
                "The multiplexer does not answer. Check its power, SDA, SCL and address."
            )
            return Trouble(silent, English("The multiplexer is back"))
        name = display.name.capitalize()
        fault = English("hangs the bus") if hangs(error) else English("does not answer")
        begins = English(
            "{name} ({place}) {fault}. Check its wires.",
            name=name,
            place=display.place,
            fault=fault,
        )
        return Trouble(begins, English("{name} is back", name=name))

    def select(self, channel: int) -> None:
        if self._multiplexer is None:
            return
        try:
            self._join(self._multiplexer, channel)
        except OSError:
            # It may have been a stray failure, or the display before, which is now cut off.
            self._join(self._multiplexer, channel)

    def _join(self, multiplexer: int, channel: int) -> None:
        try:
            # A transfer of its own: the channel opens only at the STOP.
            self._write(multiplexer, bytes([1 << channel]))
        except OSError as error:
            raise MultiplexerError(error.errno, error.strerror) from error
        if not self._reads_back(multiplexer, channel):
            raise MultiplexerError(*_HELD) if is_held(self._i2c) else OSError(*_HELD)
        self._channel = channel

    def _reads_back(self, multiplexer: int, channel: int) -> bool:
        with suppress(OSError):
            if self._i2c.read(multiplexer) == 1 << channel:
                return True
        self._cut_off()
        return False

    def _write(self, address: int, data: bytes) -> None:
        try:
            self._i2c.write(address, data)
        except OSError:
            self._cut_off()
            raise

    def _cut_off(self) -> None:
        # The multiplexer may have lost its channel with its power. Or a display holds SDA low
        # through it, and then only its RESET pin can free the bus.
        self._channel = None
        if self._reset is not None:
            self._reset.pin.output_with_state(False)
            self._reset.pin.input_with_pull("up")

    def close(self) -> None:
        self._i2c.close()
        if self._reset is not None:
            self._reset.close()


def hangs(error: OSError) -> bool:
    return error.errno in (errno.ETIMEDOUT, errno.EAGAIN)  # the latter is a Pi 5 losing arbitration


def is_held(i2c: I2c) -> bool:
    """Whether something holds SDA low."""
    try:
        i2c.read(_NOBODY)
    except OSError as error:
        return hangs(error)
    return True
