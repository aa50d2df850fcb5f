"""Checks parsed data against the schema, and keeps going after a mistake."""

import copy
from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from upcard.blackjack.box import MAX_SEATS
from upcard.blackjack.rules import ALLOWED, Rules, RulesError
from upcard.config.mistakes import KeyPath, Mistake
from upcard.config.schema import File, SeatSection, Section
from upcard.errors import did_you_mean, either

_SEATS = [str(number) for number in range(1, MAX_SEATS + 1)]


def validate(data: dict[str, Any]) -> tuple[File, Rules, list[Mistake]]:
    """What the data says, with a default in place of each mistake."""
    data = copy.deepcopy(data)
    mistakes = _drop_unknown_seats(data)
    try:
        file = File.model_validate(data)
    except ValidationError as error:
        found = [_explain(details) for details in error.errors()]
        _drop(data, found)
        mistakes += found
        file = File.model_validate(data)
    try:
        return file, Rules.read(file.rules), mistakes
    except RulesError as error:
        for key, why in error.mistakes.items():
            path = ("rules", key)
            mistakes.append(Mistake(path, why if key in ALLOWED else _unknown(path)))
        return file, Rules(), mistakes


def _drop_unknown_seats(data: dict[str, Any]) -> list[Mistake]:
    seats = data.get("seat")
    why = f"there is no such seat. Use [seat.1] to [seat.{MAX_SEATS}]."
    mistakes = [
        Mistake(("seat", key), why)
        for key in (seats if isinstance(seats, dict) else ())
        if key not in _SEATS
    ]
    _drop(data, mistakes)
    return mistakes


def _drop(data: dict[str, Any], mistakes: Iterable[Mistake]) -> None:
    for mistake in mistakes:
        section = data
        for part in mistake.path[:-1]:
            section = section[part]
        del section[mistake.path[-1]]


def _explain(details: ErrorDetails) -> Mistake:
    path = tuple(map(str, details["loc"]))
    if details["type"] == "value_error":
        return Mistake(path, str(details["ctx"]["error"]))
    if details["type"] == "extra_forbidden":
        return Mistake(path, _unknown(path))
    heading = "seat.1" if path == ("seat",) else ".".join(path)
    return Mistake(path, f"this is a section. Write [{heading}] on a line, with its keys below.")


def _unknown(path: KeyPath) -> str:
    sections = _keys_by_section()
    key = path[-1].casefold()
    known = list(sections) if len(path) == 1 else sections[path[0]]
    homes = ["[seat.1]" if s == "seat" else f"[{s}]" for s, keys in sections.items() if key in keys]
    if homes and key not in known:
        return f"this key is in the wrong place. Put it under {either(homes)}."
    kind = "section" if len(path) == 1 else "key"
    return f"there is no such {kind}.{did_you_mean(key, known)} Use {either(known)}."


def _keys_by_section() -> dict[str, list[str]]:
    sections = {"rules": list(ALLOWED), "seat": list(SeatSection.model_fields)}
    for name, field in File.model_fields.items():
        if isinstance(kind := field.default_factory, type) and issubclass(kind, Section):
            sections[name] = list(kind.model_fields)
    return {name: sections[name] for name in File.model_fields}
