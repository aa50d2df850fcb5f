"""Time is whole milliseconds on a monotonic clock, so deadlines compare exactly."""

from collections.abc import Callable
from typing import TypeAlias

Millis: TypeAlias = int
Clock: TypeAlias = Callable[[], Millis]

SECOND: Millis = 1000
NEVER: Millis = 2**62
COUNTDOWN: Millis = 10 * SECOND


def seconds_left(now: Millis, end: Millis, shown: Millis = COUNTDOWN) -> int | None:
    """What a countdown to `end` shows: nothing until its last stretch."""
    return -((now - end) // SECOND) if end != NEVER and end - now <= shown else None


def next_count(now: Millis, end: Millis, shown: Millis = COUNTDOWN) -> Millis:
    """When that countdown next changes."""
    if end == NEVER:
        return NEVER
    return end - min(shown, (end - now - 1) // SECOND * SECOND)
