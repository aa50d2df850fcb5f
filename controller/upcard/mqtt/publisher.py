"""What a table says on the broker."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from upcard.blackjack.money import to_number
from upcard.contract.view import View
from upcard.mqtt.connection import Letter
from upcard.mqtt.home_assistant import Moment, discovery, moments
from upcard.mqtt.outbox import Outbox
from upcard.mqtt.reports import MOST_PLAYERS
from upcard.mqtt.topics import ONLINE, RETAINED, Topic
from upcard.storage.history import reading
from upcard.storage.leaderboard import Leaderboard, Winnings

# Seconds. A broker that loses its power forgets the wills, so `online` runs out by itself.
ONLINE_LASTS = 150


class Publisher:
    """Owns what has been said over this connection, so that only changes follow."""

    def __init__(self, name: str, folder: Path, outbox: Outbox) -> None:
        self.outbox, self.history_due = outbox, True
        self._name, self._folder, self._leaderboard = name, folder, Leaderboard()
        self._said: dict[Topic, bytes] = {}
        self._moments: list[Moment] = []
        self._on_its_way = outbox.sent

    def introduction(self, view: View) -> Iterator[Letter]:
        """For each new connection, since the broker may have forgotten everything."""
        self.say_again()
        self._on_its_way = self.outbox.sent
        self._moments = moments(view)  # a light must not answer to what happened long ago
        for topic, config in discovery(self._name).items():
            # Unacknowledged, since a broker may well keep a table out of these topics.
            yield Letter(topic, config, retain=True, acknowledged=False)
        yield from self.of_play([view])

    def say_again(self) -> None:
        self._said, self.history_due = {}, True

    def answer(self) -> Letter:
        run = self.outbox.sent.run.encode()
        return Letter(Topic.ANSWER.of(self._name), run, acknowledged=False)

    def online(self) -> Letter:
        return Letter(Topic.STATUS.of(self._name), ONLINE, retain=True, expiry=ONLINE_LASTS)

    def of_play(self, views: list[View]) -> Iterator[Letter]:
        """Each view's events, but only the last view itself."""
        for view in views:
            told, self._moments = self._moments, moments(view)
            for moment in (one for one in self._moments if one not in told):
                yield Letter(Topic.EVENT.of(self._name), _encoded(moment._asdict()))
        yield from self._retained(Topic.VIEW, json.dumps(views[-1].as_json()).encode())

    def of_history(self) -> Iterator[Letter]:
        with reading(self._folder) as reader:
            standings = self._leaderboard.read(reader)
            batch, self._on_its_way = self.outbox.next_batch(reader)
            self.history_due = self._on_its_way.rounds < reader.newest.ends["rounds"]
        yield from self._retained(Topic.STANDINGS, _encoded(_standings(standings)))
        for topic, record in batch:
            yield Letter(topic.of(self._name), json.dumps(record).encode())

    def note_taken(self) -> None:
        """The broker has acknowledged everything so far."""
        self.outbox.sent = self._on_its_way._replace(name=self._name)

    def _retained(self, topic: Topic, payload: bytes) -> Iterator[Letter]:
        if self._said.get(topic) != payload:
            self._said[topic] = payload
            yield Letter(topic.of(self._name), payload, retain=True)


def erasing(name: str) -> list[Letter]:
    """Takes a table off every floor, and out of Home Assistant."""
    topics = [*discovery(name), *(one.of(name) for one in RETAINED)]
    return [Letter(topic, b"", retain=True, acknowledged=False) for topic in topics]


def _standings(best_first: list[Winnings]) -> dict[str, Any]:
    return {
        "players": [
            {"name": one.player, "seat": one.seat, "won": to_number(one.won), "rounds": one.rounds}
            for one in best_first[:MOST_PLAYERS]
        ]
    }


def _encoded(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False).encode()  # escapes would triple a name's size
