import threading
from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Protocol

from upcard.table.timing import Millis


class Worker(Protocol):
    """A part of the program that never sleeps. Step it at its deadline, or when its bell rings."""

    bell: threading.Event

    def step(self, now: Millis) -> Millis: ...


class Runner(Protocol):
    """Steps workers, in real time or virtual."""

    def clock(self) -> Millis: ...

    def running(self, workers: Mapping[str, Worker]) -> AbstractContextManager[None]: ...
