"""The format, as the steps that build it, and how a row is written."""

import json
import sqlite3
import zlib
from contextlib import closing
from functools import cache
from typing import Any, TypeAlias

APPLICATION_ID = int.from_bytes(b"UPCD")
# A change of format is a new step, never an edit.
MIGRATIONS: tuple[str, ...] = (
    """
    CREATE TABLE state (
        id INTEGER PRIMARY KEY CHECK (id = 1), json TEXT NOT NULL, crc INTEGER NOT NULL);
    CREATE TABLE rounds (
        id INTEGER PRIMARY KEY, number INTEGER NOT NULL, time TEXT NOT NULL, record TEXT NOT NULL);
    CREATE TABLE ledger (
        id INTEGER PRIMARY KEY, time TEXT NOT NULL, round INTEGER NOT NULL, seat INTEGER NOT NULL,
        player TEXT NOT NULL, amount INTEGER NOT NULL, reason TEXT NOT NULL);
    CREATE TABLE reversals (
        id INTEGER PRIMARY KEY, time TEXT NOT NULL, round_id INTEGER NOT NULL UNIQUE);
    CREATE INDEX evenings ON ledger (id) WHERE reason = 'new-evening';
    """,
    """
    ALTER TABLE rounds ADD crc INTEGER;
    ALTER TABLE ledger ADD crc INTEGER;
    ALTER TABLE reversals ADD crc INTEGER;
    ALTER TABLE state ADD rounds INTEGER;
    ALTER TABLE state ADD ledger INTEGER;
    ALTER TABLE state ADD reversals INTEGER;
    UPDATE rounds SET crc = checksum('rounds', id, number, time, record);
    UPDATE ledger SET crc = checksum('ledger', id, time, round, seat, player, amount, reason);
    UPDATE reversals SET crc = checksum('reversals', id, time, round_id);
    UPDATE state SET rounds = (SELECT count(*) FROM rounds), ledger = (SELECT count(*) FROM ledger),
        reversals = (SELECT count(*) FROM reversals);
    UPDATE state SET crc = checksum('state', json, rounds, ledger, reversals);
    """,
    """
    UPDATE state SET json = with_people(json);
    UPDATE state SET crc = checksum('state', json, rounds, ledger, reversals);
    """,
)
# Rows are only ever added to these, numbered from 1. Each has its columns' types, less id and crc.
FACTS: dict[str, tuple[type, ...]] = {
    "rounds": (int, str, str),
    "ledger": (str, int, int, str, int, str),
    "reversals": (str, int),
}
Row: TypeAlias = tuple[Any, ...]  # from its id on, less its crc
Ends: TypeAlias = dict[str, int]  # the last id in each table of facts


def checksum(table: str, *values: object) -> int:
    return zlib.crc32("\0".join([table, *map(str, values)]).encode())


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection, to: int | None = None) -> None:
    """All the steps happen, or none."""
    if steps := MIGRATIONS[version_of(db) : (to := to or len(MIGRATIONS))]:
        db.create_function("checksum", -1, checksum)
        db.create_function("with_people", 1, with_people)
        db.executescript(
            f"BEGIN IMMEDIATE; {';'.join(steps)}; PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {to}; COMMIT;"
        )


def tables_of(db: sqlite3.Connection) -> set[str]:
    found = db.execute("SELECT hex(sql) FROM sqlite_master WHERE sql NOT NULL")
    return {sql if isinstance(sql, str) else sql.decode() for (sql,) in found}


@cache
def tables_in(version: int) -> set[str]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        migrate(db, to=version)
        return tables_of(db)


def put_row(db: sqlite3.Connection, table: str, row: Row) -> None:
    db.execute(f"REPLACE INTO {table} VALUES ({'?, ' * len(row)}?)", [*row, checksum(table, *row)])


def put_state(db: sqlite3.Connection, text: str, ends: Ends) -> None:
    crc = checksum("state", text, *ends.values())
    db.execute("REPLACE INTO state VALUES (1, ?, ?, ?, ?, ?)", [text, crc, *ends.values()])


def with_people(text: str) -> str:
    """Format 3: chips belong to a numbered person, who is the same at a seat or away."""
    state = json.loads(text)
    if "people" in state:  # a flipped bit can make format 3 read as 2
        return text
    plain = {"bet": 0, "slow": False, "bot": False, "newcomer": True, "coaching": "off"}
    state["away"] = {
        name: plain | {"player": name, "chips": chips} for name, chips in state["away"].items()
    }
    for number, one in state["seats"].items():
        guest = f"Seat {number}'s guest"
        one["bought_in"] = one["used"] = bool(one["bet"] or one["chips"])
        one["stands_in_for"] = guest if one["bot"] and guest in state["away"] else ""
    for one in state["away"].values():
        one |= {"bought_in": True, "used": True, "stands_in_for": ""}
    people = [*state["seats"].values(), *state["away"].values()]
    for number, one in enumerate(people, 1):
        one["id"] = number
    state["orders"] = [[*order, 0, number] for number, order in enumerate(state["orders"], 1)]
    state |= {"people": len(people), "changes": len(state["orders"]), "named": None, "tokens": []}
    return json.dumps(state, separators=(",", ":"))


def lost_row(table: str, number: int) -> Row:
    """What is stored in the place of a row that was lost, so that it is not found damaged anew."""
    return number, *("" if kind is str else -number for kind in FACTS[table])
