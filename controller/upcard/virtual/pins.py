from typing import Any

from gpiozero.pins.mock import MockPin


class SwitchedPin(MockPin):  # type: ignore[misc]
    """gpiozero's mock pin with a switch to ground, which beats the pull-up while it is closed."""

    def __init__(self, *args: Any) -> None:
        self._grounded = False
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

    def _change_state(self, value: bool) -> bool:
        self.clear_states()  # or the mock keeps every edge for ever
        return bool(super()._change_state(value))
