"""The sections and keys of table.toml, with their defaults."""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from upcard.blackjack.allowed import YES_OR_NO, Between, OneOf
from upcard.blackjack.box import MAX_SEATS
from upcard.blackjack.rules import ALLOWED
from upcard.config import checks
from upcard.config.checks import Check

MAX_CHIPS = 1_000_000_000
_T = TypeVar("_T")
_DRIVER = OneOf(("ssd1306", "ssd1309", "sh1106"))
_ROTATE = OneOf((0, 180))


def key(default: _T, check: Check) -> _T:
    return field(default=default, metadata={"check": check})


def seconds(most: float) -> Check:
    return Between(0, most, whole=False)


@dataclass(frozen=True)
class _TableSection:
    seats: int = key(4, Between(1, MAX_SEATS))
    cards: str = key("virtual", OneOf(("virtual", "keyed", "shoe")))
    bots: int = key(0, Between(0, MAX_SEATS))
    turn_timeout: float = key(60, seconds(3600))
    card_pace: float = key(0.4, seconds(5))
    results_pause: float = key(3, seconds(60))


@dataclass(frozen=True)
class _ChipsSection:
    mode: str = key("virtual", OneOf(("virtual", "felt")))
    start: int = key(1000, Between(1, MAX_CHIPS))
    bets: tuple[int, ...] = key((10, 25, 50, 100), checks.bets)


@dataclass(frozen=True)
class _ButtonsSection:
    debounce: float = key(0.02, Between(0.005, 0.08, whole=False))
    gpio_chip: int | None = key(None, Between(0, 255))


@dataclass(frozen=True)
class _DisplaysSection:
    driver: str = key("ssd1306", _DRIVER)
    rotate: int = key(0, _ROTATE)
    brightness: int = key(80, Between(1, 100))
    dim_after: float = key(120, seconds(86_400))
    dark_after: float = key(600, seconds(86_400))
    i2c_bus: int = key(1, Between(0, 255))
    multiplexer: bool = key(True, YES_OR_NO)
    multiplexer_address: int = key(0x70, checks.address(*range(0x70, 0x78)))
    reset_pin: int | bool | None = key(None, checks.pin_or_none)


@dataclass(frozen=True)
class _LampsSection:
    enabled: bool = key(False, YES_OR_NO)


@dataclass(frozen=True)
class _BuzzerSection:
    sound: str = key("off", OneOf(("off", "some", "all")))
    pin: int = key(18, checks.output_pin)


@dataclass(frozen=True)
class _ShoeSection:
    port: str = key("", checks.port)
    reader: bool = key(True, YES_OR_NO)


@dataclass(frozen=True)
class _PanelSection:
    enabled: bool = key(False, YES_OR_NO)  # true once the section is there at all
    host: str = key("0.0.0.0", checks.host)
    port: int = key(8021, Between(1024, 65535))


@dataclass(frozen=True)
class OneDisplay:
    """The keys that a seat's display and the dealer's both take."""

    driver: str | None = key(None, _DRIVER)
    rotate: int | None = key(None, _ROTATE)
    channel: int | None = key(None, Between(0, 7))
    address: int | None = key(None, checks.address(0x3C, 0x3D))


@dataclass(frozen=True)
class _DealerSection(OneDisplay):
    display: bool | None = key(None, YES_OR_NO)


@dataclass(frozen=True)
class SeatSection(OneDisplay):
    """One `[seat.N]`."""

    name: str = key("", checks.read_name)
    hit_pin: int | None = key(None, checks.pin)
    stand_pin: int | None = key(None, checks.pin)
    lamp_pin: int | None = key(None, checks.output_pin)


@dataclass(frozen=True)
class File:
    """table.toml as written, with a default for each key that it leaves out."""

    table: _TableSection
    chips: _ChipsSection
    rules: dict[str, object]  # as written, preset and all
    buttons: _ButtonsSection
    displays: _DisplaysSection
    lamps: _LampsSection
    buzzer: _BuzzerSection
    shoe: _ShoeSection
    panel: _PanelSection
    dealer: _DealerSection
    seat: dict[str, SeatSection]


def checks_of(section: str) -> dict[str, Check]:
    """Each key of a section, with its check."""
    if section == "rules":
        return ALLOWED
    return {one.name: one.metadata["check"] for one in fields(kind_of(section))}


def kind_of(section: str) -> Any:
    return SeatSection if section == "seat" else File.__annotations__[section]


SECTIONS = tuple(File.__annotations__)
