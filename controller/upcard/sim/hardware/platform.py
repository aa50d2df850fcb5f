"""Mock hardware wired up as the config describes."""

import random
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gpiozero.pins.mock import MockFactory, MockPin
from PIL import Image

from upcard.config.wiring import Wiring
from upcard.contract.prompt import Button
from upcard.devices.platform import Platform
from upcard.sim.hardware.disk import ModelDisk
from upcard.sim.hardware.display import DisplayModule
from upcard.sim.hardware.faults import MISHAPS, POWER, Fault, display_part
from upcard.sim.hardware.i2c import Chip, ModelBus, Multiplexer

if TYPE_CHECKING:
    from upcard.sim.hardware.shoe.model import ModelShoe


class MockPlatform(Platform):
    """Owns the modelled parts, and the buttons and faults that act on them."""

    def __init__(self, wiring: Wiring, disk: ModelDisk | None = None) -> None:
        self.wiring = wiring
        self.disk = disk or ModelDisk()
        self.on_change: Callable[[], None] = lambda: None  # anything that can be seen or heard
        self.faults: frozenset[Fault] = frozenset()
        self._pressed: set[tuple[int, Button]] = set()
        multiplexer = None if wiring.multiplexer is None else Multiplexer(wiring.multiplexer)
        self.bus = ModelBus(multiplexer, self._changed)
        self.shoe: ModelShoe | None = None
        if wiring.shoe:
            from upcard.sim.hardware.shoe import model  # it brings pyserial

            self.shoe = model.ModelShoe(random.Random(0), wiring.shoe.reader, self._changed)
        open_shoe = self.shoe.open_port if self.shoe else None
        super().__init__(WiredFactory(pin_class=WiredPin), self.bus, open_shoe)
        self._switches = {pin: self.pins.pin(pin) for pin in wiring.buttons.values()}
        self.beeps = 0
        for pin in wiring.lamps.values():
            self.pins.pin(pin).when_driven = lambda high: self._changed()
        self.pins.pin(wiring.buzzer_pin).when_driven = self._drive_buzzer
        self._chips: dict[str, Chip] = {"multiplexer": multiplexer} if multiplexer else {}
        if multiplexer and wiring.reset_pin:
            self.pins.pin(wiring.reset_pin).when_driven = multiplexer.drive_reset
        self.displays: dict[int, DisplayModule] = {}
        for number, display in wiring.displays.items():
            module = DisplayModule(display.driver, display.address, display.rotate == 180)
            self.displays[number] = self._chips[display_part(number)] = module
            self.bus.attach(module, display.channel)

    def press(self, seat: int, button: Button, down: bool) -> None:
        with self.bus.lock:
            (self._pressed.add if down else self._pressed.discard)((seat, button))
            self._switch(seat)

    def set_fault(self, fault: Fault, present: bool) -> None:
        with self.bus.lock:
            if fault.lasts:
                self.faults = self.faults | {fault} if present else self.faults - {fault}
            elif present and fault.part in self._chips:
                self._chips[fault.part].lose_power()
            for part, chip in self._chips.items():
                chip.plugged_in = self.faults.isdisjoint({POWER, Fault(part, "unplug")})
                chip.hanging = Fault(part, "hang") in self.faults
                if not chip.plugged_in:
                    chip.lose_power()
            if self.shoe and fault == POWER:  # it runs from the Pi's USB
                self.shoe.set_fault("unplug", present or Fault("shoe", "unplug") in self.faults)
            elif self.shoe and fault.kind in MISHAPS:
                if present:
                    self.shoe.befall(fault.kind)
            elif self.shoe and fault.part == "shoe":
                self.shoe.set_fault(fault.kind, present)
            for seat, _ in self.wiring.buttons:
                self._switch(seat)
            kinds = (fault.kind for fault in sorted(self.faults) if fault.part in ("disk", "power"))
            self.disk.fault = next(kinds, None)
        self._changed()

    def picture(self, display: int) -> Image.Image:
        with self.bus.lock:
            return self.displays[display].picture()

    def is_high(self, pin: int | None) -> bool:
        """Whether a lamp or the buzzer on this pin is on."""
        wire = pin and self.pins.pin(pin)
        return bool(wire and wire.function == "output" and wire.state)

    def _drive_buzzer(self, high: bool) -> None:
        self.beeps += high
        self._changed()

    def _changed(self) -> None:
        self.on_change()

    def _switch(self, seat: int) -> None:
        faults = {fault.kind for fault in self.faults if fault.part == f"button {seat}"}
        pins = [self.wiring.buttons[seat, button] for button in Button]
        for button, pin in zip(Button, pins[::-1] if "swapped" in faults else pins, strict=True):
            closed = (seat, button) in self._pressed or button in faults
            self._switches[pin].switch(closed and f"dead-{button}" not in faults)


class WiredFactory(MockFactory):  # type: ignore[misc]
    """gpiozero's mock pins. Their edges are delivered at once, however slow this computer is."""

    @staticmethod
    def ticks_diff(later: float, earlier: float) -> float:
        return 0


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
