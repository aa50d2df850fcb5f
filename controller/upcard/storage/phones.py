"""The phones that are hosts. Only a hash of each one's token is kept."""

import hashlib
import json
import logging
import threading
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from upcard.contract.records import TypedRecord, replace, to_plain
from upcard.errors import UpcardError
from upcard.storage.files import (
    DamageError,
    DiskError,
    read_listing,
    set_aside,
    sorted_errors,
    write_whole,
)
from upcard.storage.host_code import read_code

log = logging.getLogger(__name__)
FILE = "phones.json"
MOST_PHONES = 20  # of those that were approved, and as many of the others
_TO_THE_HOUR = len("2000-01-01T00")  # a phone's use is saved once an hour


class HostPhone(TypedRecord, frozen=True):
    """An entry of phones.json."""

    kind: str  # such as "iPhone"
    time: str  # when it became a host
    used: str = ""
    guest: str = ""  # whose request was approved; empty for a phone that gave a code
    renewal: str = ""  # the host code's, at that time

    @property
    def last_used(self) -> str:
        return self.used or self.time


def fingerprint(token: str) -> str:
    # A token is 256 random bits, so a plain hash cannot be searched.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def read_phones(folder: Path) -> dict[str, HostPhone]:
    return read_listing(folder / FILE, "phones", dict[str, HostPhone]) or {}


def forget_phones(folder: Path) -> None:
    """For after a new code, so that its revoked hosts stay out even if the code's file is lost."""
    with sorted_errors():
        (folder / FILE).unlink(missing_ok=True)


class Phones:
    """Adds and revokes hosts, and keeps them in phones.json."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._phones: dict[str, HostPhone] = {}
        self._renewal = ""
        try:
            self._phones = read_phones(folder)
        except DamageError as damage:
            with sorted_errors():
                home = set_aside(folder / FILE, folder)
            log.warning("%s It is kept in %s. Pair each phone again.", damage, home)

    @property
    def known(self) -> dict[str, HostPhone]:
        """The hosts by fingerprint, oldest first.

        The code's file is read each time, because `upcard pair --new` is another process.
        """
        with suppress(UpcardError):
            if code := read_code(self._folder):
                self._renewal = code.renewal or self._renewal
        return {
            phone: about
            for phone, about in self._phones.items()
            if not self._renewal or about.renewal == self._renewal
        }

    def add(self, phone: str, kind: str, guest: str = "") -> None:
        """Past the limit the oldest makes way, but an approved phone never ousts the owner's."""
        with self._lock:
            phones = self.known
            alike = [key for key, about in phones.items() if bool(about.guest) == bool(guest)]
            if len(alike) >= MOST_PHONES:
                del phones[alike[0]]
            phones[phone] = HostPhone(kind, _now(), guest=guest, renewal=self._renewal)
            self._keep(phones)

    def use_is_news(self, phone: str) -> bool:
        about = self.known.get(phone)
        return about is not None and about.last_used[:_TO_THE_HOUR] != _now()[:_TO_THE_HOUR]

    def note_use(self, phone: str) -> None:
        with self._lock:
            phones = self.known
            if phone in phones:
                phones[phone] = replace(phones[phone], used=_now())
                self._keep(phones)

    def revoke(self, phone: str) -> None:
        with self._lock:
            phones = self.known
            phones.pop(phone, None)
            self._write(phones)
            self._phones = phones

    def _keep(self, phones: dict[str, HostPhone]) -> None:
        """Holds until a restart even if it cannot be saved, since a full disk needs a host."""
        self._phones = phones
        with suppress(DiskError):
            self._write(phones)

    def _write(self, phones: dict[str, HostPhone]) -> None:
        listing = to_plain(phones)
        with sorted_errors():
            write_whole(self._folder / FILE, json.dumps({"format": 1, "phones": listing}).encode())


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
