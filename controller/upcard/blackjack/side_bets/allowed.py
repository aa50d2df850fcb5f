"""What the rules may say of side bets."""

from collections.abc import Mapping
from typing import TypeAlias

from upcard.blackjack.allowed import Between, OneOf
from upcard.blackjack.side_bets import SIDE_BETS
from upcard.errors import InputError, quoted

# Not a dict, so that the rules can be hashed.
PayTables: TypeAlias = tuple[tuple[str, tuple[int, ...]], ...]
_NAME = OneOf(tuple(SIDE_BETS))
_ODDS = Between(0, 100_000)


def read_name(value: object) -> str:
    return str(_NAME(value))


def read_names(value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple):
        raise InputError(f'{quoted(value)} is not allowed. Use a list, like ["21+3"].')
    names = [read_name(one) for one in value]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f'"{name}" is there twice. List each side bet once.')
    return tuple(names)


def read_pays(value: object) -> PayTables:
    given = dict(value) if isinstance(value, tuple) else value
    if not isinstance(given, Mapping):
        raise InputError(
            f'{quoted(value)} is not allowed. Use lines like "21+3" = [9, 9, 9, 9, 9].'
        )
    tables = {}
    for key, pays in given.items():
        name = read_name(key)
        tables[name] = _read_table(name, pays)
    return tuple(sorted(tables.items()))


def _read_table(name: str, pays: object) -> tuple[int, ...]:
    usual = [line.pays for line in SIDE_BETS[name].lines]
    if not isinstance(pays, list | tuple) or len(pays) != len(usual):
        raise InputError(
            f'"{name}" has {len(usual)} lines. Give what each pays, best first, like {usual}.'
        )
    try:
        return tuple(int(_ODDS(one)) for one in pays)
    except InputError as error:
        raise InputError(f'"{name}": {error}') from None
