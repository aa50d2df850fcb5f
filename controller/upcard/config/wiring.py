"""Which pin and which I2C address everything is on."""

from collections.abc import Iterator
from dataclasses import dataclass

from upcard.config.mistakes import KeyPath
from upcard.config.schema import File, OneDisplay, SeatSection
from upcard.contract.prompt import Button
from upcard.contract.view import DEALER

# BCM numbers, HIT then STAND. Only seats 6 and 7 take SPI's pins.
DEFAULT_BUTTONS = {
    1: (17, 27),
    2: (22, 23),
    3: (24, 25),
    4: (5, 6),
    5: (4, 26),
    6: (7, 8),
    7: (9, 10),
}
DEFAULT_LAMPS = {1: 12, 2: 13, 3: 16, 4: 19, 5: 20, 6: 11, 7: 21}
DEFAULT_RESET = 21  # unless something else has that pin
DEALER_CHANNEL = 7


@dataclass(frozen=True)
class DisplayWiring:
    """One display's chip, and its place on the bus."""

    number: int  # the seat's, or DEALER
    driver: str
    rotate: int
    channel: int | None  # None is straight on the bus
    address: int

    @property
    def name(self) -> str:
        return "the dealer's display" if self.number == DEALER else f"seat {self.number}'s display"

    @property
    def place(self) -> str:
        channel = "" if self.channel is None else f"channel {self.channel}, "
        return f"{channel}address 0x{self.address:02X}"

    @property
    def section(self) -> KeyPath:
        return ("dealer",) if self.number == DEALER else ("seat", str(self.number))


@dataclass(frozen=True)
class ShoeWiring:
    """Where the motorised shoe is, and whether it reads tags."""

    port: str  # empty: find it by its USB ids
    reader: bool


@dataclass(frozen=True)
class Wiring:
    """Every part of the table, and where it is connected."""

    buttons: dict[tuple[int, Button], int]
    displays: dict[int, DisplayWiring]
    lamps: dict[int, int]
    buzzer: int | None
    buzzer_pin: int  # for when the sound is turned on in play
    multiplexer: int | None  # its address
    reset_pin: int | None
    i2c_bus: int
    gpio_chip: int | None
    brightness: int
    shoe: ShoeWiring | None

    def pins(self) -> Iterator[tuple[KeyPath, int]]:
        """Every pin in use, with the key that sets it."""
        for (seat, button), pin in self.buttons.items():
            yield ("seat", str(seat), f"{button}_pin"), pin
        for seat, pin in self.lamps.items():
            yield ("seat", str(seat), "lamp_pin"), pin
        if self.buzzer is not None:
            yield ("buzzer", "pin"), self.buzzer
        if self.reset_pin is not None:
            yield ("displays", "reset_pin"), self.reset_pin


def wiring_of(file: File) -> Wiring:
    shared = file.displays
    buttons, displays, lamps = {}, {}, {}
    for number in range(1, file.table.seats + 1):
        seat = file.seat.get(str(number)) or SeatSection()
        hit, stand = DEFAULT_BUTTONS[number]
        buttons[number, Button.HIT] = seat.hit_pin or hit
        buttons[number, Button.STAND] = seat.stand_pin or stand
        displays[number] = _display(file, number, seat)
        if file.lamps.enabled or seat.lamp_pin:
            lamps[number] = seat.lamp_pin or DEFAULT_LAMPS[number]
    if shared.multiplexer if file.dealer.display is None else file.dealer.display:
        displays[DEALER] = _display(file, DEALER, file.dealer)
    buzzer = None if file.buzzer.sound == "off" else file.buzzer.pin
    spare = None if DEFAULT_RESET in (*buttons.values(), *lamps.values(), buzzer) else DEFAULT_RESET
    reset_pin = spare if shared.reset_pin is None else shared.reset_pin or None
    return Wiring(
        buttons,
        displays,
        lamps,
        buzzer,
        file.buzzer.pin,
        multiplexer=shared.multiplexer_address if shared.multiplexer else None,
        reset_pin=reset_pin if shared.multiplexer else None,
        i2c_bus=shared.i2c_bus,
        gpio_chip=file.buttons.gpio_chip,
        brightness=shared.brightness,
        shoe=ShoeWiring(file.shoe.port, file.shoe.reader) if file.table.cards == "shoe" else None,
    )


def _display(file: File, number: int, own: OneDisplay) -> DisplayWiring:
    shared = file.displays
    channel = DEALER_CHANNEL if number == DEALER else number - 1
    return DisplayWiring(
        number,
        driver=own.driver or shared.driver,
        rotate=shared.rotate if own.rotate is None else own.rotate,
        channel=(channel if own.channel is None else own.channel) if shared.multiplexer else None,
        address=own.address or (0x3C if shared.multiplexer or number == 1 else 0x3D),
    )
