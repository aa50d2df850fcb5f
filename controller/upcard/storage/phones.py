"""The phones that have paired. Only a hash of each one's token is kept."""

import hashlib
import json
import logging
import secrets
import threading
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from upcard.storage.files import (
    DamageError,
    DiskError,
    read_listing,
    set_aside,
    sorted_errors,
    write_whole,
)

log = logging.getLogger(__name__)
MOST_PHONES = 20  # then the oldest makes way
_TO_THE_HOUR = len("2000-01-01T00")  # a phone's use is saved once an hour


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
        with self._lock:
            kept = dict(list(self.known.items())[1 - MOST_PHONES :])
            self._write(
                kept | {fingerprint(token): {"kind": kind, "seat": str(seat), "time": _now()}}
            )
        return token

    def use_is_news(self, phone: str) -> bool:
        about = self.known.get(phone)
        return (
            about is not None
            and about.get("used", about["time"])[:_TO_THE_HOUR] != _now()[:_TO_THE_HOUR]
        )

    def note_use(self, phone: str) -> None:
        with self._lock, suppress(DiskError):  # the panel is needed most when the disk is full
            if about := self.known.get(phone):
                self.known = self.known | {phone: about | {"used": _now()}}
                self._write(self.known)

    def revoke(self, phone: str) -> None:
        with self._lock:
            self._write({key: about for key, about in self.known.items() if key != phone})

    def _write(self, phones: dict[str, dict[str, str]]) -> None:
        with sorted_errors():
            write_whole(self._path, json.dumps({"format": 1, "phones": phones}).encode())
        self.known = phones


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
