"""Changes keys of table.toml, and leaves the rest as its owner wrote it."""

import tomllib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from upcard.blackjack.rules import Rules
from upcard.config.mistakes import KeyPath


def edited(text: str, changes: Mapping[KeyPath, object]) -> str:
    """A value of None takes its key out."""
    import tomlkit  # slow to load

    for heading in dict.fromkeys(path[:-1] for path, value in changes.items() if value is not None):
        text = _with_section(text, heading)
    document = tomlkit.parse(text)
    written = document.unwrap().get("rules", {})
    preset = changes.get(("rules", "preset"), written.get("preset", "vegas-strip"))
    implied = Rules.read({"preset": preset}).written_out()
    for path, value in changes.items():
        (*sections, key), value = path, list(value) if isinstance(value, tuple) else value
        # What the preset says anyway stays unwritten, so that another preset can change it.
        if sections == ["rules"] and key not in written and repr(implied.get(key)) == repr(value):
            continue
        table: Any = document
        for section in sections:
            if section not in table and value is not None:
                table[section] = {}
            table = table.get(section, {})
        if value is not None:
            table[key] = value
        elif key in table:
            del table[key]
    return tomlkit.dumps(document)


def _with_section(text: str, section: KeyPath) -> str:
    """tomlkit loses or misplaces a new section among scattered ones, so it goes at the end."""
    found = tomllib.loads(text)
    with suppress(KeyError):
        for part in section:
            found = found[part]
        return text
    longer = f"{text.rstrip()}\n\n[{'.'.join(section)}]\n".lstrip("\n")
    with suppress(tomllib.TOMLDecodeError):  # if its parent is inline, it has to go in there
        tomllib.loads(longer)
        return longer
    return text
