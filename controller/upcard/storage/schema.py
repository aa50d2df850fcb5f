"""The rows of today's format, and how one is written. migrations/ builds the tables."""

import sqlite3
import zlib
from typing import Any, NamedTuple, TypeAlias

from upcard.blackjack.money import Money

APPLICATION_ID = int.from_bytes(b"UPCD")
# Rows are only ever added to these, numbered from 1. Each has its columns' types, less id and crc.
FACTS: dict[str, tuple[type, ...]] = {
    "rounds": (int, str, str),
    "ledger": (str, int, int, str, int, str, int, str, int),
    "reversals": (str, int),
}
Row: TypeAlias = tuple[Any, ...]  # from its id on, less its crc
Ends: TypeAlias = dict[str, int]  # the last id in each table of facts


class LedgerRow(NamedTuple):
    """One movement of chips."""

    id: int
    time: str
    round: int
    seat: int
    name: str  # the player's at that time, in English
    amount: Money
    reason: str
    player: int  # their id
    kind: str  # of player
    ordinal: int  # of their label


class ReversalRow(NamedTuple):
    """One undo of a settled round."""

    id: int
    time: str
    round_id: int  # the row of `rounds` that it took back


def checksum(table: str, *values: object) -> int:
    return zlib.crc32("\0".join([table, *map(str, values)]).encode())


def has_its_types(table: str, row: Row) -> bool:
    return tuple(map(type, row)) == (int, *FACTS[table])


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def put_row(db: sqlite3.Connection, table: str, row: Row) -> None:
    values = [*row, checksum(table, *row)]
    places = ", ".join("?" * len(values))
    db.execute(f"REPLACE INTO {table} VALUES ({places})", values)


def put_state(db: sqlite3.Connection, text: str, ends: Ends) -> None:
    crc = checksum("state", text, *ends.values())
    db.execute("REPLACE INTO state VALUES (1, ?, ?, ?, ?, ?)", [text, crc, *ends.values()])


def lost_row(table: str, number: int) -> Row:
    """What is stored in the place of a row that was lost, so that it is not found damaged anew."""
    blanks = ["" if kind is str else -number for kind in FACTS[table]]
    return (number, *blanks)
