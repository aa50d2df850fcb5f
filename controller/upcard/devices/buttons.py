from collections.abc import Callable
from functools import partial

from gpiozero import DigitalInputDevice, Factory

from upcard.config.wiring import Wiring
from upcard.contract.commands import Edge
from upcard.contract.prompt import Button
from upcard.contract.timing import SECOND, Clock
from upcard.devices.platform import claiming


class Buttons:
    """Posts each raw edge of the buttons' pins, with its time. The table debounces them."""

    def __init__(
        self, wiring: Wiring, pins: Factory, clock: Clock, post: Callable[[Edge], None]
    ) -> None:
        # It only posts: one exception in a callback would kill lgpio's single thread.
        def changed(seat: int, button: Button, ticks: float, level: int) -> None:
            # The kernel's time: while Python is busy, both edges of a tap can arrive together.
            age = max(0, round(pins.ticks_diff(pins.ticks(), ticks) * SECOND))
            post(Edge(seat, button, not level, clock() - age, late=age))

        # Not gpiozero's Button, which polls in a thread. An input that is not kept goes deaf,
        # and so does one whose callback is not kept.
        self._inputs: dict[tuple[int, Button], DigitalInputDevice] = {}
        self._callbacks = {key: partial(changed, *key) for key in wiring.buttons}
        for key, pin in wiring.buttons.items():
            with claiming(pin, self.close):
                self._inputs[key] = DigitalInputDevice(pin, pull_up=True, pin_factory=pins)
            self._inputs[key].pin.when_changed = self._callbacks[key]

    def held_down(self) -> list[tuple[int, Button]]:
        return [key for key, device in self._inputs.items() if device.is_active]

    def close(self) -> None:
        for device in self._inputs.values():
            device.close()
