"""The phones that have paired. Only a hash of each one's token is kept."""

import hashlib
import json
import logging
import secrets
import threading
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from upcard.storage.files import DamageError, read_listing, set_aside, sorted_errors, write_whole

log = logging.getLogger(__name__)
MOST_PHONES = 20  # then the oldest makes way


def fingerprint(token: str) -> str:
    # A token is 256 random bits, so a plain hash cannot be searched.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def read_phones(folder: Path) -> dict[str, dict[str, str]]:
    def is_phone(about: Any) -> bool:
        return all(isinstance(about[key], str) for key in ("kind", "seat", "time"))

    return read_listing(folder / "phones.json", "phones", is_phone)


class Phones:
    """Owns phones.json."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "phones.json"
        self._lock = threading.Lock()
        self.known: dict[str, dict[str, str]] = {}  # by fingerprint
        try:
            self.known = read_phones(folder)
        except DamageError as damage:
            with sorted_errors():
                home = set_aside(self._path, folder)
            log.warning("%s It is kept in %s. Pair each phone again.", damage, home)

    def add(self, kind: str, seat: int) -> str:
        token = secrets.token_urlsafe(32)
        time = datetime.now(UTC).isoformat(timespec="seconds")
        with self._lock:
            kept = dict(list(self.known.items())[1 - MOST_PHONES :])
            self._write(
                kept | {fingerprint(token): {"kind": kind, "seat": str(seat), "time": time}}
            )
        return token

    def revoke(self, phone: str) -> None:
        with self._lock:
            self._write({key: about for key, about in self.known.items() if key != phone})

    def _write(self, phones: dict[str, dict[str, str]]) -> None:
        with sorted_errors():
            write_whole(self._path, json.dumps({"format": 1, "phones": phones}).encode())
        self.known = phones
