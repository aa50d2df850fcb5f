"""gpiozero's mock pins, with what is wired to them."""

from collections.abc import Callable
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin

_LAST_PULLED_UP = 8  # by a Pi, as it boots; the pins after it are pulled down


class WiredFactory(MockFactory):  # type: ignore[misc]
    """Its edges are delivered at once, however slow this computer is."""

    def __init__(self) -> None:
        super().__init__(pin_class=WiredPin)

    @staticmethod
    def ticks_diff(later: float, earlier: float) -> float:
        return 0


class WiredPin(MockPWMPin):  # type: ignore[misc]
    """A pin with a switch to ground, or a part that it drives."""

    def __init__(self, *args: Any) -> None:
        self._grounded = self.was_driven = False
        self.when_driven: Callable[[], None] = lambda: None  # or let go
        super().__init__(*args)

    @property
    def is_high(self) -> bool:
        """As a part that is wired to it sees it."""
        if self._function == "output":
            return bool(self._state)
        return self._pull == "up" or int(self.info.name.removeprefix("GPIO")) <= _LAST_PULLED_UP

    def switch(self, closed: bool) -> None:
        self._grounded = closed
        if self._function == "output":
            return
        if closed:
            self.drive_low()
        else:
            self.drive_high()

    def drive_high(self) -> None:
        if not self._grounded:
            super().drive_high()

    def _set_state(self, value: float) -> None:
        super()._set_state(value)
        self.was_driven = True
        self.when_driven()

    def _set_function(self, value: str) -> None:
        let_go = self._function == "output" != value
        super()._set_function(value)
        if let_go:
            self.when_driven()

    def _set_frequency(self, value: float | None) -> None:
        if value is not None or self._frequency is not None:
            super()._set_frequency(value)

    def _change_state(self, value: float) -> bool:
        self.clear_states()  # or the mock keeps every edge for ever
        return bool(super()._change_state(value))
