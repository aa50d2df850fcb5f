"""A modelled buzzer."""

from collections.abc import Callable

from upcard.config.wiring import BuzzerWiring
from upcard.sim.hardware.pins import WiredPin

_OWN_PITCH = 2300  # an active buzzer's, in hertz


class ModelBuzzer:
    """Listens to the buzzer's pin, and counts the notes that it plays."""

    def __init__(self, wiring: BuzzerWiring, pin: WiredPin, on_change: Callable[[], None]) -> None:
        self._wiring = wiring
        self._pin = pin
        self._on_change = on_change
        self.notes = 0
        self.last_pitch = 0
        self._sounding = 0
        pin.when_driven = self._listen

    @property
    def is_energised(self) -> bool:
        """A steady current sounds an active buzzer, and only warms a passive one."""
        return not self._pin.frequency and self._pin.is_high != self._wiring.active_low

    @property
    def pitch(self) -> int:
        """0 in silence."""
        if self._wiring.passive:
            return round(self._pin.frequency) if 0 < self._pin.state < 1 else 0
        return _OWN_PITCH if self.is_energised else 0

    def _listen(self) -> None:
        pitch = self.pitch if self._pin.function == "output" else 0
        if pitch not in (0, self._sounding):
            self.notes += 1
            self.last_pitch = pitch
        self._sounding = pitch
        self._on_change()
