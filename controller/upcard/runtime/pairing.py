"""How a phone gets to the table: its address, and a code that works while a display shows it."""

import contextlib
import secrets
import socket
import threading
from collections.abc import Callable, Collection, Iterator

from upcard.screens.model import Invitation

MOST_TRIES = 5
ANYWHERE = "0.0.0.0"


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

    def join(self) -> Invitation:
        """To take a seat, which needs no code."""
        return Invitation(self._address())

    def _invitation(self) -> Invitation:
        return Invitation(self._address(), f"{secrets.randbelow(10**6):06}")


def own_name() -> str:
    return socket.gethostname().partition(".")[0].lower()


def address_for_phones(host: str, port: int) -> str:
    """Asked afresh for each pairing: the network may come up long after the table."""
    if host == ANYWHERE:
        host = next(_addresses(), f"{own_name()}.local")
    return host if port == 80 else f"{host}:{port}"


def _addresses() -> Iterator[str]:
    import ifaddr  # only a table with a panel needs it

    with contextlib.suppress(OSError):
        # Wi-Fi first: it is what a hotspot's phones can reach.
        adapters = sorted(ifaddr.get_adapters(), key=lambda a: (a.name[0] != "w", a.name[0] != "e"))
        found = (ip.ip for adapter in adapters for ip in adapter.ips)
        yield from (ip for ip in found if isinstance(ip, str) and not ip.startswith("127."))
