"""One bad retained message costs only itself: the other tables still show."""

import json
from contextlib import closing

import pytest

from support.broker import CarelessBroker, publish_packet, until
from support.joined import ROUND, WIN, joined
from support.shown import floor_page
from upcard.config.broker import Broker
from upcard.mqtt import read_limit
from upcard.mqtt.connection import Connection
from upcard.mqtt.subscriber import FloorSubscriber

MARK = b"\x00\x03\xef\xbb\xbf"  # a string of one byte-order mark, which MQTT allows
EXPIRY = b"\x02\x00\x00\x00\x96"  # 150 s
# Mosquitto passes these on, and paho refuses them.
PASSED_ON = {
    "a mark in a user property": b"\x26\x00\x01a" + MARK,
    "a mark in the content type": b"\x03" + MARK,
    "a mark in the response topic": b"\x08" + MARK,
    "a payload format of 2": b"\x01\x02",
}
# Only a broker that checks less would pass these on.
MALFORMED = {
    "a string that is not UTF-8": b"\x03\x00\x01\xff",
    "a NUL in a string": b"\x03\x00\x01\x00",
    "a string that is cut short": b"\x03\x00\x09a",
    "a number that is cut short": b"\x02\x00",
    "an unknown property": b"\x7f\x00",
    "another packet's property": b"\x24\x01",
    "a property twice": EXPIRY * 2,
    "a topic alias of 0": b"\x23\x00\x00",
}
CY = json.dumps({"players": [{"name": "Cy", "seat": 1, "won": 5, "rounds": 1}]}).encode()


def leaders(app):
    return [(one["name"], one["chips"]) for one in floor_page(app)["leaders"]]


def tables_heard_after(*packets):
    """The floor's tables, once it has heard of "den", which the broker sends last."""
    den = publish_packet(b"upcard/den/status", b"online")
    with CarelessBroker([*packets, den]) as careless:
        subscriber = FloorSubscriber(Broker("127.0.0.1", careless.port, "hall"), lambda: None)
        subscriber.start()
        try:
            until(lambda: "den" in subscriber.floor.tables or subscriber.status.has_failed)
            assert not subscriber.status.has_failed, subscriber.status.text
        finally:
            subscriber.stop()
    return set(subscriber.floor.tables)


@pytest.mark.parametrize("fault", PASSED_ON)
def test_properties_that_paho_refuses_stop_neither_the_floor_nor_the_table(broker, fault):
    for topic in b"upcard/x/status", b"upcard/kitchen/status", b"upcard/kitchen/answer":
        broker.retain(topic, b"offline", PASSED_ON[fault])
    broker.retain(b"upcard/den/standings", CY)
    evening = joined(broker, cards=WIN).do(ROUND)
    until(lambda: leaders(evening.app) == [("Seat 1", "+10"), ("Cy", "+5")])
    assert [one["name"] for one in floor_page(evening.app)["tables"]] == ["den", "kitchen", "x"]
    assert evening.app.broker.status.is_healthy


def test_a_table_puts_right_what_is_written_over_it_with_such_properties(broker):
    ears = broker.listener()
    joined(broker)
    sound = until(lambda: ears.last("upcard/kitchen/standings"))
    broker.retain(b"upcard/kitchen/standings", b"junk", PASSED_ON["a payload format of 2"])
    until(lambda: ears.on("upcard/kitchen/standings")[-2:] == ["junk", sound])
    assert "offline" not in ears.on("upcard/kitchen/status")


@pytest.mark.parametrize("fault", MALFORMED)
def test_a_message_with_malformed_properties_is_read_without_them(fault):
    bad = publish_packet(b"upcard/x/status", b"offline", MALFORMED[fault])
    assert tables_heard_after(bad) == {"x", "den"}


@pytest.mark.parametrize(
    "topic", [b"upcard/\xff/status", b"upcard/\xed\xa0\x80/view", b"upcard/\x00/status", b""]
)
def test_a_message_whose_topic_is_not_text_is_left_out(topic):
    assert tables_heard_after(publish_packet(topic, b"online")) == {"den"}


def test_a_huge_message_from_a_broker_that_ignores_the_limit_is_left_out():
    huge = publish_packet(b"upcard/x/view", b"x" * 8_000_000)
    assert tables_heard_after(huge) == {"den"}


def test_what_is_retained_is_read_to_its_end_since_a_new_connection_would_bring_it_again(
    monkeypatch,
):
    monkeypatch.setattr(read_limit, "MESSAGE_RATE", 100)
    monkeypatch.setattr(read_limit, "MOST_BEHIND", 0.1)
    junk = [publish_packet(b"upcard/junk/view", b"?")] * 150
    assert tables_heard_after(*junk) == {"junk", "den"}


def test_the_expiry_is_read_unless_the_properties_are_too_many_to_read_quickly(broker):
    user_property, heard = b"\x26\x00\x01a\x00\x01b", []
    broker.retain(b"few", b"online", EXPIRY + user_property)
    broker.retain(b"many", b"online", EXPIRY + user_property * 9000)
    with closing(Connection(Broker("127.0.0.1", broker.port, "hall"), heard.append)) as connection:
        connection.subscribe(["few", "many"])
        assert connection.wait_for(lambda: len(heard) == 2, 30)
    assert {one.topic: bool(one.expiry) for one in heard} == {"few": True, "many": False}
