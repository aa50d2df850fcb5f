"""The wire to every display's RES pin."""

from collections.abc import Callable

from gpiozero import Factory

from upcard.contract.timing import Millis
from upcard.devices.platform import output

# The chips ask for microseconds, but modules put a capacitor on that pin.
HELD_LOW: Millis = 10
RECOVERY: Millis = 100


class ResetLine:
    """Pulses that pin, and says how long the displays must wait. It starts with a pulse."""

    def __init__(self, pin: int, pins: Factory) -> None:
        self._pin = output(pin, pins, active_high=False)
        self._waits: list[Millis] = []
        self._next_at: Millis = 0
        self.pulse()

    def pulse(self) -> None:
        self._waits = [HELD_LOW, RECOVERY]

    def busy_until(self, now: Millis) -> Millis:
        """Goes on with the pulse. The displays listen once this is no later than `now`."""
        if self._waits and now >= self._next_at:
            self._pin.value = len(self._waits) == 2
            self._next_at = now + self._waits.pop(0)
        return self._next_at

    def run(self, wait: Callable[[Millis], None]) -> None:
        """The whole pulse, for a program that can wait."""
        while self._waits:
            now = self._next_at
            wait(self.busy_until(now) - now)

    def close(self) -> None:
        self._pin.close()
