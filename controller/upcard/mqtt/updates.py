"""All that the game's thread does for the broker: it leaves each update here."""

import socket
from collections import deque
from contextlib import suppress

from upcard.contract.events import Fact, Update
from upcard.contract.view import View

MOST_VIEWS = 100


class Updates:
    """The views that have yet to be told, with a socket that is readable when there are any."""

    def __init__(self, view: View) -> None:
        self.latest = view
        self.stored = False  # whether the history has grown
        self._views = deque[View](maxlen=MOST_VIEWS)
        self.wakeup, self._waker = socket.socketpair()
        for end in (self.wakeup, self._waker):
            end.setblocking(False)

    def __bool__(self) -> bool:
        return bool(self._views)

    def add(self, update: Update) -> None:
        if any(isinstance(event, Fact) for event in update.events):
            self.stored = True
        self.latest = update.view
        self._views.append(update.view)
        if len(self._views) == 1:
            self.wake()

    def take(self) -> list[View]:
        return [self._views.popleft() for _ in range(len(self._views))]

    def wake(self) -> None:
        with suppress(OSError):  # it is full of wakeups, or closed
            self._waker.send(b"!")

    def clear_wakeup(self) -> None:
        with suppress(BlockingIOError):
            self.wakeup.recv(4096)

    def close(self) -> None:
        self._waker.close()
        self.wakeup.close()
