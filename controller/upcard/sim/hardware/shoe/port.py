"""The host's end of the shoe's USB cable, as a pyserial port."""

import errno
import sys
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

import serial

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

if sys.platform == "win32":
    TerminalError = serial.SerialException
else:
    from termios import error as TerminalError  # noqa: N812

BUFFER = 4096


class ModelPort(serial.SerialBase):
    """It never blocks. Once unplugged it stays dead, and fails in the ways that Linux's do."""

    def __init__(self, send: Callable[[bytes], None]) -> None:
        self._send = send
        self._lock = threading.Lock()
        self._received = bytearray()
        self.unplugged = False
        super().__init__("modelled shoe", timeout=0, write_timeout=0)

    def deliver(self, data: bytes) -> None:
        with self._lock:
            self._received += data[: BUFFER - len(self._received)]

    def open(self) -> None:
        self.is_open = True

    def close(self) -> None:
        self.is_open = False

    @property
    def in_waiting(self) -> int:
        self._check(OSError)
        return len(self._received)

    def read(self, size: int = 1) -> bytes:
        self._check(serial.SerialException)
        with self._lock:
            data = bytes(self._received[:size])
            del self._received[:size]
        return data

    def write(self, data: "ReadableBuffer", /) -> int:
        self._check(serial.SerialException)
        sent = bytes(data)
        self._send(sent)
        return len(sent)

    def flush(self) -> None:
        self._check(TerminalError)

    def reset_input_buffer(self) -> None:
        self._check(TerminalError)
        with self._lock:
            self._received.clear()

    def reset_output_buffer(self) -> None:
        self._check(TerminalError)

    def _reconfigure_port(self) -> None:
        """A USB port has no speed or parity to set."""

    def _check(self, error: type[Exception]) -> None:
        if not self.is_open:
            raise serial.PortNotOpenError
        if self.unplugged:
            raise error(errno.EIO, "Input/output error")
