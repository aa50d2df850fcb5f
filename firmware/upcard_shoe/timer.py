"""Waiting without blocking, on a millisecond counter that wraps round."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

TICKS = 1 << 30  # where time.ticks_ms() wraps on a Pico: every 12 days


class Timer:
    """Slow work is a generator that yields how many milliseconds it can be left alone."""

    def __init__(self) -> None:
        self.now = 0

    def wait(
        self, limit: int, until: "Callable[[], bool] | None" = None
    ) -> "Generator[int, None, bool]":
        """True as soon as `until` holds, or False after `limit` milliseconds."""
        start = self.now
        while not (until and until()):
            remaining = limit - (self.now - start) % TICKS
            if remaining <= 0:
                return False
            yield remaining
        return True

    def allow(
        self, least: int, until: "Callable[[], bool] | None" = None
    ) -> "Generator[int, None, bool]":
        """The same, but the time is a minimum. `wait` counts from when this step began."""
        if until and until():
            return True
        yield 1  # the next step's time is after the work that is being waited for
        return (yield from self.wait(least, until))
