"""Checks for the values in table.toml that are more than a range or a choice."""

import ipaddress
import unicodedata
from collections.abc import Callable
from typing import TypeAlias

from upcard.blackjack.allowed import Between
from upcard.errors import InputError, either, quoted

Check: TypeAlias = Callable[[object], object]
MAX_BET = 1_000_000
MAX_BETS = 12
MAX_NAME = 24
_RESERVED_PINS = {0: "a HAT's ID", 1: "a HAT's ID", 2: "I2C data", 3: "the I2C clock"}


def pin(value: object) -> int:
    if type(value) is int and value in _RESERVED_PINS:
        raise InputError(
            f"GPIO {value} is reserved for {_RESERVED_PINS[value]}. Use a BCM number from 4 to 27."
        )
    try:
        return int(Between(4, 27)(value))
    except InputError as error:
        raise InputError(f"{error} Pins go by BCM number, not by place on the header.") from None


def output_pin(value: object) -> int:
    if (number := pin(value)) <= 8:
        raise InputError(f"GPIO {number} is pulled high while a Pi boots. Use one from 9 to 27.")
    return number


def address(*choices: int) -> Check:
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


def bets(value: object) -> tuple[int, ...]:
    if not isinstance(value, list) or not 1 <= len(value) <= MAX_BETS:
        raise InputError(
            f"{quoted(value)} is not allowed. Use a list of 1 to {MAX_BETS} bets, like [10, 25]."
        )
    amounts = [int(Between(1, MAX_BET)(bet)) for bet in value]
    if twice := next((bet for bet in amounts if amounts.count(bet) > 1), None):
        raise InputError(f"{twice} is there twice. List each bet once.")
    return tuple(amounts)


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


def host(value: object) -> str:
    try:
        return str(ipaddress.IPv4Address(str(value)))
    except ValueError:
        raise InputError(
            f'{quoted(value)} is not allowed. Use an address of the Pi, or "0.0.0.0" for all.'
        ) from None


def port(value: object) -> str:
    if not isinstance(value, str) or not value.isprintable():
        raise InputError(f'{quoted(value)} is not allowed. Use a path like "/dev/ttyACM0".')
    return value.strip()


def pin_or_none(value: object) -> int | bool:
    return False if value is False else pin(value)
