"""Every table on the broker, and one leaderboard over them all."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from upcard.blackjack.money import Money
from upcard.config.checks import MAX_NAME, read_table_name
from upcard.errors import InputError
from upcard.mqtt.connection import MqttMessage
from upcard.mqtt.reports import PlayerReport, Standings, ViewReport, read_standings, read_view
from upcard.mqtt.topics import ONLINE, RETAINED, Subtopic

MOST_TABLES = 100


@dataclass(frozen=True)
class Payload:
    """A payload, which is parsed only if someone looks at the floor."""

    payload: bytes = b""

    @cached_property
    def view(self) -> ViewReport | None:
        return read_view(self.payload)

    @cached_property
    def standings(self) -> Standings:
        return read_standings(self.payload) or Standings()


@dataclass(frozen=True)
class FloorTable:
    """The last that was heard of one table."""

    name: str
    said: dict[str, Payload] = field(default_factory=dict)  # by topic
    online_until: float = 0

    @property
    def view(self) -> ViewReport | None:
        return self.said.get(Subtopic.VIEW, Payload()).view

    @property
    def standings(self) -> Standings:
        return self.said.get(Subtopic.STANDINGS, Payload()).standings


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

    def listed(self, now: float) -> list[FloorTable]:
        """By name, less what a table that was renamed has left behind."""
        tables = sorted(self.tables.values(), key=lambda one: one.name)
        replaced = {one.standings.replaces for one in tables} - {""}
        return [t for t in tables if t.online_until > now or t.standings.run not in replaced]

    def take(self, message: MqttMessage, now: float) -> None:
        """An empty payload is how MQTT takes a retained one back."""
        name, _, topic = message.topic.removeprefix("upcard/").partition("/")
        if topic not in RETAINED or not (name in self.tables or self._admit(name, message, now)):
            return
        table = self.tables.get(name, FloorTable(name))
        table = replace(table, said=table.said | {topic: Payload(message.payload)})
        if topic == Subtopic.STATUS:
            until = now + (math.inf if message.expiry is None else message.expiry)
            table = replace(table, online_until=until if message.payload == ONLINE else 0)
        # An `online` that has run out is gone from the broker, so nobody can take it back.
        said = (one.payload for one in table.said.values())
        if table.online_until > now or any(one not in (b"", ONLINE) for one in said):
            self.tables = self.tables | {name: table}
        else:
            self._drop(name)

    def start_afresh(self) -> None:
        """A broker that has restarted may know nothing of a table that is off."""
        self.tables = {name: replace(one, online_until=0) for name, one in self.tables.items()}

    def _admit(self, name: str, message: MqttMessage, now: float) -> bool:
        """When it is full, a table that is off makes way, first one that has no winnings."""
        if not message.payload or not _is_table_name(name):
            return False
        others = [one for one in self.tables.values() if one.name != self._own_name]
        if len(others) < MOST_TABLES - 1 or name == self._own_name:
            return True
        off = [one for one in others if one.online_until <= now]
        if not off or message.payload != ONLINE:
            return False
        self._drop(min(off, key=lambda one: bool(one.standings.players)).name)
        return True

    def _drop(self, name: str) -> None:
        self.tables = {key: one for key, one in self.tables.items() if key != name}


def _is_table_name(name: str) -> bool:
    if len(name) > MAX_NAME:  # first, since a long run of accents is slow to normalise
        return False
    try:
        return read_table_name(name) == name
    except InputError:
        return False


def leaderboard(tables: Iterable[FloorTable], most: int) -> list[Total]:
    """The best. It adds up standings, not rounds, so a repeat or an undo needs no care here."""
    won, rounds = Counter[object](), Counter[object]()
    first: dict[object, tuple[PlayerReport, str]] = {}
    for table in tables:
        for place, line in enumerate(table.standings.players):
            key = line.person or (table.name, place)
            first.setdefault(key, (line, "" if line.person else table.name))
            won[key] += line.won
            rounds[key] += line.rounds
    return [
        Total(line.name, line.seat, where, chips, rounds[key])
        for key, chips in won.most_common(most)
        for line, where in [first[key]]
    ]
