"""All that is said of one setting or house rule, kept on the dataclass field that holds it.

A field is declared once, by `rule` in blackjack/rules.py, `setting` in contract/settings.py or
`key` in config/schema.py. The loader, `upcard check`, the panel's form and the test of the manual
all read those declarations.
"""

from collections.abc import Callable
from dataclasses import field, fields
from typing import Any, NamedTuple

from upcard.blackjack.allowed import Check


class Unit(NamedTuple):
    """What people write a value in, and how it becomes the value that the table uses."""

    name: str
    convert: Callable[[Any], object]


AS_WRITTEN = Unit("", lambda value: value)


class Declaration(NamedTuple):
    """One key of table.toml."""

    default: object  # as it would be written; None if it follows from other keys
    check: Check
    label: str = ""  # the panel's form has a field for each key that has a label
    unit: Unit = AS_WRITTEN
    needs_restart: bool = False

    def converted(self, written: object) -> object:
        return None if written is None else self.unit.convert(written)


def declared_field(declaration: Declaration, **notes: object) -> Any:
    default = declaration.converted(declaration.default)
    return field(default=default, metadata={"declaration": declaration, **notes})


def declarations_of(kind: Any) -> dict[str, Declaration]:
    """By the name of each field, for a dataclass whose fields are all declared."""
    return {one.name: one.metadata["declaration"] for one in fields(kind)}
