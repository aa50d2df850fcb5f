"""Finds the multiplexer and the displays on the I2C bus."""

from contextlib import suppress
from typing import NamedTuple

from upcard.devices.displays.i2c import is_held
from upcard.devices.platform import I2c
from upcard.errors import UpcardError

_ADDRESSES = (0x3C, 0x3D)
_SHOW_MEMORY = b"\x00\xa4"  # a command that changes nothing


class Found(NamedTuple):
    """What answered."""

    multiplexer: int | None
    places: list[tuple[int | None, int]]  # each display's channel and address


def scan(i2c: I2c) -> Found:
    _check_free(i2c, "A display")
    multiplexer = next((at for at in range(0x70, 0x78) if _is_multiplexer(i2c, at)), None)
    direct = [address for address in _ADDRESSES if _answers(i2c, address)]
    if multiplexer is None:
        return Found(None, [(None, address) for address in direct])
    # One that is wired straight to the Pi answers on every channel, so any will do for it.
    places: list[tuple[int | None, int]] = [(0, address) for address in direct]
    for channel in range(8):
        i2c.write(multiplexer, bytes([1 << channel]))
        _check_free(i2c, f"The display on channel {channel}")
        places += [(channel, at) for at in _ADDRESSES if at not in direct and _answers(i2c, at)]
    i2c.write(multiplexer, b"\0")
    return Found(multiplexer, places)


def _is_multiplexer(i2c: I2c, address: int) -> bool:
    """Sensors use these addresses too, but do not read back a byte. It ends with no channel."""
    with suppress(OSError):
        for channels in (0b1, 0b10, 0):
            i2c.write(address, bytes([channels]))
            if i2c.read(address) != channels:
                _check_free(i2c, "A display")
                return False
        return True
    return False


def _answers(i2c: I2c, address: int) -> bool:
    with suppress(OSError):
        i2c.write(address, _SHOW_MEMORY)
        return True
    return False


def _check_free(i2c: I2c, suspect: str) -> None:
    if is_held(i2c):
        raise UpcardError(
            f"The I2C bus is hung. {suspect} may hold SDA low: check its wires, then switch the Pi "
            "off and on."
        )
