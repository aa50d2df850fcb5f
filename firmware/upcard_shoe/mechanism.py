"""The rollers and the beams. A motor runs only inside `_run`, which has a time limit."""

from upcard_shoe.timer import Timer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    Output = Callable[[int], object]
    Sensor = Callable[[], int]
    Motor = tuple[Output, Output]

FORWARD, BACK = 0, 1  # which of a motor's two inputs goes high
TRIES = 3
FEED_MS, FEED_BACK_MS = 700, 150
EJECT_MS, EJECT_BACK_MS = 450, 60
SETTLE_MS = 8  # a roller stops before it turns round, and a beam is believed after this long


class Mechanism:
    """Owns the motors and the beams."""

    def __init__(
        self,
        timer: Timer,
        motors: "tuple[Motor, Motor]",
        awake: "Output",
        sensors: "tuple[Sensor, Sensor, Sensor]",
    ) -> None:
        self._timer = timer
        self._feed, self._eject = motors
        self._awake = awake
        self._hopper, self._staging, self._exit = sensors
        self._reached_exit = False
        self.stop()

    def hopper(self) -> bool:
        return not self._hopper()

    def staged(self) -> bool:
        return not self._staging()

    def exit(self) -> bool:
        return not self._exit()

    def clear(self) -> bool:
        return not (self.staged() or self.exit())

    def stop(self) -> None:
        self._awake(0)
        for pin in self._feed + self._eject:
            pin(0)

    def feed(self) -> "Generator[int, None, bool]":
        """Whether a card came to the staging beam."""
        for attempt in range(TRIES):
            if attempt:
                yield from self._run(self._feed[BACK], FEED_BACK_MS)
            yield from self._run(self._feed[FORWARD], FEED_MS, self.staged)
            if self.staged():
                return True
            if not self.hopper():
                break
        return False

    def eject(self) -> "Generator[int, None, bool | None]":
        """Whether the card left. None if it vanished without being driven through the exit."""
        for attempt in range(TRIES):
            if attempt:
                # No further than the exit beam, or it could back out of sight altogether.
                yield from self._run(self._eject[BACK], EJECT_BACK_MS, lambda: not self.exit())
            self._reached_exit = False
            yield from self._run(self._eject[FORWARD], EJECT_MS, self._gone)
            if self.clear():
                return True if self._reached_exit else None
        return False

    def _gone(self) -> bool:
        if self.exit():
            self._reached_exit = True
            return False
        return not self.staged()

    def _run(
        self, pin: "Output", limit: int, until: "Callable[[], bool] | None" = None
    ) -> "Generator[int, None, None]":
        if not (until and until()):
            pin(1)
            self._awake(1)
            yield from self._timer.wait(limit, until)
            self.stop()
        yield from self._timer.wait(SETTLE_MS)
