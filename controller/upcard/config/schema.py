"""The sections and keys of table.toml, with each one's default and check."""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from upcard.blackjack.allowed import YES_OR_NO, Between, Check, OneOf
from upcard.blackjack.box import MAX_SEATS
from upcard.blackjack.rules import ALLOWED
from upcard.config import checks
from upcard.config.checks import MAX_ROUNDS
from upcard.config.kits import KITS
from upcard.contract import checks as amounts
from upcard.contract.checks import MAX_BET, MAX_CHIPS, UNLIMITED
from upcard.contract.settings import ENGLISH, Coaching
from upcard.languages import LANGUAGES

_T = TypeVar("_T")
DRIVERS = ("ssd1306", "ssd1309", "sh1106", "ssd1305", "ssd1315", "ch1115", "sh1107")
WIDE_DRIVERS = {"sh1106": 2, "ssd1305": 0}  # they have 132 columns: the first that is usually seen
_DRIVER, _FIRST_COLUMN = OneOf(DRIVERS), Between(0, 4)
_ROTATE = OneOf((0, 180))
_LANGUAGE = OneOf(LANGUAGES)
USUAL_ROUNDS = 12


def key(default: _T, check: Check) -> _T:
    return field(default=default, metadata={"check": check})


@dataclass(frozen=True)
class _TableSection:
    kit: str | None = key(None, OneOf(tuple(KITS)))
    seats: int = key(4, Between(1, MAX_SEATS))
    cards: str = key("virtual", OneOf(("virtual", "keyed", "shoe")))
    bots: int = key(0, Between(0, MAX_SEATS))
    language: str = key(ENGLISH, _LANGUAGE)
    betting_time: float = key(10, amounts.seconds(300, least=1))
    turn_timeout: float = key(60, amounts.seconds(3600))
    card_pace: float = key(0.4, amounts.seconds(5))
    results_pause: float = key(3, amounts.seconds(60))


@dataclass(frozen=True)
class _ChipsSection:
    mode: str = key("virtual", OneOf(("virtual", "felt")))
    start: int = key(1000, amounts.chips(MAX_CHIPS))
    bets: tuple[int, ...] = key((10, 25, 50, 100), amounts.bets)
    side_bet: int | None = key(None, amounts.chips(MAX_BET))
    rebuys: int | str = key(UNLIMITED, amounts.rebuys)


@dataclass(frozen=True)
class _ButtonsSection:
    debounce: float = key(0.02, Between(0.005, 0.08, whole=False))
    gpio_chip: int | None = key(None, Between(0, 255))


@dataclass(frozen=True)
class _DisplaysSection:
    bus: str = key("i2c", OneOf(("i2c", "spi")))
    driver: str = key("ssd1306", _DRIVER)
    rotate: int = key(0, _ROTATE)
    first_column: int | None = key(None, _FIRST_COLUMN)
    brightness: int = key(80, Between(1, 100))
    dim_after: float = key(120, amounts.seconds(86_400))
    dark_after: float = key(600, amounts.seconds(86_400))
    i2c_bus: int = key(1, Between(0, 255))
    multiplexer: bool = key(True, YES_OR_NO)
    multiplexer_address: int = key(0x70, checks.address(*range(0x70, 0x78)))
    reset_pin: int | bool | None = key(None, checks.pin_or_none)  # the multiplexer's
    display_reset_pin: int | bool | None = key(None, checks.pin_or_none)
    dc_pin: int = key(20, checks.pin)
    spi_mhz: float = key(4, Between(0.5, 10, whole=False))


@dataclass(frozen=True)
class _LampsSection:
    enabled: bool = key(False, YES_OR_NO)


@dataclass(frozen=True)
class _BuzzerSection:
    sound: str = key("off", OneOf(("off", "some", "all")))
    pin: int = key(18, checks.pin)
    passive: bool = key(False, YES_OR_NO)
    active_low: bool = key(False, YES_OR_NO)


@dataclass(frozen=True)
class _ShoeSection:
    port: str = key("", checks.serial_port)
    reader: bool = key(True, YES_OR_NO)


@dataclass(frozen=True)
class _PanelSection:
    enabled: bool = key(False, YES_OR_NO)  # true once the section is there at all
    host: str = key("0.0.0.0", checks.own_address)
    port: int = key(8021, Between(1024, 65535))
    lock_pairing: bool = key(False, YES_OR_NO)
    lock_new_player: bool = key(False, YES_OR_NO)


@dataclass(frozen=True)
class _TournamentSection:
    rounds: int | None = key(None, Between(1, MAX_ROUNDS))  # 12 once the section is there at all
    chips: int | None = key(None, amounts.chips(MAX_CHIPS))
    eliminate_after: tuple[int, ...] | None = key(None, checks.rounds)


@dataclass(frozen=True)
class _MqttSection:
    host: str | None = key(None, checks.broker_host)  # these two are "" if the section lacks them
    name: str | None = key(None, checks.read_table_name)
    port: int | None = key(None, Between(1, 65535))
    username: str | None = key(None, checks.one_line('a name in quotes, like "upcard"'))
    password_file: str | None = key(None, checks.one_line('a file in quotes, like "mqtt-password"'))
    tls: bool | str = key(False, checks.tls)


@dataclass(frozen=True)
class OneDisplay:
    """The keys that a seat's display and the dealer's both take."""

    display: bool | None = key(None, YES_OR_NO)
    driver: str | None = key(None, _DRIVER)
    rotate: int | None = key(None, _ROTATE)
    first_column: int | None = key(None, _FIRST_COLUMN)
    cs_pin: int | None = key(None, checks.pin)
    channel: int | None = key(None, Between(0, 7))
    address: int | None = key(None, checks.address(0x3C, 0x3D))


@dataclass(frozen=True)
class SeatSection(OneDisplay):
    """One `[seat.N]`."""

    name: str = key("", checks.read_name)
    language: str | None = key(None, _LANGUAGE)
    coach: str | None = key(None, OneOf(tuple(kind.value for kind in Coaching)))
    buttons: bool | None = key(None, YES_OR_NO)
    hit_pin: int | None = key(None, checks.pin)
    stand_pin: int | None = key(None, checks.pin)
    double_pin: int | bool | None = key(None, checks.pin_or_none)
    split_pin: int | bool | None = key(None, checks.pin_or_none)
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
    tournament: _TournamentSection
    mqtt: _MqttSection
    dealer: OneDisplay
    seat: dict[str, SeatSection]


def checks_of(section: str) -> dict[str, Check]:
    """Each key of a section, with its check."""
    if section == "rules":
        return ALLOWED
    return {one.name: one.metadata["check"] for one in fields(kind_of(section))}


def kind_of(section: str) -> Any:
    return SeatSection if section == "seat" else File.__annotations__[section]


SECTIONS = tuple(File.__annotations__)
