"""Checks parsed data, key by key, and keeps going after a mistake."""

from typing import Any

from upcard.blackjack.box import MAX_SEATS
from upcard.config.kits import with_kit
from upcard.config.mistakes import KeyPath, Mistake
from upcard.config.schema import SECTIONS, USUAL_ROUNDS, File, SeatSection, checks_of, kind_of
from upcard.errors import InputError, did_you_mean, either

_IMPLIED: dict[str, dict[str, Any]] = {  # by a section's being there
    "panel": {"enabled": True},
    "tournament": {"rounds": USUAL_ROUNDS},
    "mqtt": {"host": "", "name": ""},
}
_SEATS = [str(number) for number in range(1, MAX_SEATS + 1)]


def validate(data: dict[str, Any]) -> tuple[File, list[Mistake]]:
    """What the data says, with its kit's value or a default in place of each mistake."""
    file, mistakes = _validate(data)
    if file.table.kit:
        sound = _without(data, {mistake.path for mistake in mistakes})
        file, _ = _validate(with_kit(file.table.kit, sound))
    return file, mistakes


def _without(data: dict[str, Any], wrong: set[KeyPath], path: KeyPath = ()) -> dict[str, Any]:
    kept = {key: value for key, value in data.items() if (*path, key) not in wrong}
    return {
        key: _without(value, wrong, (*path, key)) if isinstance(value, dict) else value
        for key, value in kept.items()
    }


def _validate(data: dict[str, Any]) -> tuple[File, list[Mistake]]:
    mistakes = [Mistake((name,), _unknown((name,))) for name in data if name not in SECTIONS]
    sections: dict[str, Any] = {"seat": {}}
    for name in SECTIONS:
        if name != "seat":
            values = _read(data.get(name, {}), (name,), mistakes)
            values = _IMPLIED.get(name, {}) | values if name in data else values
            sections[name] = values if name == "rules" else kind_of(name)(**values)
    for number, seat in _as_section(data.get("seat", {}), ("seat",), mistakes).items():
        if number in _SEATS:
            sections["seat"][number] = SeatSection(**_read(seat, ("seat", number), mistakes))
        else:
            why = f"there is no such seat. Use [seat.1] to [seat.{MAX_SEATS}]."
            mistakes.append(Mistake(("seat", number), why))
    return File(**sections), mistakes


def _read(written: object, path: KeyPath, mistakes: list[Mistake]) -> dict[str, Any]:
    checks, values = checks_of(path[0]), {}
    for key, value in _as_section(written, path, mistakes).items():
        try:
            if key not in checks:
                raise InputError(_unknown((*path, key)))
            values[key] = checks[key](value)
        except InputError as error:
            mistakes.append(Mistake((*path, key), str(error)))
    return values


def _as_section(written: object, path: KeyPath, mistakes: list[Mistake]) -> dict[str, Any]:
    if isinstance(written, dict):
        return written
    why = f"this is a section. Write {_heading(path)} on a line, with its keys below."
    mistakes.append(Mistake(path, why))
    return {}


def _unknown(path: KeyPath) -> str:
    key, known = path[-1].casefold(), SECTIONS if len(path) == 1 else checks_of(path[0])
    if (path[0], key) == ("mqtt", "password"):
        return 'it is kept in a file of its own. Name that, like password_file = "mqtt-password".'
    homes = [_heading((section,)) for section in SECTIONS if key in checks_of(section)]
    if homes and key not in known:
        return f"this key is in the wrong place. Put it under {either(homes)}."
    kind = "section" if len(path) == 1 else "key"
    return f"there is no such {kind}.{did_you_mean(key, known)} Use {either(known)}."


def _heading(path: KeyPath) -> str:
    return "[seat.1]" if path == ("seat",) else f"[{'.'.join(path)}]"
