"""What to write in place of a line that is not TOML."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress

from upcard.config.mistakes import KeyPath
from upcard.config.schema import SECTIONS, checks_of
from upcard.contract.typed import Written, refuse_split_thousands
from upcard.errors import InputError

_SWITCHES = dict.fromkeys(("true", "yes", "on"), "true") | dict.fromkeys(
    ("false", "no", "off"), "false"
)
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


def hint_for(code: str, section: KeyPath) -> str | None:
    """`code` is the line, less its comment."""
    likely = next((hint for pattern, hint in _LIKELY if re.search(pattern, code)), None)
    if not (found := re.fullmatch(r"\s*([\w.-]+)\s*=\s*(\S.*?)\s*", code, re.ASCII)):
        return likely
    key, typed, path = found[1], found[2], (*section, *found[1].split("."))
    if path[-1] == "password_file":  # its value may be the password itself, so it is not repeated
        return likely
    if not (check := checks_of(path[0]).get(path[-1]) if path[0] in SECTIONS else None):
        return likely
    for why, text in _readings(typed):
        with suppress(ValueError):
            check(tomllib.loads(f"value = {text}", parse_float=Written)["value"])
            return f"{why} Write {key} = {text}"
    try:
        if path[-1] == "bets":
            refuse_split_thousands(typed)
        if re.fullmatch(r"[\w/.:% -]+", typed, re.ASCII):  # the key's check says what it takes
            check(typed)
    except InputError as error:
        return str(error).removesuffix(" Write it without quotes.")
    return likely


def _readings(typed: str) -> Iterator[tuple[str, str]]:
    """What may have been meant, each with its lesson. The key's own check picks among them."""
    if switch := _SWITCHES.get(typed.casefold()):
        yield "It takes true or false, in lower case.", switch
    if switch == "false":
        yield from (("It has its own word for that.", word) for word in ('"off"', '"none"', "0"))
    if re.fullmatch(r"[1-9]\d{0,2}([,. ]\d{3})+", typed):
        yield "Numbers go without commas.", re.sub(r"\D", "", typed)
    if number := re.fullmatch(r"(\d*[.,]?\d+)\s*(%|[A-Za-z]*)", typed):
        value, unit = float(number[1].replace(",", ".")), number[2].casefold()
        if not unit:
            yield "Numbers go without commas, and with one digit before any point.", f"{value:.10g}"
        if unit == "%":
            yield from (("Leave out the % sign.", f"{one:.10g}") for one in (value / 100, value))
        if unit in _SECONDS:
            yield "Times are in seconds, with no unit.", f"{value * _SECONDS[unit]:.10g}"
    if address := re.fullmatch(r"(?i)(?:0x)?([0-9a-f]{2})h?", typed):
        yield "An address starts with 0x.", f"0x{address[1].upper()}"
    if re.fullmatch(r"\[?\d+([,\s]+\d+)+\]?", typed):
        with suppress(InputError):
            refuse_split_thousands(re.sub(r"(?<=\d) (?=\d{3}\b)", ",", typed))
            numbers = ", ".join(re.findall(r"\d+", typed))
            yield "A list goes in brackets, with commas.", f"[{numbers}]"
    if odds := re.fullmatch(r"(\d)\s*(?:/|to)\s*(\d)", typed):
        yield "Odds go in quotes, with a colon.", f'"{odds[1]}:{odds[2]}"'
    if re.fullmatch(r"[\w/][\w/.:\\ -]*", typed):
        yield "Text goes in quotes.", json.dumps(typed, ensure_ascii=False)
