"""The sections and keys of table.toml, with each one's default and check."""

import ipaddress
import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any, TypeAlias, TypeVar

from upcard.blackjack.allowed import YES_OR_NO, Between, OneOf
from upcard.blackjack.box import MAX_SEATS
from upcard.blackjack.rules import ALLOWED
from upcard.config.kits import KITS
from upcard.config.typed import refuse_thousands
from upcard.contract.settings import ENGLISH, Coaching
from upcard.errors import InputError, either, quoted
from upcard.languages import LANGUAGES

Check: TypeAlias = Callable[[object], object]
MAX_BET = 1_000_000
MAX_BETS = 12
MAX_NAME = 24
MAX_ROUNDS, USUAL_ROUNDS = 999, 12
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and signs that draw nothing
_RESERVED_PINS = {0: "a HAT's ID", 1: "a HAT's ID", 2: "I2C data", 3: "the I2C clock"}
MAX_CHIPS = 1_000_000_000
_T = TypeVar("_T")
DRIVERS = ("ssd1306", "ssd1309", "sh1106", "ssd1305", "ssd1315", "ch1115", "sh1107")
WIDE_DRIVERS = {"sh1106": 2, "ssd1305": 0}  # they have 132 columns: the first that is usually seen
_DRIVER, _FIRST_COLUMN = OneOf(DRIVERS), Between(0, 4)
_ROTATE = OneOf((0, 180))
_LANGUAGE = OneOf(LANGUAGES)
UNLIMITED = "unlimited"


def _pin(value: object) -> int:
    if type(value) is int and value in _RESERVED_PINS:
        raise InputError(
            f"GPIO {value} is reserved for {_RESERVED_PINS[value]}. Use a BCM number from 4 to 27."
        )
    try:
        return int(Between(4, 27)(value))
    except InputError as error:
        raise InputError(f"{error} Pins go by BCM number, not by place on the header.") from None


def boots_high(pin: int) -> str | None:
    """Why this pin cannot drive a part that is on when high."""
    why = f"GPIO {pin} is pulled high while a Pi boots. Use one from 9 to 27."
    return why if pin <= 8 else None


def _output_pin(value: object) -> int:
    if why := boots_high(number := _pin(value)):
        raise InputError(why)
    return number


def _address(*choices: int) -> Check:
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

    return check


def _chips(most: int) -> Callable[[object], int]:
    def check(value: object) -> int:
        refuse_thousands(value)
        return int(Between(1, most)(value))

    return check


def _bets(value: object) -> tuple[int, ...]:
    if not isinstance(value, list) or not 1 <= len(value) <= MAX_BETS:
        raise InputError(
            f"{quoted(value)} is not allowed. Use a list of 1 to {MAX_BETS} bets, like [10, 25]."
        )
    amounts = [_chips(MAX_BET)(bet) for bet in value]
    if twice := next((bet for bet in amounts if amounts.count(bet) > 1), None):
        raise InputError(f"{twice} is there twice. List each bet once.")
    return tuple(amounts)


def _rounds(value: object) -> tuple[int, ...]:
    if not isinstance(value, list) or len(value) >= MAX_SEATS:
        raise InputError(
            f"{quoted(value)} is not allowed. List up to {MAX_SEATS - 1} rounds, like [4, 8]."
        )
    rounds = [int(Between(1, MAX_ROUNDS)(one)) for one in value]
    if twice := next((one for one in rounds if rounds.count(one) > 1), None):
        raise InputError(f"{twice} is there twice. List each round once.")
    return tuple(sorted(rounds))


def late_elimination(eliminate_after: Iterable[int], rounds: int) -> str | None:
    """Why these rounds do not fit into a tournament of so many."""
    why = f"the tournament is over by then. Use rounds up to {rounds}."
    return why if any(one > rounds for one in eliminate_after) else None


def _rebuys(value: object) -> object:
    try:
        return OneOf((UNLIMITED,))(value) if isinstance(value, str) else Between(0, 99)(value)
    except InputError:
        raise InputError(
            f'{quoted(value)} is not allowed. Use a whole number from 0 to 99, or "{UNLIMITED}".'
        ) from None


def read_name(value: object) -> str:
    """A player's name: one short line of printable text, or empty for none."""
    if not isinstance(value, str):
        raise InputError(f"{quoted(value)} is not allowed. Use text in quotes.")
    # Contact lists wrap a name in these, and left open one would turn the text after it round.
    name = re.sub("[\u202a-\u202e\u2066-\u2069\ufeff\u200b]", "", value)
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if len(name) > MAX_NAME:
        raise InputError(f"That name has {len(name)} characters. Use at most {MAX_NAME}.")
    # Not str.isprintable: it refuses joiners, direction marks and emoji newer than this Python.
    kinds = [unicodedata.category(letter) for letter in name if letter not in _BLANKS]
    if {"Cc", "Cs"} & set(kinds):
        raise InputError(f"{quoted(name)} has a character that cannot be shown. Take it out.")
    if value.strip() and all(kind in ("Cf", "Mn", "Me", "Zs") for kind in kinds):
        raise InputError("That name has nothing in it that can be seen. Type it again.")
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


def _broker_host(value: object) -> str:
    """The value is not repeated, since an address may have been pasted with its password."""
    if isinstance(value, str):
        with suppress(ValueError):
            return str(ipaddress.ip_address(value))
        if re.fullmatch(r"(\w[\w-]{0,62}\.?){1,8}+", value):
            return value
    raise InputError('Use only the name or address of the broker, like "pi-hub.local".')


def read_table_name(value: object) -> str:
    """It is one level of a topic, so it can have no separator and no wildcard."""
    if not (name := read_name(value)) or not name.isprintable() or {*"/+#"} & {*name}:
        raise InputError(f'{quoted(value)} is not allowed. Use a name like "den", with no / + #.')
    return name


def _one_line(example: str) -> Check:
    def check(value: object) -> str:
        if isinstance(value, str) and value.isprintable() and 0 < len(value.strip()) <= 255:
            return value.strip()
        raise InputError(f"Use {example}.")

    return check


def _tls(value: object) -> object:
    if isinstance(value, str) and value.casefold() in ("true", "false", "yes", "no", "on", "off"):
        raise InputError("Write true or false, without quotes.")
    other = _one_line('true, false, or the file of your own authority, like "ca.crt"')
    return value if isinstance(value, bool) else other(value)


def _pin_or_none(value: object) -> int | bool:
    return False if value is False else _pin(value)


def key(default: _T, check: Check) -> _T:
    return field(default=default, metadata={"check": check})


def seconds(most: float, least: float = 0) -> Check:
    def check(value: object) -> float:
        if isinstance(value, float) and value * 1000 <= most:  # so 1.200 could be 1200
            refuse_thousands(value)
        return Between(least, most, whole=False)(value)

    return check


@dataclass(frozen=True)
class _TableSection:
    kit: str | None = key(None, OneOf(tuple(KITS)))
    seats: int = key(4, Between(1, MAX_SEATS))
    cards: str = key("virtual", OneOf(("virtual", "keyed", "shoe")))
    bots: int = key(0, Between(0, MAX_SEATS))
    language: str = key(ENGLISH, _LANGUAGE)
    betting_time: float = key(10, seconds(300, least=1))
    turn_timeout: float = key(60, seconds(3600))
    card_pace: float = key(0.4, seconds(5))
    results_pause: float = key(3, seconds(60))


@dataclass(frozen=True)
class _ChipsSection:
    mode: str = key("virtual", OneOf(("virtual", "felt")))
    start: int = key(1000, _chips(MAX_CHIPS))
    bets: tuple[int, ...] = key((10, 25, 50, 100), _bets)
    side_bet: int | None = key(None, _chips(MAX_BET))
    rebuys: int | str = key(UNLIMITED, _rebuys)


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
    dim_after: float = key(120, seconds(86_400))
    dark_after: float = key(600, seconds(86_400))
    i2c_bus: int = key(1, Between(0, 255))
    multiplexer: bool = key(True, YES_OR_NO)
    multiplexer_address: int = key(0x70, _address(*range(0x70, 0x78)))
    reset_pin: int | bool | None = key(None, _pin_or_none)  # the multiplexer's
    display_reset_pin: int | bool | None = key(None, _pin_or_none)
    dc_pin: int = key(20, _pin)
    spi_mhz: float = key(4, Between(0.5, 10, whole=False))


@dataclass(frozen=True)
class _LampsSection:
    enabled: bool = key(False, YES_OR_NO)


@dataclass(frozen=True)
class _BuzzerSection:
    sound: str = key("off", OneOf(("off", "some", "all")))
    pin: int = key(18, _pin)
    passive: bool = key(False, YES_OR_NO)
    active_low: bool = key(False, YES_OR_NO)


@dataclass(frozen=True)
class _ShoeSection:
    port: str = key("", _port)
    reader: bool = key(True, YES_OR_NO)


@dataclass(frozen=True)
class _PanelSection:
    enabled: bool = key(False, YES_OR_NO)  # true once the section is there at all
    host: str = key("0.0.0.0", _host)
    port: int = key(8021, Between(1024, 65535))
    lock_pairing: bool = key(False, YES_OR_NO)
    lock_new_player: bool = key(False, YES_OR_NO)


@dataclass(frozen=True)
class _TournamentSection:
    rounds: int | None = key(None, Between(1, MAX_ROUNDS))  # 12 once the section is there at all
    chips: int | None = key(None, _chips(MAX_CHIPS))
    eliminate_after: tuple[int, ...] | None = key(None, _rounds)


@dataclass(frozen=True)
class _MqttSection:
    host: str | None = key(None, _broker_host)  # these two are "" if the section lacks them
    name: str | None = key(None, read_table_name)
    port: int | None = key(None, Between(1, 65535))
    username: str | None = key(None, _one_line('a name in quotes, like "upcard"'))
    password_file: str | None = key(None, _one_line('a file in quotes, like "mqtt-password"'))
    tls: bool | str = key(False, _tls)


@dataclass(frozen=True)
class OneDisplay:
    """The keys that a seat's display and the dealer's both take."""

    display: bool | None = key(None, YES_OR_NO)
    driver: str | None = key(None, _DRIVER)
    rotate: int | None = key(None, _ROTATE)
    first_column: int | None = key(None, _FIRST_COLUMN)
    cs_pin: int | None = key(None, _pin)
    channel: int | None = key(None, Between(0, 7))
    address: int | None = key(None, _address(0x3C, 0x3D))


@dataclass(frozen=True)
class SeatSection(OneDisplay):
    """One `[seat.N]`."""

    name: str = key("", read_name)
    language: str | None = key(None, _LANGUAGE)
    coach: str | None = key(None, OneOf(tuple(kind.value for kind in Coaching)))
    buttons: bool | None = key(None, YES_OR_NO)
    hit_pin: int | None = key(None, _pin)
    stand_pin: int | None = key(None, _pin)
    double_pin: int | bool | None = key(None, _pin_or_none)
    split_pin: int | bool | None = key(None, _pin_or_none)
    lamp_pin: int | None = key(None, _output_pin)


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
