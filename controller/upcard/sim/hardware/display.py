"""A display module: a controller, its glass, and its RES pin."""

from PIL import Image

from upcard.config.wiring import DisplayWiring
from upcard.contract.timing import Millis
from upcard.sim.hardware.controllers import CONTROLLERS

SIZE = (128, 64)
_CONTINUES = 0x80  # an I2C control byte's Co bit
_IS_DATA = 0x40  # its D/C bit


class DisplayModule:
    """A display. If its RES is wired, it hears nothing from power-on until a pulse."""

    def __init__(self, wiring: DisplayWiring, has_reset_pin: bool = False) -> None:
        self.wiring = wiring
        self.address = wiring.address
        self.plugged_in = True
        self.hanging = False
        self.controller = CONTROLLERS[wiring.driver]()
        self.changes = 0  # counts up, so that a watcher need not compare pictures
        self._has_reset_pin = has_reset_pin
        self.listening = not has_reset_pin
        self._low_since: Millis | None = None

    def receive(self, transfer: bytes) -> None:
        """Over I2C."""
        while transfer:
            control = transfer[0]
            end = 2 if control & _CONTINUES else len(transfer)
            self.take(transfer[1:end], bool(control & _IS_DATA))
            transfer = transfer[end:]

    def take(self, payload: bytes, is_data: bool) -> None:
        self.controller.receive(payload, is_data)
        self.changes += 1

    def drive_reset(self, high: bool, now: Millis) -> None:
        """A pulse with no time in it may be shorter than the 10 µs that the slowest chip needs."""
        if not high:
            self.lose_power()
            self.listening = False
            self._low_since = now
        elif self._low_since is not None:
            self.listening = now > self._low_since
            self._low_since = None

    def lose_power(self) -> None:
        """For a moment, after which the controller is as after a reset."""
        self.controller = type(self.controller)()
        self.changes += 1

    def unplug(self) -> None:
        self.lose_power()
        self.listening = not self._has_reset_pin

    @property
    def brightness(self) -> float:
        """0 when dark. Even the lowest contrast gives some light."""
        chip = self.controller
        return 0.3 + 0.7 * chip.contrast / 255 if chip.on and chip.supplied else 0

    def picture(self) -> Image.Image:
        """What someone in front of the display sees."""
        if not self.brightness or self.controller.all_lit:
            return Image.new("1", SIZE, 255 if self.brightness else 0)
        image = self.controller.glass(self.wiring.first_column)
        return image.transpose(Image.Transpose.ROTATE_180) if self.wiring.rotate else image
