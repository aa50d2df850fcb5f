"""Mock hardware wired up as the config describes."""

from gpiozero.pins.mock import MockFactory
from PIL import Image

from upcard.config.wiring import Wiring
from upcard.devices.wires import Wires
from upcard.table.debounce import Button
from upcard.virtual.i2c import ModelBus, Multiplexer
from upcard.virtual.module import DisplayModule
from upcard.virtual.pins import SwitchedPin


class Bench:
    def __init__(self, wiring: Wiring) -> None:
        self.wiring = wiring
        self.bus = ModelBus(None if wiring.multiplexer is None else Multiplexer(wiring.multiplexer))
        self.displays: dict[int, DisplayModule] = {}
        for number, display in wiring.displays.items():
            module = DisplayModule(display.driver, display.address, display.rotate == 180)
            self.displays[number] = module
            self.bus.attach(module, display.channel)
        self.wires = Wires(MockFactory(pin_class=SwitchedPin), self.bus)

    def press(self, seat: int, button: Button, down: bool) -> None:
        with self.bus.lock:
            self.wires.pins.pin(self.wiring.buttons[seat, button]).switch(down)

    def plug(self, display: int, plugged_in: bool) -> None:
        with self.bus.lock:
            self.displays[display].plugged_in = plugged_in
            if not plugged_in:
                self.displays[display].lose_power()

    def picture(self, display: int) -> Image.Image:
        with self.bus.lock:
            return self.displays[display].picture()
