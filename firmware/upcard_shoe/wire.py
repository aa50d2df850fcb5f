"""Checksummed lines over USB. docs/shoe-protocol.md describes them."""

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

MAX_LINE = 160  # with its newline
MAX_DIGITS = 20  # so that an answer, which echoes the number, fits in a line


def _checksum(payload: bytes) -> bytes:
    return f"{crc32(payload):08x}".encode()


class Command:
    """One line from the host that passed its checksum."""

    def __init__(self, boot: str, run: str, number: str, verb: str) -> None:
        if len(run) != 8 or run.strip("0123456789abcdef"):
            raise ValueError(run)
        if len(number) > MAX_DIGITS or not number.isdigit():
            raise ValueError(number)
        self.boot = boot
        self.run = run
        self.number = int(number)
        self.verb = verb


def read_command(line: bytes) -> "Command | None":
    """None for junk."""
    payload, _, checksum = line.strip().rpartition(b"*")
    if not payload or checksum != _checksum(payload) or max(payload) > 126:
        return None
    try:
        boot, run, number, verb = payload.decode().split()
        return Command(boot, run, number, verb)
    except ValueError:
        return None


class Wire:
    """Neither `read` nor `write` may block. `write` returns how many bytes it took."""

    def __init__(self, read: "Callable[[], bytes]", write: "Callable[[bytes], int]") -> None:
        self._read = read
        self._write = write
        self._partial = b""
        self._unsent = b""

    def receive(self) -> "list[Command]":
        data = self._read()
        if not data:
            return []
        lines = (self._partial + data).split(b"\n")
        self._partial = lines.pop()[:MAX_LINE]  # enough to know that it is too long
        commands = [read_command(line) for line in lines if len(line) < MAX_LINE]
        return [command for command in commands if command]

    def post(self, answer: str) -> None:
        """It replaces what the host has not read of the last one, so nothing piles up."""
        payload = answer.encode()
        self._unsent = b"\n" + payload + b"*" + _checksum(payload) + b"\n"

    def flush(self) -> None:
        if self._unsent:
            self._unsent = self._unsent[self._write(self._unsent) :]
