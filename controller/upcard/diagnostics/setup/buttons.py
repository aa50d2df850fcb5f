"""Learns each button's pin from a press of it."""

from collections.abc import Collection, Sequence
from contextlib import closing

from upcard.config.wiring import Wiring
from upcard.contract.fittings import DEALER, Fittings
from upcard.contract.message import English, Text
from upcard.contract.prompt import MAIN_BUTTONS, Button
from upcard.devices.platform import Platform
from upcard.diagnostics.machine import Machine
from upcard.diagnostics.setup.person import Person, agrees, which_pin
from upcard.diagnostics.setup.workbench import Easel, Listener
from upcard.errors import UpcardError
from upcard.screens.model import Pattern

_HEADER = range(4, 28)
_SIDES = {Button.HIT: ", on the left", Button.STAND: ", on the right"}


class ButtonFinder:
    """Asks for each button in turn, and listens on every pin that is free."""

    def __init__(
        self, person: Person, machine: Machine, platform: Platform, wiring: Wiring
    ) -> None:
        self._person = person
        self._machine = machine
        self._platform = platform
        self._wiring = wiring
        self._listener = Listener(machine, platform, wiring)
        self._pins: dict[tuple[int, Button], int] = {}
        self._outputs: list[int] = []  # a pull-up could light or sound them, so only if asked

    def learn(
        self, seats: Sequence[int], outputs: Collection[int]
    ) -> dict[tuple[int, Button], int]:
        wiring = self._wiring
        more = agrees(self._person, "Has any seat a DOUBLE or a SPLIT button?", default=False)
        taken = {*self._machine.reserved_pins(), *wiring.used_pins, *self._bus_pins()}
        self._outputs = sorted(set(outputs) - taken)
        with (
            closing(Easel(wiring, self._platform, self._machine)) as easel,
            closing(self._listener),
        ):
            free = [pin for pin in _HEADER if pin not in taken and pin not in outputs]
            self._listener.listen(free)
            easel.show({number: Pattern(number, "") for number in wiring.displays})
            for seat in seats:
                self._learn_seat(seat, tuple(Button) if more else MAIN_BUTTONS, easel)
        return self._pins

    def _bus_pins(self) -> list[int]:
        """Reading a pin takes it from an I2C bus that an overlay has put there."""
        bus = self._wiring.i2c_bus
        if self._wiring.spi or bus < 2:
            return []
        if not agrees(self._person, f"Is bus {bus} on GPIOs?", default=True):
            return []
        return [which_pin(self._person, f"its {wire}", (), None) for wire in ("SDA", "SCL")]

    def _learn_seat(self, seat: int, buttons: tuple[Button, ...], easel: Easel) -> None:
        display = Fittings(frozenset(self._wiring.displays)).shown_on(seat, ()) or DEALER
        for button in buttons:
            easel.write(display, Pattern(seat, _caption(button)))
            if pin := self._pressed(seat, button):
                self._pins[seat, button] = pin
                self._person.tell(f"  GPIO {pin}")
            elif button is Button.HIT:
                break
        easel.write(display, Pattern(display, ""))

    def _pressed(self, seat: int, button: Button) -> int | None:
        """None if the seat has no such button."""
        where = _SIDES.get(button, ", or its HIT if it has none")
        text = f"Press seat {seat}'s {button.name} button{where}."
        buttons_by_pin = {pin: wire for wire, pin in self._pins.items()}
        while True:
            self._listener.forget()
            self._person.ask_to_press(seat, button, text)
            pin = self._listener.next_press()
            if pin is None:
                if self._gives_up(seat, button):
                    return None
                continue
            if pin not in buttons_by_pin:
                return pin
            its_seat, its_button = buttons_by_pin[pin]
            if its_seat == seat and its_button is Button.HIT and button not in MAIN_BUTTONS:
                return None
            self._person.tell(f"  That is seat {its_seat}'s {its_button.name}, on GPIO {pin}.")

    def _gives_up(self, seat: int, button: Button) -> bool:
        self._person.tell("No press came. A button goes between a GPIO and ground.")
        old = ", ".join(map(str, self._outputs))
        question = f"The old file has a lamp or a buzzer on GPIO {old}. Listen there too?"
        if old and agrees(self._person, question, default=True):
            self._listener.listen(self._outputs)
            self._outputs = []
            return False
        if deaf := ", ".join(str(pin) for pin in _HEADER if pin not in self._listener.pins):
            self._person.tell(f"These have other uses, and are not listened to: GPIO {deaf}.")
        if agrees(self._person, "Try again?", default=True):
            return False
        if button is Button.STAND:
            raise UpcardError(f"Seat {seat} needs a STAND button as well as its HIT.")
        return True


def _caption(button: Button) -> Text:
    if button is Button.HIT:
        return English("Press this seat's HIT")
    if button is Button.STAND:
        return English("Now its STAND")
    return English("{button}, or HIT if none", button=button.name)
