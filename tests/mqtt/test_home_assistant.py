"""Discovery and events, held to the rules of Home Assistant's MQTT integration."""

import json
import re

import jinja2
import pytest

from support.broker import until
from support.joined import QUICK, ROUND, WIN, joined
from support.tables import Evening
from upcard.mqtt.home_assistant import discovery

# From components/mqtt/discovery.py there. It passes over any other topic.
TOPIC = re.compile(r"homeassistant/(sensor|event)/[a-zA-Z0-9_-]+/[a-zA-Z0-9_-]+/config")


def found(ears):
    until(lambda: sum(one.topic.startswith("homeassistant") for one in ears.heard) == 4)
    configs = [one for one in ears.heard if one.topic.startswith("homeassistant")]
    assert all(TOPIC.fullmatch(one.topic) and one.retain for one in configs)
    return {(config := json.loads(one.payload))["name"]: config for one in configs}


def test_its_sensors_follow_a_round(broker):
    evening = joined(broker, "Küche 2", "TS 5D 9D TH 5C 8C", QUICK + '[seat.2]\nname="Bo"', seats=2)
    ears = broker.listener("#")
    configs = found(ears)

    def states():
        return [
            jinja2.Template(config["value_template"]).render(value_json=json.loads(said))
            for config in (configs["Phase"], configs["Turn"], configs["Player"])
            if (said := ears.last(config["state_topic"]))
        ]

    until(lambda: states() == ["betting", "0", "Nobody"])
    evening.do("tap 1 stand; tap 2 stand; wait 1")
    until(lambda: states() == ["playing", "1", "Seat 1"])
    evening.do("tap 1 stand; wait 1")
    until(lambda: states() == ["playing", "2", "Bo"])
    assert jinja2.Template(configs["Player"]["value_template"]).render(value="") == "None"
    assert {"betting", "playing", "paused", "podium"} <= set(configs["Phase"]["options"])
    assert {ears.last(one["availability_topic"]) for one in configs.values()} == {"online"}
    assert len({one["unique_id"] for one in configs.values()}) == 4
    assert len({json.dumps(one["device"]) for one in configs.values()}) == 1


def test_no_two_names_share_an_entity():
    names = ["den", "Den", "den 1", "den_1", "den_20_1", "den-1", "Кухня", "Кухні"]
    topics = [topic for name in names for topic in discovery(name)]
    assert len(set(topics)) == 4 * len(names)
    assert all(map(TOPIC.fullmatch, topics))


@pytest.mark.parametrize(
    ("cards", "moves", "early", "late"),
    [
        ("AS TS 9D KH TH 8C", "tap 2 stand", ["1 blackjack"], ["2 win"]),
        ("TS TS 6D 6H 9H TC KD QD", "tap 2 stand", ["1 bust"], ["None dealer_bust", "2 win"]),
        ("AS TS KD KH 9H AC", "", [], ["None dealer_blackjack", "1 push", "2 lose"]),
    ],
)
def test_each_event_comes_once_and_as_it_happens(broker, cards, moves, early, late):
    evening = joined(broker, cards=cards, seats=2)
    ears = broker.listener("#")
    config = found(ears)["Hand"]

    def events():
        return [f"{one['seat']} {one['event_type']}" for one in ears.json(config["state_topic"])]

    evening.do("tap 1 stand; tap 2 stand; wait 1" + "; tap 1 hit; wait 1" * ("1 bust" in early))
    if moves:
        until(lambda: events() == early)
    evening.do(f"{moves}; wait 5; tap 1 hit").close()
    until(lambda: ears.last("upcard/kitchen/status") == "offline")
    assert events() == early + late
    assert {one.split()[1] for one in events()} <= set(config["event_types"])


def test_what_happened_while_the_broker_was_away_lights_nothing(broker):
    broker.kill()
    evening = Evening(QUICK + broker.section(), WIN).do(ROUND)
    evening.close()
    broker.start()
    ears = broker.listener()
    joined(broker, data=evening.data).close()
    until(lambda: ears.last("upcard/kitchen/status") == "offline")
    assert (len(ears.on("upcard/kitchen/round")), ears.on("upcard/kitchen/event")) == (1, [])


def test_a_new_name_does_not_bring_an_event_back(broker):
    ears, evening = broker.listener(), joined(broker, cards="AS 9D KH 8C")
    evening.do("tap 1 stand; wait 1").rename(1, "Bo").close()
    until(lambda: ears.last("upcard/kitchen/status") == "offline")
    assert "Bo" in ears.last("upcard/kitchen/view")
    assert [one["event_type"] for one in ears.json("upcard/kitchen/event")] == ["blackjack"]
