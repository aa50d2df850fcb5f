"""Finds out whether another table has a name, and what was last said under it."""

from contextlib import closing

from upcard.config.broker import Broker
from upcard.errors import UpcardError, quoted
from upcard.mqtt.connection import Connection, MqttMessage
from upcard.mqtt.reports import Standings, read_standings
from upcard.mqtt.topics import ONLINE, Subtopic

# Why it is asked.
CLAIM = b"claim"  # by a table that wants the name
PROBE = b"probe"  # only to know
ANSWER_WITHIN = 2  # seconds


def holder_of(broker: Broker, why: bytes) -> str | None:
    """The run of the table that answers to the name.

    Its status alone proves nothing: a table that lost its power is `online` for a while yet.
    """
    heard: dict[str, bytes] = {}
    status = Subtopic.STATUS.of(broker.name)
    answer = Subtopic.ANSWER.of(broker.name)

    def receive(message: MqttMessage) -> None:
        if message.topic == status or not message.retain:
            heard[message.topic] = message.payload

    with closing(Connection(broker, receive)) as connection:
        connection.subscribe([status, answer])
        connection.flush()
        connection.publish(MqttMessage(Subtopic.ASK.of(broker.name), why))
        connection.flush()
        if heard.get(status) == ONLINE:
            connection.wait_for(lambda: answer in heard, ANSWER_WITHIN)
    return heard[answer].decode(errors="replace") if answer in heard else None


def standings_of(broker: Broker) -> Standings | None:
    """Those that the broker has retained under the name."""
    heard: list[MqttMessage] = []
    with closing(Connection(broker, heard.append)) as connection:
        connection.subscribe([Subtopic.STANDINGS.of(broker.name)])
        connection.flush()
        # Nothing says that no message is retained, but one would come before this is answered.
        connection.subscribe([Subtopic.STANDINGS.of(broker.name)], only_news=True)
        connection.flush()
    return read_standings(heard[-1].payload) if heard else None


def name_is_taken(broker: Broker) -> UpcardError:
    return UpcardError(
        f"Not connected to {broker.address}: another table there is called "
        f"{quoted(broker.name)}. Give this one another name under [mqtt], and restart it."
    )
