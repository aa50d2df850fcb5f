"""The sections and keys of table.toml, with their defaults."""

import ipaddress
import unicodedata
from collections.abc import Callable
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, PlainValidator

from upcard.blackjack.allowed import YES_OR_NO, Between, OneOf
from upcard.blackjack.box import MAX_SEATS
from upcard.errors import InputError, either, quoted

MAX_CHIPS = 1_000_000_000
MAX_BET = 1_000_000
MAX_BETS = 12
MAX_NAME = 24
SOUNDS = OneOf(("off", "some", "all"))
_RESERVED_PINS = {0: "a HAT's ID", 1: "a HAT's ID", 2: "I2C data", 3: "the I2C clock"}


def _pin(value: object) -> int:
    if type(value) is int and value in _RESERVED_PINS:
        raise InputError(
            f"GPIO {value} is reserved for {_RESERVED_PINS[value]}. Use a BCM number from 4 to 27."
        )
    try:
        return int(Between(4, 27)(value))
    except InputError as error:
        raise InputError(f"{error} Pins go by BCM number, not by place on the header.") from None


def _output_pin(value: object) -> int:
    if (pin := _pin(value)) <= 8:
        raise InputError(f"GPIO {pin} is pulled high while a Pi boots. Use one from 9 to 27.")
    return pin


def _address(*choices: int) -> PlainValidator:
    def check(value: object) -> int:
        if type(value) is int and value in choices:
            return value
        shown = f"0x{value:02X}" if type(value) is int and 0 <= value < 256 else quoted(value)
        hint = " Write it without quotes." if isinstance(value, str) else ""
        if type(value) is int and value % 2 == 0 and value // 2 in choices:
            hint = f" A board marked {shown} answers at 0x{value // 2:02X}."
        raise InputError(
            f"{shown} is not allowed. Use {either(f'0x{c:02X}' for c in choices)}.{hint}"
        )

    return PlainValidator(check)


def _bets(value: object) -> list[int]:
    if not isinstance(value, list) or not 1 <= len(value) <= MAX_BETS:
        raise InputError(
            f"{quoted(value)} is not allowed. Use a list of 1 to {MAX_BETS} bets, like [10, 25]."
        )
    bets = [int(Between(1, MAX_BET)(bet)) for bet in value]
    if twice := next((bet for bet in bets if bets.count(bet) > 1), None):
        raise InputError(f"{twice} is there twice. List each bet once.")
    return bets


def read_name(value: object) -> str:
    """A player's name: one short line of printable text, or empty for none."""
    if not isinstance(value, str):
        raise InputError(f"{quoted(value)} is not allowed. Use text in quotes.")
    name = " ".join(unicodedata.normalize("NFC", value).split())
    if len(name) > MAX_NAME:
        raise InputError(f"That name has {len(name)} characters. Use at most {MAX_NAME}.")
    if not name.replace("\u200d", "").isprintable():  # the joiner is part of some emoji
        raise InputError(f"{quoted(name)} has a character that cannot be shown. Take it out.")
    return name


def _host(value: object) -> str:
    try:
        return str(ipaddress.IPv4Address(str(value)))
    except ValueError:
        raise InputError(
            f'{quoted(value)} is not allowed. Use an address of the Pi, or "0.0.0.0" for all.'
        ) from None


def _port(value: object) -> str:
    if not isinstance(value, str) or not value.isprintable():
        raise InputError(f'{quoted(value)} is not allowed. Use a path like "/dev/ttyACM0".')
    return value.strip()


def _seconds(most: float) -> PlainValidator:
    return PlainValidator(Between(0, most, whole=False))


YesOrNo = Annotated[bool, PlainValidator(YES_OR_NO)]
Pin = Annotated[int | None, PlainValidator(_pin)]
PinOrNone = Annotated[int | bool | None, PlainValidator(lambda v: v if v is False else _pin(v))]
_DRIVER = PlainValidator(OneOf(("ssd1306", "ssd1309", "sh1106")))
_ROTATE = PlainValidator(OneOf((0, 180)))


class Section(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True)


class TableSection(Section):
    seats: Annotated[int, PlainValidator(Between(1, MAX_SEATS))] = 4
    cards: Annotated[str, PlainValidator(OneOf(("virtual", "keyed", "shoe")))] = "virtual"
    bots: Annotated[int, PlainValidator(Between(0, MAX_SEATS))] = 0
    turn_timeout: Annotated[float, _seconds(3600)] = 60
    card_pace: Annotated[float, _seconds(5)] = 0.4
    results_pause: Annotated[float, _seconds(60)] = 3


class ChipsSection(Section):
    mode: Annotated[str, PlainValidator(OneOf(("virtual", "felt")))] = "virtual"
    start: Annotated[int, PlainValidator(Between(1, MAX_CHIPS))] = 1000
    bets: Annotated[list[int], PlainValidator(_bets)] = Field(default=[10, 25, 50, 100])


class ButtonsSection(Section):
    debounce: Annotated[float, PlainValidator(Between(0.005, 0.08, whole=False))] = 0.02
    gpio_chip: Annotated[int | None, PlainValidator(Between(0, 255))] = None


class LampsSection(Section):
    enabled: YesOrNo = False


class BuzzerSection(Section):
    sound: Annotated[str, PlainValidator(SOUNDS)] = "off"
    pin: Annotated[int, PlainValidator(_output_pin)] = 18


class DisplaysSection(Section):
    driver: Annotated[str, _DRIVER] = "ssd1306"
    rotate: Annotated[int, _ROTATE] = 0
    brightness: Annotated[int, PlainValidator(Between(1, 100))] = 80
    dim_after: Annotated[float, _seconds(86_400)] = 120
    dark_after: Annotated[float, _seconds(86_400)] = 600
    i2c_bus: Annotated[int, PlainValidator(Between(0, 255))] = 1
    multiplexer: YesOrNo = True
    multiplexer_address: Annotated[int, _address(*range(0x70, 0x78))] = 0x70
    reset_pin: PinOrNone = None


class ShoeSection(Section):
    port: Annotated[str, PlainValidator(_port)] = ""
    reader: YesOrNo = True


class PanelSection(Section):
    enabled: YesOrNo = True  # once the section is there at all
    host: Annotated[str, PlainValidator(_host)] = "0.0.0.0"
    port: Annotated[int, PlainValidator(Between(1024, 65535))] = 8021


class OneDisplay(Section):
    driver: Annotated[str | None, _DRIVER] = None
    rotate: Annotated[int | None, _ROTATE] = None
    channel: Annotated[int | None, PlainValidator(Between(0, 7))] = None
    address: Annotated[int | None, _address(0x3C, 0x3D)] = None


class SeatSection(OneDisplay):
    name: Annotated[str, PlainValidator(read_name)] = ""
    hit_pin: Pin = None
    stand_pin: Pin = None
    lamp_pin: Annotated[int | None, PlainValidator(_output_pin)] = None


class DealerSection(OneDisplay):
    display: Annotated[bool | None, PlainValidator(YES_OR_NO)] = None


class File(Section):
    table: TableSection = Field(default_factory=TableSection)
    chips: ChipsSection = Field(default_factory=ChipsSection)
    rules: dict[str, object] = Field(default_factory=dict)  # Rules checks these itself
    buttons: ButtonsSection = Field(default_factory=ButtonsSection)
    displays: DisplaysSection = Field(default_factory=DisplaysSection)
    lamps: LampsSection = Field(default_factory=LampsSection)
    buzzer: BuzzerSection = Field(default_factory=BuzzerSection)
    shoe: ShoeSection = Field(default_factory=ShoeSection)
    panel: PanelSection = Field(default_factory=PanelSection)
    dealer: DealerSection = Field(default_factory=DealerSection)
    seat: dict[str, SeatSection] = Field(default_factory=dict)

    @property
    def panel_on(self) -> bool:
        return "panel" in self.model_fields_set and self.panel.enabled


def checker_of(section: str, key: str) -> Callable[[object], object]:
    fields = type(getattr(File(), section)).model_fields
    check: Callable[[object], object] = fields[key].metadata[0].func
    return check
