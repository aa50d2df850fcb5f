"""Learns which displays there are, what drives each, which way up it is, and whose."""

from contextlib import closing
from dataclasses import replace

from upcard.blackjack.box import MAX_SEATS
from upcard.config.conflicts import STRAP_HINT
from upcard.config.wiring import (
    CHIP_ENABLES,
    DEFAULT_RESET,
    DEFAULT_SELECTS,
    SPI_PINS,
    DisplayWiring,
    SpiWiring,
    Wiring,
)
from upcard.contract.fittings import DEALER
from upcard.contract.message import English
from upcard.devices.displays.reset import ResetLine
from upcard.devices.platform import Platform
from upcard.diagnostics.machine import Machine
from upcard.diagnostics.setup.person import Person, agrees, choose, count, which_pin
from upcard.diagnostics.setup.scan import Found, scan
from upcard.diagnostics.setup.workbench import Easel
from upcard.errors import UpcardError
from upcard.screens.model import Pattern

# Drivers with their first columns, the most common first. An SSD1309, an SSD1315 and most SSD1305s
# take the SSD1306's bytes, so nobody could tell them apart.
_GUESSES = (
    ("ssd1306", 0),
    ("sh1106", 2),
    ("sh1107", 0),
    ("ch1115", 0),
    ("ssd1305", 2),
    ("ssd1305", 4),
)
_LOOK = 'Does one show "UPCARD" in a frame with all four sides? (yes, upside down, no)'
_TURNS = {"yes": 0, "upside down": 180, "no": None}
_DARK = "Check its power and its wires."
_DARK_ON_SPI = "Check its power, and that DC, RES and CS are on the pins that you gave."


class DisplayFinder:
    """Asks about the displays. Until they are placed, they are numbered in the order found."""

    def __init__(self, person: Person, machine: Machine, platform: Platform, bare: Wiring) -> None:
        self._person = person
        self._machine = machine
        self._platform = platform
        self._bare = bare

    def scan(self) -> Found:
        with closing(self._platform.open_i2c(self._bare.i2c_bus)) as i2c:
            found = scan(i2c)
        if found.multiplexer:
            self._person.tell(f"Found a multiplexer at 0x{found.multiplexer:02X}.")
        places = "; ".join(display.place for display in _on_i2c(found).values())
        self._person.tell(f"Displays that answer on I2C: {places or 'none'}.")
        return found

    def on_i2c(self, found: Found | None, old_reset_pin: int | None) -> Wiring:
        person = self._person
        reset_pin = None
        # They answer all the same if the table has already reset them, so this has to be asked.
        if old_reset_pin and agrees(person, f"Is their RES still on GPIO {old_reset_pin}?", True):
            reset_pin = old_reset_pin
            found = self._scan_after_reset(reset_pin)
        found = found or self.scan()
        while not (found.places and agrees(person, "Is that all of them?", default=True)):
            person.tell(f"Two displays on one cable need two addresses. {STRAP_HINT}")
            if not reset_pin and agrees(person, "Is their RES or RST wired to a GPIO?", False):
                reset_pin = which_pin(person, "their RES", self._machine.reserved_pins(), None)
            elif not agrees(person, "Check the wires. Look again?", default=True):
                raise UpcardError("Not every display was found.")
            found = self._scan_after_reset(reset_pin) if reset_pin else self.scan()
        wiring = replace(self._bare, displays=_on_i2c(found), multiplexer=found.multiplexer)
        return replace(wiring, display_reset_pin=reset_pin)

    def on_spi(self, usual: SpiWiring) -> Wiring:
        person = self._person
        taken = set(SPI_PINS)
        person.tell("Each display's clock goes to GPIO 11, and its data to GPIO 10.")
        displays = count(person, "How many displays are there?", 1, MAX_SEATS + 1)
        dc_pin = which_pin(person, "their DC", taken, usual.dc_pin)
        taken.add(dc_pin)
        reset_pin = None
        if agrees(person, "Is their RES wired to a GPIO?", default=True):
            reset_pin = which_pin(person, "their RES", taken, DEFAULT_RESET)
            taken.add(reset_pin)
        taken -= set(CHIP_ENABLES)
        found = {}
        for number in range(1, displays + 1):
            default = DEFAULT_SELECTS.get(number, DEFAULT_SELECTS[DEALER])
            select = which_pin(person, f"display {number}'s CS", taken, default)
            taken.add(select)
            found[number] = DisplayWiring(number, "ssd1306", 0, 0, select=select)
            if select in CHIP_ENABLES and displays > 2:  # the other must stay unwired
                taken |= set(CHIP_ENABLES)
        spi = replace(usual, dc_pin=dc_pin)
        return replace(self._bare, displays=found, spi=spi, display_reset_pin=reset_pin)

    def identify(self, wiring: Wiring) -> Wiring:
        """Lights one display at a time. Returns the wiring with each under its seat's number."""
        placed: dict[int, DisplayWiring] = {}
        for number, display in wiring.displays.items():
            self._person.tell(f"\nDisplay {number} of {len(wiring.displays)}: {display.place}.")
            if known := self._place(wiring, display, _guesses_after(placed), placed):
                placed[known.number] = known
        if not placed:
            raise UpcardError(f"No display showed the pattern. {_DARK}")
        return replace(wiring, displays=placed)

    def way_up(self, wiring: Wiring) -> int:
        """For a kit, whose driver is known."""
        with closing(Easel(wiring, self._platform, self._machine)) as easel:
            easel.show({1: Pattern(None, "")})
            turn = self._turn_needed()
        if turn is None:
            raise UpcardError("That is another board, or it does not sit on all 40 pins.")
        return (wiring.displays[1].rotate + turn) % 360

    def _place(
        self,
        wiring: Wiring,
        display: DisplayWiring,
        guesses: list[tuple[str, int]],
        placed: dict[int, DisplayWiring],
    ) -> DisplayWiring | None:
        for driver, first_column in guesses:
            guess = replace(display, driver=driver, first_column=first_column)
            # The others are there too, so that on SPI their selects are held high.
            tried = replace(wiring, displays=wiring.displays | {guess.number: guess})
            with closing(Easel(tried, self._platform, self._machine)) as easel:
                easel.show({guess.number: Pattern(None, English("Is this frame whole?"))})
                turn = self._turn_needed()
                if turn is not None:
                    return replace(guess, rotate=turn, number=self._whose(placed))
        advice = _DARK_ON_SPI if wiring.spi else _DARK
        if agrees(self._person, f"No driver suits it. {advice} Try it again?", default=True):
            return self._place(wiring, display, guesses, placed)
        if wiring.spi:  # unselected, it would hear the others' bytes
            raise UpcardError("Run setup again with other pins, or with that display unplugged.")
        return None

    def _turn_needed(self) -> int | None:
        """In degrees, to stand the pattern upright. None if it is not seen."""
        self._person.ask_to_look()
        return _TURNS[choose(self._person, _LOOK, _TURNS, None)]

    def _whose(self, placed: dict[int, DisplayWiring]) -> int:
        places = {str(seat): seat for seat in range(1, MAX_SEATS + 1)} | {"dealer": DEALER}
        free = [name for name, number in places.items() if number not in placed]
        question = "Whose display is it? (a seat's number, or dealer)"
        return places[choose(self._person, question, free, free[0])]

    def _scan_after_reset(self, reset_pin: int) -> Found:
        with closing(ResetLine(reset_pin, self._platform.pins)) as reset:
            reset.run(self._machine.wait)
            return self.scan()


def _guesses_after(placed: dict[int, DisplayWiring]) -> list[tuple[str, int]]:
    """A table's displays are usually alike, so the last one's driver is tried first."""
    if not placed:
        return list(_GUESSES)
    last = list(placed.values())[-1]
    alike = (last.driver, last.first_column)
    return [alike] + [guess for guess in _GUESSES if guess != alike]


def _on_i2c(found: Found) -> dict[int, DisplayWiring]:
    displays = {}
    for number, (channel, address) in enumerate(found.places[: MAX_SEATS + 1], 1):
        displays[number] = DisplayWiring(number, "ssd1306", 0, 0, channel, address)
    return displays
