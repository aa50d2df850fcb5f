"""What to write in place of a line that is not TOML.

If the line is `key = something` for a known key, each likely meaning of that something is tried on
the key's own check, and the first that passes is the advice. Failing that, the line is matched
against the slips that people commonly make.
"""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

from upcard.blackjack.allowed import Check
from upcard.config.mistakes import KeyPath
from upcard.config.schema import KEYS
from upcard.contract.typed import Written, refuse_split_thousands
from upcard.errors import InputError

_YES = ("true", "yes", "on")
_NO = ("false", "no", "off")
_SECONDS = {
    "ms": 0.001,
    "s": 1,
    "sec": 1,
    "secs": 1,
    "seconds": 1,
    "m": 60,
    "min": 60,
    "minutes": 60,
    "h": 3600,
}
_LIKELY = (
    (r"[\u201c\u201d\u2018\u2019]", 'This line has curly quotes. Use straight ones: ".'),
    (r"[\u00a0\u200b\u202f\u3000]", "This line has an invisible or non-breaking space. Retype it."),
    (r"^\s*```", "The ``` lines came from a web page. Take them out."),
    (r"^\s*(;|//)", "A comment starts with #."),
    (r"^\s*\[\s*seat[ _-]+\d", "A seat's heading has a dot, like [seat.2]."),
    (r'^[^"]*"[^"]*$', "A quote is not closed."),
    (r"^\s*[\w.-]+\s*:", "Write key = value, with an equals sign."),
    (r"=\s*$", "The value is missing. Give one, or take the line out."),
    (r"=[^\[{]*[,;]\s*$", "Take out the comma or semicolon at the end."),
    (r"(?i)=\s*(true|false|yes|no|on|off)\s*$", "Write true or false, in lower case."),
    (r"=\s*\d+(,\d+)+\s*$", "Write a number without commas: 1000, or 0.75. A list needs [ ]."),
    (r"=\s*0\d+\s*$", "Write the number without a leading zero."),
    (r"=\s*([A-Za-z]|\d+[:-]\d)[^\"']*$", 'Text goes in quotes, like "3:2"; numbers are digits.'),
)


class _Reading(NamedTuple):
    """What may have been meant."""

    lesson: str
    toml: str


def hint_for(code: str, section: KeyPath) -> str | None:
    """`code` is the line, less its comment."""
    return _hint_for_a_key(code, section) or _likely_slip(code)


def _likely_slip(code: str) -> str | None:
    for pattern, hint in _LIKELY:
        if re.search(pattern, code):
            return hint
    return None


def _hint_for_a_key(code: str, section: KeyPath) -> str | None:
    found = re.fullmatch(r"\s*([\w.-]+)\s*=\s*(\S.*?)\s*", code, re.ASCII)
    if not found:
        return None
    key, typed = found.groups()
    path = (*section, *key.split("."))
    if path[-1] == "password_file":  # its value may be the password itself, so it is not repeated
        return None
    declaration = KEYS.get(path[0], {}).get(path[-1])
    if declaration is None:
        return None
    for reading in _readings(typed):
        if _passes(declaration.check, reading.toml):
            return f"{reading.lesson} Write {key} = {reading.toml}"
    try:
        if path[-1] == "bets":
            refuse_split_thousands(typed)
        if re.fullmatch(r"[\w/.:% -]+", typed, re.ASCII):  # the key's check says what it takes
            declaration.check(typed)
    except InputError as error:
        return str(error).removesuffix(" Write it without quotes.")
    return None


def _passes(check: Check, toml: str) -> bool:
    try:
        check(tomllib.loads(f"value = {toml}", parse_float=Written)["value"])
    except ValueError:
        return False
    return True


def _readings(typed: str) -> Iterator[_Reading]:
    """The most likely first."""
    yield from _as_a_switch(typed.casefold())
    yield from _as_a_number(typed)
    if address := re.fullmatch(r"(?i)(?:0x)?([0-9a-f]{2})h?", typed):
        yield _Reading("An address starts with 0x.", f"0x{address[1].upper()}")
    yield from _as_a_list(typed)
    if odds := re.fullmatch(r"(\d)\s*(?:/|to)\s*(\d)", typed):
        yield _Reading("Odds go in quotes, with a colon.", f'"{odds[1]}:{odds[2]}"')
    if re.fullmatch(r"[\w/][\w/.:\\ -]*", typed):
        yield _Reading("Text goes in quotes.", json.dumps(typed, ensure_ascii=False))


def _as_a_switch(word: str) -> Iterator[_Reading]:
    lesson = "It takes true or false, in lower case."
    if word in _YES:
        yield _Reading(lesson, "true")
    elif word in _NO:
        yield _Reading(lesson, "false")
        for own_word in ('"off"', '"none"', "0"):
            yield _Reading("It has its own word for that.", own_word)


def _as_a_number(typed: str) -> Iterator[_Reading]:
    if re.fullmatch(r"[1-9]\d{0,2}([,. ]\d{3})+", typed):
        yield _Reading("Numbers go without commas.", re.sub(r"\D", "", typed))
    found = re.fullmatch(r"(\d*[.,]?\d+)\s*(%|[A-Za-z]*)", typed)
    if not found:
        return
    number = float(found[1].replace(",", "."))
    unit = found[2].casefold()
    if not unit:
        lesson = "Numbers go without commas, and with one digit before any point."
        yield _Reading(lesson, f"{number:.10g}")
    elif unit == "%":
        yield _Reading("Leave out the % sign.", f"{number / 100:.10g}")
        yield _Reading("Leave out the % sign.", f"{number:.10g}")
    elif unit in _SECONDS:
        seconds = number * _SECONDS[unit]
        yield _Reading("Times are in seconds, with no unit.", f"{seconds:.10g}")


def _as_a_list(typed: str) -> Iterator[_Reading]:
    if not re.fullmatch(r"\[?\d+([,\s]+\d+)+\]?", typed):
        return
    try:
        refuse_split_thousands(re.sub(r"(?<=\d) (?=\d{3}\b)", ",", typed))
    except InputError:
        return
    numbers = ", ".join(re.findall(r"\d+", typed))
    yield _Reading("A list goes in brackets, with commas.", f"[{numbers}]")
