"""Pairing codes. One works only while a seat's display shows it."""

import secrets
import threading
from collections.abc import Callable, Collection

from upcard.screens.model import Invitation

MOST_TRIES = 5


class PairingCodes:
    """Owns the codes on show, and the count of wrong tries."""

    def __init__(self, address: Callable[[], str]) -> None:
        self._address = address
        self._lock = threading.Lock()
        self._open: dict[int, Invitation] = {}
        self._spent: set[int] = set()
        self._tries = 0

    def invitations(self, seats: Collection[int]) -> dict[int, Invitation]:
        """For the seats that are asking now. Any other seat's code is dropped."""
        with self._lock:
            self._spent &= set(seats)
            self._tries = self._tries if self._open else 0
            self._open = {seat: self._open.get(seat) or self._invitation() for seat in seats}
            return self._open

    def admit(self, code: str) -> tuple[int | None, set[int]]:
        """The seat whose code this is, if any, and the seats whose codes are now spent."""
        with self._lock:
            typed = "".join(code.split()).encode(errors="replace")
            for seat, invitation in self._open.items():
                if seat not in self._spent and secrets.compare_digest(
                    invitation.code.encode(), typed
                ):
                    self._spent.add(seat)
                    return seat, {seat}
            self._tries += 1
            if self._tries >= MOST_TRIES:
                self._spent |= self._open.keys()
            return None, self._spent.copy()

    def _invitation(self) -> Invitation:
        return Invitation(self._address(), f"{secrets.randbelow(10**6):06}")
