"""Two tables with one name, and one table with two."""

import shutil

import pytest

from support.broker import until
from support.helpers import scratch, upcard
from support.joined import LOSE, QUICK, ROUND, WIN, joined
from support.tables import Evening
from upcard.mqtt import names

TAKEN = 'another table there is called "kitchen". Give this one another name'


@pytest.mark.parametrize("cloned", [False, True])
def test_the_second_table_is_kept_off_and_both_say_so(broker, cloned, caplog):
    ears, first, data = broker.listener(), joined(broker), scratch()
    until(lambda: ears.last("upcard/kitchen/standings"))
    if cloned:
        shutil.copy(first.data / "mqtt.json", data)
    second = Evening(QUICK + broker.section(), LOSE, data=data).do(ROUND)
    until(lambda: TAKEN in second.app.broker.status)
    until(lambda: "Another table has that name too" in first.app.broker.status)
    assert (first.app.broker.is_connected, first.app.broker.is_well) == (True, False)
    assert (ears.on("upcard/kitchen/status"), ears.on("upcard/kitchen/round")) == (["online"], [])
    assert TAKEN in caplog.text
    (config := data / "table.toml").write_text(broker.section())
    assert TAKEN in upcard("doctor", "--sim", "--config", config, "--data", data).stdout
    first.close()
    until(lambda: ears.on("upcard/kitchen/round"))  # nothing that it played meanwhile is lost


def test_tables_that_find_the_broker_together_end_up_with_one_on_it(broker):
    broker.freeze()
    links = [Evening(broker.section()).app.broker for _ in range(3)]
    broker.freeze(False)
    until(lambda: sum(TAKEN in one.status for one in links) == 2)
    until(lambda: sum(one.is_connected for one in links) == 1)


def test_doctor_disturbs_nobody(broker, tmp_path):
    ears, evening = broker.listener(), joined(broker, cards=WIN)
    (config := tmp_path / "table.toml").write_text(broker.section())
    assert upcard("doctor", "--sim", "--config", config, "--data", evening.data).exit_code == 0
    evening.do(ROUND)
    until(lambda: ears.on("upcard/kitchen/round"))
    assert (evening.app.broker.is_well, ears.on("upcard/kitchen/status")) == (True, ["online"])


def test_a_status_that_a_dead_table_left_keeps_nobody_off(broker, monkeypatch):
    monkeypatch.setattr(names, "ANSWER_WITHIN", 0.1)
    ears = broker.listener()
    ears.say("upcard/kitchen/status", "online")
    ears.say("upcard/kitchen/answer", "long ago")
    assert joined(broker).app.broker.is_well


def test_a_table_that_is_renamed_leaves_nothing_under_its_old_name(broker):
    ears, other = broker.listener("#"), joined(broker, "hall")
    (first := joined(broker, "kitchen", WIN).do(ROUND)).close()
    until(lambda: set(other.app.broker.floor.tables) == {"hall", "kitchen"})
    joined(broker, "den", data=first.data)
    until(lambda: set(other.app.broker.floor.tables) == {"hall", "den"})
    old = {one.topic: one.payload for one in ears.heard if "kitchen" in one.topic}
    left = {topic.rpartition("/")[2] for topic, payload in old.items() if payload}
    assert left <= {"round", "ask", "event"}  # which are not retained


def test_a_renamed_copy_leaves_its_original_alone(broker):
    ears, first, data = broker.listener(), joined(broker), scratch()
    until(lambda: "kitchen" in (first.data / "mqtt.json").read_text())
    shutil.copy(first.data / "mqtt.json", data)
    joined(broker, "den", data=data)
    until(lambda: ears.on("upcard/den/status"))
    assert ears.on("upcard/kitchen/status") == ["online"]
