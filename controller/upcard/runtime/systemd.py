"""Tells systemd that the table is ready, and that its game loop still turns."""

import contextlib
import os
import socket

from upcard.contract.timing import NEVER, Millis


def notify(message: str) -> None:
    """Does nothing outside systemd."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
            link.setblocking(False)
            abstract = address.startswith("@")
            link.sendto(
                message.encode(errors="replace"), f"\0{address[1:]}" if abstract else address
            )


def notify_status(text: str) -> None:
    """The line that `systemctl status` shows."""
    notify(f"STATUS={' '.join(text.split())[:1000]}")


class Watchdog:
    """Tells systemd, as often as it asks, that the game loop still runs."""

    def __init__(self) -> None:
        limit = os.environ.get("WATCHDOG_USEC", "")
        self._every: Millis = max(1, int(limit) // 3000) if limit.isdecimal() else 0
        self._due: Millis = 0 if self._every else NEVER

    def feed(self, now: Millis) -> Millis:
        """Returns when it next wants feeding."""
        if now >= self._due:
            notify("WATCHDOG=1")
            self._due = now + self._every
        return self._due
