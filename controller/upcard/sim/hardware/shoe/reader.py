"""An MFRC522's registers, and the tags in its field. The tests also run this under MicroPython."""

from binascii import unhexlify

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Registers.
COMMAND = 0x01
COM_IRQ = 0x04
ERROR = 0x06
FIFO_DATA = 0x09
FIFO_LEVEL = 0x0A
BIT_FRAMING = 0x0D
TX_CONTROL = 0x14
TX_ASK = 0x15
VERSION = 0x37
AFTER_RESET = {COMMAND: 0x20, COM_IRQ: 0x14, TX_CONTROL: 0x80, VERSION: 0x92}

# A command, and the bits of COM_IRQ and ERROR.
TRANSCEIVE = 0x0C
TX_IRQ = 0x40
RX_IRQ = 0x20
ERR_IRQ = 0x02
COLL_ERR = 0x08


def crc_a(data: bytes) -> bytes:
    crc = 0x6363
    for byte in data:
        mixed = (byte ^ crc) & 0xFF
        mixed = (mixed ^ mixed << 4) & 0xFF
        crc = crc >> 8 ^ mixed << 8 ^ mixed << 3 ^ mixed >> 4
    return crc.to_bytes(2, "little")


class Tag:
    """ISO 14443A as far as selection. A frame out of turn sends it back to sleep."""

    def __init__(self, uid: str) -> None:
        raw = unhexlify(uid)
        self._parts = [raw] if len(raw) == 4 else [b"\x88" + raw[:3], raw[3:]]
        self._level: int | None = None

    def hear(self, frame: bytes, last_bits: int) -> bytes:
        level = self._level
        self._level = None
        if level is None:
            if last_bits != 7 or frame not in (b"\x26", b"\x52"):
                return b""
            self._level = 0
            return b"\x04\x00" if len(self._parts) == 1 else b"\x44\x00"
        if last_bits or level == len(self._parts):
            return b""
        part = self._parts[level]
        code = 0x93 + 2 * level
        part += bytes([part[0] ^ part[1] ^ part[2] ^ part[3]])
        if frame == bytes([code, 0x20]):
            self._level = level
            return part
        select = bytes([code, 0x70]) + part
        if frame != select + crc_a(select):
            return b""
        self._level = level + 1
        reply = b"\x00" if self._level == len(self._parts) else b"\x04"
        return reply + crc_a(reply)


class ModelReader:
    """Answers SPI transactions as an MFRC522 would, and talks to the tags in its field."""

    def __init__(self, in_range: "Callable[[], list[str]]") -> None:
        self._in_range = in_range
        self._registers = dict(AFTER_RESET)
        self._fifo = b""
        self._powered: dict[str, Tag] = {}

    def transfer(self, data: bytes) -> bytes:
        """One SPI transaction: a run of addresses to read, or one address and what to write."""
        if data[0] & 0x80:
            return b"\0" + bytes([self._read(address >> 1 & 0x3F) for address in data[:-1]])
        for value in data[1:]:
            self._write(data[0] >> 1, value)
        return bytes(len(data))

    def _read(self, register: int) -> int:
        if register == FIFO_DATA:
            first = self._fifo[:1]
            self._fifo = self._fifo[1:]
            return first[0] if first else 0
        return len(self._fifo) if register == FIFO_LEVEL else self._registers.get(register, 0)

    def _write(self, register: int, value: int) -> None:
        if register == FIFO_DATA:
            self._fifo += bytes([value])
        elif register == FIFO_LEVEL:
            self._fifo = b"" if value & 0x80 else self._fifo
        elif register == COM_IRQ:
            raised = self._registers[COM_IRQ]
            if value & 0x80:  # the top bit says whether the others are set or cleared
                self._registers[COM_IRQ] = raised | (value & 0x7F)
            else:
                self._registers[COM_IRQ] = raised & ~value
        else:
            self._registers[register] = value
        if register == TX_CONTROL and not value & 0x03:
            self._powered = {}
        if register == BIT_FRAMING and value & 0x80 and self._registers[COMMAND] == TRANSCEIVE:
            self._send(value & 0x07)

    def _send(self, last_bits: int) -> None:
        frame = self._fifo
        self._fifo = b""
        audible = self._registers[TX_CONTROL] & 0x03 and self._read(TX_ASK) & 0x40
        uids = self._in_range() if audible else []
        self._powered = {uid: self._powered.get(uid) or Tag(uid) for uid in uids}
        replies = {tag.hear(frame, last_bits) for tag in self._powered.values()} - {b""}
        self._registers[ERROR] = COLL_ERR if len(replies) > 1 else 0
        self._registers[COM_IRQ] |= TX_IRQ | (ERR_IRQ if len(replies) > 1 else 0)
        if replies:
            self._fifo = min(replies)
            self._registers[COM_IRQ] |= RX_IRQ
