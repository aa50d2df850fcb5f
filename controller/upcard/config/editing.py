"""Changes keys of table.toml, and leaves the rest as its owner wrote it."""

import tomllib
from collections.abc import Mapping
from typing import Any

from upcard.blackjack.rules import USUAL_PRESET, Rules
from upcard.config.mistakes import KeyPath

_SIDE_BETS = ("rules", "side_bets")


def edited(text: str, changes: Mapping[KeyPath, object]) -> str:
    """A value of None takes its key out."""
    import tomlkit  # slow to load

    as_toml = {path: _as_toml(value) for path, value in changes.items()}
    for path, value in as_toml.items():
        if value is not None:
            text = _with_section(text, path[:-1])
    document = tomlkit.parse(text)
    unwritten = _said_by_the_preset(document.unwrap().get("rules", {}), as_toml)
    for path, value in as_toml.items():
        if value is None:
            _take_out(document, path)
        elif path not in unwritten:
            _put(document, path, value)
    return tomlkit.dumps(document)


def _as_toml(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value


def _said_by_the_preset(
    written: Mapping[str, object], changes: Mapping[KeyPath, object]
) -> set[KeyPath]:
    """These changes stay unwritten, so that another preset can change those rules."""
    preset = changes.get(("rules", "preset"), written.get("preset", USUAL_PRESET))
    implied = Rules.read({"preset": preset}).written_out()
    return {
        ("rules", key)
        for key, value in implied.items()
        if key not in written and changes.get(("rules", key)) == value
    }


def _put(table: Any, path: KeyPath, value: object) -> None:
    for name in path[:-1]:
        if name not in table:
            table[name] = {}
        table = table[name]
    key = path[-1]
    written = table.unwrap().get(key)
    if path == _SIDE_BETS and isinstance(value, list) and isinstance(written, list):
        value = _in_written_order(value, written)
    if value != written:  # otherwise it keeps its spelling and its comments
        table[key] = value


def _in_written_order(names: list[str], written: list[str]) -> list[str]:
    kept = [name for name in written if name in names]
    added = [name for name in names if name not in written]
    return kept + added


def _take_out(table: Any, path: KeyPath) -> None:
    for name in path[:-1]:
        table = table.get(name, {})
    if path[-1] in table:
        del table[path[-1]]


def _with_section(text: str, section: KeyPath) -> str:
    """tomlkit loses or misplaces a new section among scattered ones, so it goes at the end."""
    if _has_section(text, section):
        return text
    longer = f"{text.rstrip()}\n\n[{'.'.join(section)}]\n".lstrip("\n")
    try:
        tomllib.loads(longer)
    except tomllib.TOMLDecodeError:  # its parent is inline, so it has to go in there
        return text
    return longer


def _has_section(text: str, section: KeyPath) -> bool:
    table = tomllib.loads(text)
    for name in section:
        if name not in table:
            return False
        table = table[name]
    return True
