"""Changes keys in the text of a table.toml, and leaves the rest as its owner wrote it."""

from collections.abc import Mapping
from typing import Any

import tomlkit

from upcard.blackjack.rules import Rules
from upcard.config.mistakes import KeyPath


def edited(text: str, changes: Mapping[KeyPath, object]) -> str:
    document = tomlkit.parse(text)
    written = document.unwrap().get("rules", {})
    preset = changes.get(("rules", "preset"), written.get("preset", "vegas-strip"))
    implied = Rules.read({"preset": preset}).written_out()
    for path, value in changes.items():
        *sections, key = path
        # What the preset says anyway stays unwritten, so that another preset can change it.
        if sections == ["rules"] and key not in written and key in implied:
            same = type(implied[key]) is type(value) and implied[key] == value
            if same:
                continue
        table: Any = document
        for section in sections:
            if section not in table:
                table[section] = {}
            table = table[section]
        table[key] = list(value) if isinstance(value, tuple) else value
    return tomlkit.dumps(document)
