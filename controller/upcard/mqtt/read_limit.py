"""Keeps a flood on the broker from taking the processor.

Each message costs a share of a second, by its count or by its size, whichever is more. `_paid_at`
is the time by which all that was read is paid for, and `wait` sleeps until then. Quiet time earns
at most a second of credit. If there has been no credit for too long, the socket holds a backlog.
"""

import time
from collections.abc import Callable

MESSAGE_RATE = 1000  # in a second
BYTE_RATE = 1_000_000
MOST_BEHIND = 5  # seconds


class ReadLimit:
    """A token bucket that holds one second's worth. The rest waits in the socket."""

    def __init__(
        self,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._clock = clock
        self._sleep = sleep
        self._paid_at = 0.0
        self._spare_at = clock()  # when there was last some to spare

    @property
    def is_overrun(self) -> bool:
        """So much is waiting that what comes next is out of date."""
        return self._paid_at > self._spare_at + MOST_BEHIND

    def count(self, size: int, is_retained: bool = False) -> None:
        """What is retained never overruns, since a new connection would only bring it again."""
        cost = max(1 / MESSAGE_RATE, size / BYTE_RATE)
        now = self._clock()
        if is_retained or self._paid_at < now - 0.5:
            self._spare_at = now
        self._paid_at = max(self._paid_at, now - 1) + cost

    def wait(self) -> None:
        owed = self._paid_at - self._clock()
        if owed > 0:
            self._sleep(owed)
