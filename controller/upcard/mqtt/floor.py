"""Every table on the broker.

The subscriber's thread hands each message to `Floor.take`, which keeps the last payload of each
retained topic. The pages' thread reads `tables` with no lock, so a change makes a new dict of new
tables. A payload is decoded when a page first asks for it. A table stays while it is online or
has anything retained, and a full floor lets one that is off go.
"""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

from upcard.config.checks import MAX_NAME, read_table_name
from upcard.errors import InputError
from upcard.mqtt.connection import MqttMessage
from upcard.mqtt.reports import Standings, ViewReport, read_standings, read_view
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

    @property
    def has_retained(self) -> bool:
        """An `online` does not count: once it has run out, nobody can take it back."""
        return any(one.payload not in (b"", ONLINE) for one in self.said.values())


class Floor:
    """Keeps what the tables last said. Times are those of `time.monotonic`."""

    def __init__(self, own_name: str) -> None:
        self.tables: dict[str, FloorTable] = {}  # replaced whole, so that any thread may read it
        self._own_name = own_name

    def listed(self, now: float) -> list[FloorTable]:
        """By name, less what a table that was renamed has left behind."""
        tables = sorted(self.tables.values(), key=lambda one: one.name)
        renamed = [one.standings for one in tables if one.standings.replaces]

        def is_left_behind(table: FloorTable) -> bool:
            return any(table.standings.ends_by(one.replaces, one.replaces_row) for one in renamed)

        return [one for one in tables if one.online_until > now or not is_left_behind(one)]

    def take(self, message: MqttMessage, now: float) -> None:
        """An empty payload is how MQTT takes a retained one back."""
        name, _, topic = message.topic.removeprefix("upcard/").partition("/")
        if topic not in RETAINED:
            return
        if name not in self.tables and not self._admit(name, message, now):
            return
        table = self.tables.get(name, FloorTable(name))
        table = replace(table, said=table.said | {topic: Payload(message.payload)})
        if topic == Subtopic.STATUS:
            table = replace(table, online_until=_online_until(message, now))
        if table.online_until > now or table.has_retained:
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
        with_no_winnings = [one for one in off if not one.standings.players]
        leaving = with_no_winnings[0] if with_no_winnings else off[0]
        self._drop(leaving.name)
        return True

    def _drop(self, name: str) -> None:
        self.tables = {key: one for key, one in self.tables.items() if key != name}


def _online_until(status: MqttMessage, now: float) -> float:
    if status.payload != ONLINE:
        return 0
    return math.inf if status.expiry is None else now + status.expiry


def _is_table_name(name: str) -> bool:
    if len(name) > MAX_NAME:  # first, since a long run of accents is slow to normalise
        return False
    try:
        return read_table_name(name) == name
    except InputError:
        return False
