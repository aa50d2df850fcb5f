"""A table's time on the broker, from one connection to its loss."""

import math
import time
from pathlib import Path

from upcard.config.broker import Broker
from upcard.mqtt.composer import ONLINE_LASTS, Composer
from upcard.mqtt.connection import Connection, MqttMessage
from upcard.mqtt.names import CLAIM
from upcard.mqtt.outbox import Outbox
from upcard.mqtt.standings import OwnStandings
from upcard.mqtt.topics import OFFLINE, RETAINED, Subtopic
from upcard.mqtt.updates import Updates

# Seconds.
GATHER = 0.05  # so that the displays go first, and a burst of changes is one message
SAVE_EVERY = 30  # to spare the card. After a power cut, that much may be sent twice.
RIVAL_LASTS = 20  # it claims the name more often than that


class Session:
    """Owns the connection that a table publishes on.

    Nothing new is sent until the broker has taken the last, so a slow one costs no memory.
    """

    def __init__(
        self,
        broker: Broker,
        folder: Path,
        updates: Updates,
        standings: OwnStandings,
        outbox: Outbox,
    ) -> None:
        self._name, self._updates, self._outbox = broker.name, updates, outbox
        self._folder, self._standings = folder, standings
        self._is_asked = self._history_due = False
        self._online_at = self._save_at = self._rival_until = 0.0
        self._send_at = math.inf
        will = MqttMessage(Subtopic.STATUS.of(broker.name), OFFLINE, retain=True)
        # With the same id, the broker ends a connection that a power cut left open.
        self._connection = Connection(broker, self._receive, f"upcard/{broker.name}", will)
        updates.take()
        self._composer = Composer(broker.name, updates.latest)

    @property
    def has_rival(self) -> bool:
        """Another table wants this one's name."""
        return time.monotonic() < self._rival_until

    @property
    def has_news(self) -> bool:
        return bool(self._updates) or self._history_due

    def begin(self, first: list[MqttMessage]) -> None:
        """`online` comes last, so that a table whose rounds are refused does not blink."""
        connection, self._history_due = self._connection, True
        connection.publish(*first, *self._composer.discovery())
        connection.subscribe(
            [one.of(self._name) for one in (*RETAINED, Subtopic.ASK)], only_news=True
        )
        self._send_news()
        self._send_what_is_due()

    def step(self) -> None:
        """Waits for the broker, the game or the next thing that is due, and then sends."""
        now = time.monotonic()
        self._send_at = min(self._send_at, now + GATHER) if self.has_news else math.inf
        until = now if self._is_asked else min(self._send_at, self._online_at)
        self._connection.serve(until - now, self._updates.wakeup)
        self._updates.clear_wakeup()
        self._send_what_is_due()

    def close(self) -> None:
        self._connection.close()
        self._outbox.save()

    def _send_what_is_due(self) -> None:
        now, connection = time.monotonic(), self._connection
        if self._is_asked:
            self._is_asked = False
            connection.publish(
                MqttMessage(Subtopic.ANSWER.of(self._name), self._outbox.run.encode())
            )
        if now >= self._send_at:
            self._send_news()
        if now >= self._online_at:
            self._online_at = now + ONLINE_LASTS / 3
            connection.publish(self._composer.online())
        connection.flush()
        if now >= self._save_at:
            self._save_at = now + SAVE_EVERY
            self._outbox.save()

    def _send_news(self) -> None:
        composer, updates, self._send_at = self._composer, self._updates, math.inf
        self._connection.publish(*composer.of_play(updates.take() or [updates.latest]))
        if updates.stored or self._history_due:
            updates.stored = False
            history = composer.of_history(self._folder, self._standings, self._outbox)
            self._connection.publish(*history)
            self._history_due = self._outbox.has_more
            self._connection.flush()
            self._outbox.acknowledge()

    def _receive(self, message: MqttMessage) -> None:
        now = time.monotonic()
        if message.topic == Subtopic.ASK.of(self._name):
            self._is_asked = True
            if message.payload == CLAIM:
                self._rival_until = now + RIVAL_LASTS
        elif self._composer.was_overwritten(message):  # as when someone clears the broker
            self._history_due, self._online_at = True, min(self._online_at, now + GATHER)
