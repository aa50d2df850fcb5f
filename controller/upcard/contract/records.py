"""Typed records, and the one way between them and JSON.

Whatever crosses a boundary is a `TypedRecord`: the saved table, the history, a page's state or
request, and a message to the broker. msgspec checks the types on the way in.
"""

from typing import Any, TypeVar

import msgspec

_T = TypeVar("_T")
DecodeError = msgspec.DecodeError  # not JSON, or not of the type that was asked for


class TypedRecord(msgspec.Struct, frozen=True):
    """Subclass it with `frozen=True`, and list the fields."""


class LiveRecord(msgspec.Struct):
    """A record that changes in place. Every field that it lists is saved with it."""


def to_json(record: object) -> str:
    return msgspec.json.encode(record).decode()


def from_json(text: str | bytes, kind: type[_T]) -> _T:
    return msgspec.json.decode(text, type=kind)


def to_plain(record: object) -> Any:
    """As dicts and lists."""
    return msgspec.to_builtins(record)


def from_plain(plain: object, kind: type[_T]) -> _T:
    """From dicts and lists."""
    return msgspec.convert(plain, kind)


replace = msgspec.structs.replace
field = msgspec.field
Raw = msgspec.Raw  # JSON that is passed on unread
