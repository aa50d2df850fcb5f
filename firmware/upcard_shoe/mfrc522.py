"""NXP's MFRC522 on SPI: sends a frame to a tag and collects the reply. Names are NXP's."""

from upcard_shoe.timer import Timer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

COMMAND = 0x01
COM_IRQ = 0x04
ERROR = 0x06
FIFO_DATA = 0x09
FIFO_LEVEL = 0x0A
BIT_FRAMING = 0x0D
TX_CONTROL = 0x14
TX_ASK = 0x15
VERSION = 0x37

IDLE, TRANSCEIVE = 0x00, 0x0C  # commands; both also clear RcvOff, which a reset sets
RX_IRQ, EVERY_IRQ = 0x20, 0x7F
COLL_ERR, FRAME_ERRS = 0x08, 0x13  # the latter is BufferOvfl, ParityErr and ProtocolErr
FLUSH_BUFFER = START_SEND = 0x80
FORCE_100_ASK = 0x40
FIELD_OFF, FIELD_ON = 0x80, 0x83

REPLY_MS = 5  # the longest exchange here takes about 1.2 ms at 106 kbit/s


class CollisionError(Exception):
    """Two tags replied at once."""


class Mfrc522:
    """`transfer` clocks bytes out under one chip select, and returns those that came in."""

    def __init__(self, timer: Timer, transfer: "Callable[[bytes], bytes]") -> None:
        self._timer = timer
        self._transfer = transfer

    def fitted(self) -> bool:
        # Clones have versions of their own; an empty socket reads all zeros or all ones.
        return self._read(VERSION)[0] not in (0x00, 0xFF)

    def field(self, on: bool) -> None:
        """Everything else stays at its reset value, so a chip that browns out recovers here."""
        self._write(TX_ASK, FORCE_100_ASK)
        self._write(TX_CONTROL, FIELD_ON if on else FIELD_OFF)

    def exchange(self, frame: bytes, last_bits: int = 0) -> "Generator[int, None, bytes]":
        """The reply, or nothing if there is none or it is damaged. `last_bits` of 0 means 8."""
        self._write(COMMAND, IDLE)
        self._write(COM_IRQ, EVERY_IRQ)  # with its top bit low, this clears them
        self._write(FIFO_LEVEL, FLUSH_BUFFER)
        self._write(FIFO_DATA, *frame)
        self._write(COMMAND, TRANSCEIVE)
        self._write(BIT_FRAMING, START_SEND | last_bits)
        replied = yield from self._timer.allow(REPLY_MS, self._replied)
        self._write(BIT_FRAMING, 0)
        errors = self._read(ERROR)[0]
        if errors & COLL_ERR:
            raise CollisionError
        if not replied or errors & FRAME_ERRS:
            return b""
        return self._read(FIFO_DATA, self._read(FIFO_LEVEL)[0] & 0x7F)

    def _replied(self) -> bool:
        return bool(self._read(COM_IRQ)[0] & RX_IRQ)

    def _read(self, register: int, count: int = 1) -> bytes:
        # Each value comes back one byte after its address.
        return self._transfer(bytes([0x80 | register << 1] * count) + b"\0")[1:]

    def _write(self, register: int, *values: int) -> None:
        self._transfer(bytes([register << 1]) + bytes(values))
