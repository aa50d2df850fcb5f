"""Why a display cannot be reached, in words for the log."""

import errno
from typing import NamedTuple

from upcard.config.wiring import DisplayWiring
from upcard.devices.bus import MultiplexerError


class Trouble(NamedTuple):
    begins: str
    ends: str


def hangs(error: OSError) -> bool:
    return error.errno == errno.ETIMEDOUT


def trouble_with(display: DisplayWiring, error: OSError) -> Trouble:
    name = display.name.capitalize()
    if hangs(error) and (isinstance(error, MultiplexerError) or display.channel is None):
        return Trouble(
            "The I2C bus is hung. Unplug the displays one by one to find the cause. "
            "With a multiplexer, wire its RESET pin (reset_pin) to keep the others going.",
            "The I2C bus is free",
        )
    if isinstance(error, MultiplexerError):
        return Trouble(
            "The multiplexer does not answer. Check its power, SDA, SCL and address.",
            "The multiplexer is back",
        )
    fault = "hangs the bus" if hangs(error) else "does not answer"
    return Trouble(f"{name} ({display.place}) {fault}. Check its wires.", f"{name} is back")
