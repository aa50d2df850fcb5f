"""Keeps a flood on the broker from taking the processor."""

import time
from collections.abc import Callable

MESSAGE_RATE, BYTE_RATE = 1000, 1_000_000  # in a second


class ReadLimit:
    """A token bucket that holds one second's worth. The broker queues or drops the rest."""

    def __init__(
        self,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._clock, self._sleep, self._paid_at = clock, sleep, 0.0

    def count(self, size: int) -> None:
        cost = max(1 / MESSAGE_RATE, size / BYTE_RATE)
        self._paid_at = max(self._paid_at, self._clock() - 1) + cost

    def wait(self) -> None:
        if (owed := self._paid_at - self._clock()) > 0:
            self._sleep(owed)
