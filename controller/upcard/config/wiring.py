"""Which pin and which I2C address everything is on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from upcard.config.mistakes import KeyPath
from upcard.config.schema import WIDE_DRIVERS, File, OneDisplay, SeatSection
from upcard.contract.fittings import DEALER
from upcard.contract.prompt import Button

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
DEFAULT_RESET = 21  # the displays' on SPI; else the multiplexer's, unless something has that pin
SPI_BUS = {9: "MISO", 10: "MOSI", 11: "SCLK"}
CHIP_ENABLES = (8, 7)  # CE0 and CE1, which the kernel keeps and drives
SPI_PINS = frozenset({*SPI_BUS, *CHIP_ENABLES})
DEFAULT_SELECTS = {1: 8, 2: 4, 3: 16, 4: 19, DEALER: 26}
SPI_LAMPS = DEFAULT_LAMPS | {3: 14, 4: 15}
DEALER_CHANNEL = 7


@dataclass(frozen=True)
class DisplayWiring:
    """One display's chip, and its place on the bus."""

    number: int  # the seat's, or DEALER
    driver: str
    rotate: int
    first_column: int  # of the chip's memory, at the left of the glass
    channel: int | None = None  # on I2C; None is straight on the bus
    address: int = 0x3C
    select: int | None = None  # on SPI: the pin to its CS

    @property
    def name(self) -> str:
        return "the dealer's display" if self.number == DEALER else f"seat {self.number}'s display"

    @property
    def place(self) -> str:
        if self.select:
            return f"CS on GPIO {self.select}"
        channel = "" if self.channel is None else f"channel {self.channel}, "
        return f"{channel}address 0x{self.address:02X}"

    @property
    def section(self) -> KeyPath:
        return ("dealer",) if self.number == DEALER else ("seat", str(self.number))


@dataclass(frozen=True)
class SpiWiring:
    """What the displays on SPI share."""

    dc_pin: int
    hertz: int


@dataclass(frozen=True)
class BuzzerWiring:
    """The buzzer, which the operator can turn on in play."""

    pin: int
    is_on: bool
    passive: bool  # it needs a tone, and makes none of its own
    active_low: bool

    @property
    def is_driven(self) -> bool:
        """An active-low one would sound if its pin were left alone."""
        return self.is_on or self.active_low


@dataclass(frozen=True)
class ShoeWiring:
    """Where the motorised shoe is, and whether it reads tags."""

    port: str  # empty: find it by its USB ids
    reader: bool


@dataclass(frozen=True)
class Wiring:
    """Every part of the table, and where it is connected."""

    seats: int
    buttons: dict[tuple[int, Button], int]
    displays: dict[int, DisplayWiring]
    lamps: dict[int, int]
    buzzer: BuzzerWiring
    multiplexer: int | None  # its address
    reset_pin: int | None  # the multiplexer's
    display_reset_pin: int | None
    i2c_bus: int
    spi: SpiWiring | None  # None: the displays are on I2C
    gpio_chip: int | None
    brightness: int
    shoe: ShoeWiring | None

    @property
    def seats_with_buttons(self) -> set[int]:
        return {seat for seat, _ in self.buttons}

    def pins(self) -> Iterator[tuple[KeyPath, int]]:
        """Every pin in use, with the key that sets it."""
        for (seat, button), pin in self.buttons.items():
            yield ("seat", str(seat), f"{button}_pin"), pin
        for seat, pin in self.lamps.items():
            yield ("seat", str(seat), "lamp_pin"), pin
        if self.buzzer.is_driven:
            yield ("buzzer", "pin"), self.buzzer.pin
        for display in self.displays.values():
            if display.select:
                yield (*display.section, "cs_pin"), display.select
        shared = {"reset_pin": self.reset_pin, "display_reset_pin": self.display_reset_pin}
        for key, used in (shared | {"dc_pin": self.spi and self.spi.dc_pin}).items():
            if isinstance(used, int):
                yield ("displays", key), used


def wiring_of(file: File) -> Wiring:
    shared, on_spi = file.displays, file.displays.bus == "spi"
    buttons: dict[tuple[int, Button], int] = {}
    fitted: dict[int, OneDisplay] = {}
    lamps = {}
    for number in range(1, file.table.seats + 1):
        seat = file.seat.get(str(number)) or SeatSection()
        usual = number == 1 or not file.table.kit  # a seat added to a kit has what it is given
        if _chosen(seat.buttons, usual, seat.hit_pin, seat.stand_pin):
            hit, stand = DEFAULT_BUTTONS[number]
            pins = seat.hit_pin or hit, seat.stand_pin or stand, seat.double_pin, seat.split_pin
            buttons |= {(number, one): pin for one, pin in zip(Button, pins, strict=True) if pin}
        if _chosen(seat.display, usual, seat.channel, seat.address, seat.cs_pin):
            fitted[number] = seat
        if file.lamps.enabled or seat.lamp_pin:
            lamps[number] = seat.lamp_pin or (SPI_LAMPS if on_spi else DEFAULT_LAMPS)[number]
    if _chosen(file.dealer.display, shared.multiplexer or on_spi):
        fitted[DEALER] = file.dealer
    buzzer, usual_reset = file.buzzer, DEFAULT_RESET if on_spi else None
    wiring = Wiring(
        file.table.seats,
        buttons,
        {n: _display(file, n, own, first=n == next(iter(fitted))) for n, own in fitted.items()},
        lamps,
        BuzzerWiring(buzzer.pin, buzzer.sound != "off", buzzer.passive, buzzer.active_low),
        multiplexer=shared.multiplexer_address if shared.multiplexer and not on_spi else None,
        reset_pin=None,
        display_reset_pin=_pin_or(shared.display_reset_pin, usual_reset),
        i2c_bus=shared.i2c_bus,
        spi=SpiWiring(shared.dc_pin, round(shared.spi_mhz * 1_000_000)) if on_spi else None,
        gpio_chip=file.buttons.gpio_chip,
        brightness=shared.brightness,
        shoe=ShoeWiring(file.shoe.port, file.shoe.reader) if file.table.cards == "shoe" else None,
    )
    if wiring.multiplexer is None:
        return wiring
    spare = None if DEFAULT_RESET in dict(wiring.pins()).values() else DEFAULT_RESET
    return replace(wiring, reset_pin=_pin_or(shared.reset_pin, spare))


def _chosen(written: bool | None, usual: bool, *keys: int | None) -> bool:
    return (usual or any(key is not None for key in keys)) if written is None else written


def _pin_or(written: int | None, default: int | None) -> int | None:
    return default if written is None else written or None


def _display(file: File, number: int, own: OneDisplay, first: bool) -> DisplayWiring:
    shared = file.displays
    driver, rotate = own.driver or shared.driver, own.rotate
    columns = own.first_column, shared.first_column, WIDE_DRIVERS.get(driver)
    column = next(one for one in columns if one is not None) if driver in WIDE_DRIVERS else 0
    display = DisplayWiring(number, driver, shared.rotate if rotate is None else rotate, column)
    if shared.bus == "spi":
        return replace(display, select=own.cs_pin or DEFAULT_SELECTS.get(number))
    if not shared.multiplexer:
        return replace(display, address=own.address or (0x3C if first else 0x3D))
    channel = DEALER_CHANNEL if number == DEALER else number - 1
    channel = channel if own.channel is None else own.channel
    return replace(display, channel=channel, address=own.address or 0x3C)
