"""Every table on the broker, and one leaderboard over them all."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from upcard.blackjack.money import Money
from upcard.config.checks import read_table_name
from upcard.contract.message import folded, is_reserved
from upcard.errors import InputError
from upcard.mqtt.connection import Letter
from upcard.mqtt.reports import ViewReport, Won, read_standings, read_view
from upcard.mqtt.topics import ONLINE, RETAINED, Topic

MOST_TABLES = 100


@dataclass(frozen=True)
class Said:
    """A payload, which is parsed only if someone looks at the floor."""

    payload: bytes = b""

    @cached_property
    def view(self) -> ViewReport | None:
        return read_view(self.payload)

    @cached_property
    def standings(self) -> tuple[Won, ...]:
        return read_standings(self.payload) or ()


@dataclass(frozen=True)
class FloorTable:
    """The last that was heard of one table."""

    name: str
    said: dict[str, Said] = field(default_factory=dict)  # by topic
    online_until: float = 0

    @property
    def view(self) -> ViewReport | None:
        return self.said.get(Topic.VIEW, Said()).view

    @property
    def standings(self) -> tuple[Won, ...]:
        return self.said.get(Topic.STANDINGS, Said()).standings


class Total(NamedTuple):
    """One person's winnings over all tables."""

    name: str
    seat: int
    table: str  # only for someone who has no name of their own, and so is known at one table
    won: Money
    rounds: int


class Floor:
    """Owns what the tables last said. Times are those of `time.monotonic`."""

    def __init__(self, own_name: str) -> None:
        self.tables: dict[str, FloorTable] = {}  # replaced whole, so that any thread may read it
        self._own_name = own_name

    def take(self, letter: Letter, now: float) -> None:
        """An empty payload is how MQTT takes a retained one back."""
        name, _, topic = letter.topic.removeprefix("upcard/").partition("/")
        if topic not in RETAINED or not (name in self.tables or self._admit(name, letter, now)):
            return
        table = self.tables.get(name, FloorTable(name))
        table = replace(table, said=table.said | {topic: Said(letter.payload)})
        if topic == Topic.STATUS:
            until = now + (math.inf if letter.expiry is None else letter.expiry)
            table = replace(table, online_until=until if letter.payload == ONLINE else 0)
        if any(one.payload for one in table.said.values()):
            self.tables = self.tables | {name: table}
        else:
            self._drop(name)

    def start_afresh(self) -> None:
        """A broker that has restarted may know nothing of a table that is off."""
        self.tables = {name: replace(one, online_until=0) for name, one in self.tables.items()}

    def _admit(self, name: str, letter: Letter, now: float) -> bool:
        """When it is full, a table that is off makes way, first one that has no winnings."""
        try:
            if not letter.payload or read_table_name(name) != name:
                return False
        except InputError:
            return False
        others = [one for one in self.tables.values() if one.name != self._own_name]
        if len(others) < MOST_TABLES - 1 or name == self._own_name:
            return True
        off = [one for one in others if one.online_until <= now]
        if not off or letter.payload != ONLINE:
            return False
        self._drop(min(off, key=lambda one: bool(one.standings)).name)
        return True

    def _drop(self, name: str) -> None:
        self.tables = {key: one for key, one in self.tables.items() if key != name}


def leaderboard(tables: Iterable[FloorTable]) -> list[Total]:
    """Best first. It adds up standings, not rounds, so a repeat or an undo needs no care here."""
    totals: dict[object, Total] = {}
    for table in tables:
        for place, (name, seat, won, rounds) in enumerate(table.standings):
            where = table.name if not name or is_reserved(name) else ""
            key = (where, folded(name) or place)
            before = totals.get(key, Total(name, seat, where, 0, 0))
            totals[key] = before._replace(won=before.won + won, rounds=before.rounds + rounds)
    return sorted(totals.values(), key=lambda one: (-one.won, one.name, one.table, one.seat))
