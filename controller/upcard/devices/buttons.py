from collections.abc import Callable
from functools import partial

from gpiozero import DigitalInputDevice, Factory

from upcard.config.wiring import Wiring
from upcard.contract.commands import Edge
from upcard.contract.prompt import Button
from upcard.contract.timing import Clock
from upcard.devices.platform import claiming


class Buttons:
    """Owns the buttons' pins, and posts each raw edge with its time. The table debounces them."""

    def __init__(
        self, wiring: Wiring, pins: Factory, clock: Clock, post: Callable[[Edge], None]
    ) -> None:
        # It only posts: one exception in a callback would kill lgpio's single thread.
        def changed(seat: int, button: Button, down: bool) -> None:
            post(Edge(seat, button, down, clock()))

        # Not gpiozero's Button, which polls in a thread. An input that is not kept goes deaf.
        self._inputs: dict[tuple[int, Button], DigitalInputDevice] = {}
        for (seat, button), pin in wiring.buttons.items():
            with claiming(pin, self.close):
                device = DigitalInputDevice(pin, pull_up=True, pin_factory=pins)
            device.when_activated = partial(changed, seat, button, True)
            device.when_deactivated = partial(changed, seat, button, False)
            self._inputs[seat, button] = device

    def held_down(self) -> list[tuple[int, Button]]:
        return [key for key, device in self._inputs.items() if device.is_active]

    def close(self) -> None:
        for device in self._inputs.values():
            device.close()
