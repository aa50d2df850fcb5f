"""What a table says on the broker."""

import json
from collections.abc import Iterator
from pathlib import Path

from upcard.contract.public import public_view
from upcard.contract.records import to_plain
from upcard.contract.view import View
from upcard.mqtt.connection import MqttMessage
from upcard.mqtt.home_assistant import discovery, hand_events
from upcard.mqtt.outbox import Outbox
from upcard.mqtt.standings import OwnStandings
from upcard.mqtt.topics import ONLINE, RETAINED, Subtopic
from upcard.storage.history import reading

# Seconds. A broker that loses its power forgets the wills, so `online` runs out by itself.
ONLINE_LASTS = 150
EVENT_LASTS = 5  # for a subscriber that is away


class Composer:
    """Owns what has been said over one connection, so that only changes follow."""

    def __init__(self, name: str, view: View) -> None:
        self._name, self._said = name, {Subtopic.STATUS.of(name): ONLINE}
        # A light must not answer to what happened before the connection.
        self._events = {one.key for one in hand_events(view)}

    def discovery(self) -> list[MqttMessage]:
        """With QoS 0, since a broker may well keep a table out of these topics."""
        configs = discovery(self._name).items()
        return [MqttMessage(topic, config, retain=True, qos=0) for topic, config in configs]

    def online(self) -> MqttMessage:
        return MqttMessage(Subtopic.STATUS.of(self._name), ONLINE, retain=True, expiry=ONLINE_LASTS)

    def of_play(self, views: list[View]) -> Iterator[MqttMessage]:
        """Each view's events, but only the last view itself."""
        for events in map(hand_events, views):
            told, self._events = self._events, {one.key for one in events}
            for event in (one for one in events if one.key not in told):
                yield MqttMessage(
                    Subtopic.EVENT.of(self._name), _encoded(event._asdict()), expiry=EVENT_LASTS
                )
        yield from self._retained(
            Subtopic.VIEW, json.dumps(to_plain(public_view(views[-1]))).encode()
        )

    def of_history(
        self, folder: Path, standings: OwnStandings, outbox: Outbox
    ) -> Iterator[MqttMessage]:
        with reading(folder) as reader:
            payload = standings.payload(reader, outbox.run, outbox.replaces)
            batch = outbox.next_batch(reader)
        yield from self._retained(Subtopic.STANDINGS, payload)
        for topic, record in batch:
            yield MqttMessage(topic.of(self._name), json.dumps(record).encode())

    def was_overwritten(self, heard: MqttMessage) -> bool:
        """If so, that topic is published again at its next turn."""
        if self._said.get(heard.topic) == heard.payload:  # a bridge's echo
            return False
        if heard.topic != Subtopic.STATUS.of(self._name):
            self._said.pop(heard.topic, None)
        return True

    def _retained(self, topic: Subtopic, payload: bytes) -> Iterator[MqttMessage]:
        if self._said.get(full := topic.of(self._name)) != payload:
            self._said[full] = payload
            yield MqttMessage(full, payload, retain=True)


def erasing(name: str) -> list[MqttMessage]:
    """Takes a table off the broker, and out of Home Assistant."""
    topics = [*discovery(name), *(one.of(name) for one in RETAINED)]
    return [MqttMessage(topic, b"", retain=True, qos=0) for topic in topics]


def _encoded(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False).encode()  # escapes would triple a name's size
