"""What to write in place of a line that is not TOML."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress

from upcard.config.mistakes import KeyPath
from upcard.config.schema import SECTIONS, checks_of
from upcard.config.typed import Written, refuse_split_thousands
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
    if found := re.fullmatch(r"\s*([\w.-]+)\s*=\s*(\S.*?)\s*", code):
        path = (*section, *found[1].split("."))
        check = checks_of(path[0]).get(path[-1]) if path[0] in SECTIONS else None
        for why, text in _readings(found[2]):
            with suppress(ValueError):
                if check:
                    check(tomllib.loads(f"value = {text}", parse_float=Written)["value"])
                    return f"{why} Write {found[1]} = {text}"
    return next((hint for pattern, hint in _LIKELY if re.search(pattern, code)), None)


def _readings(typed: str) -> Iterator[tuple[str, str]]:
    """What may have been meant, each with its lesson. The key's own check picks among them."""
    if switch := _SWITCHES.get(typed.casefold()):
        yield "It takes true or false, in lower case.", switch
    if re.fullmatch(r"[1-9]\d{0,2}([,.]\d{3})+", typed):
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
    if re.fullmatch(r"\d+([,\s]+\d+)+", typed):
        with suppress(InputError):
            refuse_split_thousands(typed)
            yield "A list goes in brackets.", f"[{', '.join(typed.replace(',', ' ').split())}]"
    if re.fullmatch(r"[\w/][\w/.:\\ -]*", typed):
        yield "Text goes in quotes.", json.dumps(typed, ensure_ascii=False)
