"""Finds and opens the shoe's serial port."""

from collections.abc import Callable
from typing import Protocol, TypeAlias

PICO = (0x2E8A, 0x0005)  # the USB ids of MicroPython on a Pico


class Port(Protocol):
    """As much of pyserial as the link uses. Each raises only OSError after an unplug."""

    def read(self, size: int = 1, /) -> bytes: ...

    def write(self, data: bytes, /) -> int | None: ...

    def close(self) -> None: ...


OpenPort: TypeAlias = Callable[[], Port]


def find_port(configured: str) -> str:
    """Asked anew each time: a shoe that is plugged back in may have another name."""
    from serial.tools import list_ports  # only a table with a shoe needs pyserial

    found = (port.device for port in list_ports.comports() if (port.vid, port.pid) == PICO)
    if name := configured or min(found, default=""):
        return name
    raise FileNotFoundError("no Pico with MicroPython is plugged in")


def open_port(configured: str) -> Port:
    import serial

    return serial.Serial(
        find_port(configured), 115200, timeout=0, write_timeout=0.2, exclusive=True
    )
