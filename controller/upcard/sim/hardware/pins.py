from collections.abc import Callable
from typing import Any

from gpiozero.pins.mock import MockPin


class WiredPin(MockPin):  # type: ignore[misc]
    """gpiozero's mock pin, with a switch to ground or a part that it drives."""

    def __init__(self, *args: Any) -> None:
        self._grounded = False
        self.when_driven: Callable[[bool], None] = lambda high: None
        super().__init__(*args)

    def switch(self, closed: bool) -> None:
        self._grounded = closed
        if closed:
            self.drive_low()
        else:
            self.drive_high()

    def drive_high(self) -> None:
        if not self._grounded:
            super().drive_high()

    def _set_state(self, value: float) -> None:
        changes = bool(value) != self.state
        super()._set_state(value)
        if changes:
            self.when_driven(bool(value))

    def _change_state(self, value: bool) -> bool:
        self.clear_states()  # or the mock keeps every edge for ever
        return bool(super()._change_state(value))
