import threading
from typing import Protocol

from upcard.table.timing import Millis


class Worker(Protocol):
    """A part of the program that never sleeps. Step it at its deadline, or when its bell rings."""

    bell: threading.Event

    def step(self, now: Millis) -> Millis: ...
