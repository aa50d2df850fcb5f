"""Asks an ISO 14443A tag for its UID."""

from binascii import hexlify

from upcard_shoe.mfrc522 import CollisionError, Mfrc522
from upcard_shoe.timer import Timer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

WAKE_UP = b"\x52"  # a short frame, of seven bits
CASCADE_LEVELS = (0x93, 0x95)
ANTICOLLISION, SELECT = 0x20, 0x70
MORE_TO_COME = 0x04  # in the reply to SELECT
POWER_MS = 6  # a tag needs 5 ms to start in the field, or to forget without it
TRIES = 3


def with_crc(data: bytes) -> bytes:
    crc = 0x6363
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0x8408 if crc & 1 else 0)
    return data + bytes([crc & 0xFF, crc >> 8])


def read_tag(timer: Timer, reader: Mfrc522) -> "Generator[int, None, tuple[str, str]]":
    """A status, and the UID in hex if that is OK."""
    for attempt in range(TRIES):
        if attempt:
            yield from timer.allow(POWER_MS)
        reader.field(True)
        try:
            yield from timer.allow(POWER_MS)
            uid = yield from _select(reader)
        except CollisionError:
            return "DOUBLE", ""
        finally:
            reader.field(False)
        if uid:
            return "OK", hexlify(uid).decode()
    return "NOREAD", ""


def _select(reader: Mfrc522) -> "Generator[int, None, bytes]":
    if len((yield from reader.exchange(WAKE_UP, 7))) != 2:
        return b""
    uid = b""
    for level in CASCADE_LEVELS:
        part = yield from reader.exchange(bytes([level, ANTICOLLISION]))
        if len(part) != 5 or part[0] ^ part[1] ^ part[2] ^ part[3] != part[4]:
            break
        # Only the tag with these very bytes replies, which proves that they were heard right.
        reply = yield from reader.exchange(with_crc(bytes([level, SELECT]) + part))
        if reply != with_crc(reply[:1]):
            break
        if not reply[0] & MORE_TO_COME:
            return uid + part[:4]
        uid += part[1:4]  # the first byte only marks a longer UID
    return b""
