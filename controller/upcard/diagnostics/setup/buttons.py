"""Learns each button's pin from a press of it."""

from collections.abc import Collection
from contextlib import closing

from upcard.config.wiring import Wiring
from upcard.contract.fittings import DEALER, Fittings
from upcard.contract.message import Message, Text
from upcard.contract.prompt import MAIN_BUTTONS, Button
from upcard.devices.platform import Platform
from upcard.diagnostics.machine import Machine
from upcard.diagnostics.setup.person import Person, agrees
from upcard.diagnostics.setup.workbench import Easel, Listener
from upcard.errors import UpcardError
from upcard.screens.model import Pattern

_HEADER = range(4, 28)
_SIDES = {Button.HIT: ", on the left", Button.STAND: ", on the right"}


class ButtonFinder:
    """Owns the pins that have been learnt."""

    def __init__(self, person: Person, machine: Machine, wiring: Wiring) -> None:
        self._person, self._machine, self._wiring = person, machine, wiring
        self._listener = Listener(machine)
        self._pins: dict[tuple[int, Button], int] = {}

    def learn(self, platform: Platform, outputs: Collection[int]) -> dict[tuple[int, Button], int]:
        person, wiring = self._person, self._wiring
        seats = [
            seat
            for seat in range(1, wiring.seats + 1)
            if seat in wiring.displays or agrees(person, f"Has seat {seat} buttons?", default=True)
        ]
        more = seats and agrees(person, "Has any seat a DOUBLE or a SPLIT button?", default=False)
        left_alone = {*outputs, *self._machine.reserved_pins(), *dict(wiring.pins()).values()}
        with (
            closing(Easel(wiring, platform, self._machine)) as easel,
            self._listener.on([pin for pin in _HEADER if pin not in left_alone], wiring, platform),
        ):
            easel.show({number: Pattern(number, "") for number in wiring.displays})
            for seat in seats:
                self._learn_seat(seat, tuple(Button) if more else MAIN_BUTTONS, easel)
        return self._pins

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
        while True:
            self._listener.forget()
            self._person.ask_to_press(seat, button, text)
            if (pin := self._listener.next_press()) is None:
                if self._gives_up(seat, button):
                    return None
            elif (wire := {at: wire for wire, at in self._pins.items()}.get(pin)) is None:
                return pin
            elif wire == (seat, Button.HIT) and button not in MAIN_BUTTONS:
                return None
            else:
                self._person.tell(f"  That is seat {wire[0]}'s {wire[1].name}, on GPIO {pin}.")

    def _gives_up(self, seat: int, button: Button) -> bool:
        deaf = ", ".join(str(pin) for pin in _HEADER if pin not in self._listener.pins)
        self._person.tell("No press came. A button goes between a GPIO and ground.")
        if deaf:
            self._person.tell(f"These have other uses, and are not listened to: GPIO {deaf}.")
        if agrees(self._person, "Try again?", default=True):
            return False
        if button is Button.STAND:
            raise UpcardError(f"Seat {seat} needs a STAND button as well as its HIT.")
        return True


def _caption(button: Button) -> Text:
    if button is Button.HIT:
        return Message("Press this seat's HIT")
    if button is Button.STAND:
        return Message("Now its STAND")
    return Message("{button}, or HIT if none", button=button.name)
