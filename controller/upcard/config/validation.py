"""Checks parsed data, key by key and then between keys, and keeps going after a mistake."""

from collections.abc import Container, Iterator
from typing import Any

from upcard.blackjack.box import MAX_SEATS
from upcard.config.mistakes import KeyPath, Mistake
from upcard.config.schema import SECTIONS, File, SeatSection, checks_of, kind_of
from upcard.config.wiring import DisplayWiring, Wiring
from upcard.errors import InputError, did_you_mean, either

_SEATS = [str(number) for number in range(1, MAX_SEATS + 1)]


def validate(data: dict[str, Any]) -> tuple[File, list[Mistake]]:
    """What the data says, with a default in place of each mistake."""
    mistakes = [Mistake((name,), _unknown((name,))) for name in data if name not in SECTIONS]
    sections: dict[str, Any] = {"seat": {}}
    for name in SECTIONS:
        if name != "seat":
            values = _read(data.get(name, {}), (name,), mistakes)
            if name == "panel" and name in data:
                values.setdefault("enabled", True)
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
    homes = [_heading((section,)) for section in SECTIONS if key in checks_of(section)]
    if homes and key not in known:
        return f"this key is in the wrong place. Put it under {either(homes)}."
    kind = "section" if len(path) == 1 else "key"
    return f"there is no such {kind}.{did_you_mean(key, known)} Use {either(known)}."


def _heading(path: KeyPath) -> str:
    return "[seat.1]" if path == ("seat",) else f"[{'.'.join(path)}]"


def conflicts(
    file: File, wiring: Wiring, written: Container[KeyPath], wrong: Container[KeyPath]
) -> Iterator[Mistake]:
    """A key that is already `wrong` holds only a default, which proves nothing."""
    start, least = file.chips.start, min(file.chips.bets)
    if start < least and ("chips", "start") not in wrong and ("chips", "bets") not in wrong:
        why = f"{start} chips cannot pay the smallest bet. Use at least {least}, or a smaller bet."
        yield Mistake(("chips", "start"), why)
    yield from _pins(wiring, written, wrong)
    if ("displays", "multiplexer") not in wrong:
        yield from _displays(wiring, written, wrong)


def _pins(
    wiring: Wiring, written: Container[KeyPath], wrong: Container[KeyPath]
) -> Iterator[Mistake]:
    used = [(path, pin) for path, pin in wiring.pins() if path not in wrong]
    free = ", ".join(map(str, sorted(set(range(4, 28)) - {pin for _, pin in used})))
    users: dict[int, KeyPath] = {}
    # Defaults claim their pins first, so that the blame falls on a line of the file.
    for path, pin in sorted(used, key=lambda use: use[0] in written):
        if (first := users.setdefault(pin, path)) != path:
            default = "" if first in written else " (by default)"
            why = f"GPIO {pin} is already used by {'.'.join(first)}{default}. Free pins: {free}."
            yield Mistake(path, why)


def _displays(
    wiring: Wiring, written: Container[KeyPath], wrong: Container[KeyPath]
) -> Iterator[Mistake]:
    def keys(display: DisplayWiring, among: Container[KeyPath]) -> list[KeyPath]:
        paths = ((*display.section, key) for key in ("channel", "address"))
        return [path for path in paths if path in among]

    if wiring.multiplexer is None:
        for display in wiring.displays.values():
            if (path := (*display.section, "channel")) in written and path not in wrong:
                yield Mistake(path, "there is no multiplexer. Take this out, or turn it on.")
        if len(wiring.displays) > 2 and ("table", "seats") in wrong:
            return
        if len(wiring.displays) > 2:
            yield Mistake(
                ("displays", "multiplexer"),
                f"without it only two displays fit, at 0x3C and 0x3D, and this table has "
                f"{len(wiring.displays)}. Add a multiplexer, or use fewer seats.",
            )
            return
    users: dict[str, DisplayWiring] = {}
    for display in sorted(wiring.displays.values(), key=lambda d: bool(keys(d, written))):
        if (
            not keys(display, wrong)
            and (first := users.setdefault(display.place, display)) != display
        ):
            path = next(iter(keys(display, written)), display.section)
            other = "address" if wiring.multiplexer is None else "channel or address"
            yield Mistake(path, f"{first.name} is already at {display.place}. Use another {other}.")


def needs_panel(file: File) -> Iterator[Mistake]:
    why = "these cards are keyed in on the operator panel, which is off. Add a [panel] section."
    if file.table.cards == "keyed":
        yield Mistake(("table", "cards"), why)
    elif file.table.cards == "shoe" and not file.shoe.reader:
        yield Mistake(("shoe", "reader"), why)
