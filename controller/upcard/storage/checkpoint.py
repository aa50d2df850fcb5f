"""scores.json: the evening's scores as far as some row of the ledger, to go on from.

It holds nothing that the ledger does not. One that is missing, damaged or from another version is
passed over, and the ledger is read in its place.
"""

from pathlib import Path
from typing import TypeVar

from upcard.contract.records import DecodeError, Raw, TypedRecord, from_json, to_json
from upcard.storage.files import write_whole
from upcard.storage.schema import checksum

FILE = "scores.json"
_FORMAT = 1  # raise it when the scores are worked out or kept differently
_T = TypeVar("_T")


class _Checkpoint(TypedRecord, frozen=True):
    format: int
    crc: int
    scores: Raw


def load(folder: Path, kind: type[_T]) -> _T | None:
    try:
        saved = from_json((folder / FILE).read_bytes(), _Checkpoint)
        text = bytes(saved.scores).decode()
        if saved.format == _FORMAT and saved.crc == checksum("scores", text):
            return from_json(text, kind)
    except (OSError, DecodeError, UnicodeDecodeError):
        pass
    return None


def save(folder: Path, scores: object) -> None:
    text = to_json(scores)
    saved = _Checkpoint(_FORMAT, checksum("scores", text), Raw(text.encode()))
    write_whole(folder / FILE, to_json(saved).encode())
