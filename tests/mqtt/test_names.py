"""Two tables with one name, and one table with two."""

import shutil
import threading

import pytest

from support.broker import until
from support.helpers import scratch, upcard
from support.joined import LOSE, QUICK, ROUND, WIN, joined
from support.shown import floor_page
from support.tables import Evening
from upcard.mqtt import names, publisher, retrying

TAKEN = 'another table there is called "kitchen". Give this one another name'


@pytest.mark.parametrize("cloned", [False, True])
def test_the_second_table_is_kept_off_and_both_say_so(broker, cloned, caplog):
    ears, first, data = broker.listener(), joined(broker), scratch()
    until(lambda: ears.last("upcard/kitchen/standings"))
    if cloned:
        shutil.copy(first.data / "mqtt.json", data)
    second = Evening(QUICK + broker.section(), LOSE, data=data).do(ROUND)
    until(lambda: TAKEN in second.app.broker.status.text)
    until(lambda: "Another table has that name too" in first.app.broker.status.text)
    assert (first.app.broker.status.is_connected, first.app.broker.status.is_healthy) == (
        True,
        False,
    )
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
    until(lambda: sum(TAKEN in one.status.text for one in links) == 2)
    until(lambda: sum(one.status.is_connected for one in links) == 1)


@pytest.mark.parametrize("name", ["Back room", "$SYS", "Кухня 👨\u200d💻", "{{ 1 }} %c"])
def test_a_name_is_only_text_in_a_topic(broker, name):
    ears = broker.listener()
    joined(broker, name)
    until(lambda: ears.last(f"upcard/{name}/status") == "online")


def test_doctor_disturbs_nobody(broker, tmp_path):
    ears, evening = broker.listener(), joined(broker, cards=WIN)
    (config := tmp_path / "table.toml").write_text(broker.section())
    assert upcard("doctor", "--sim", "--config", config, "--data", evening.data).exit_code == 0
    evening.do(ROUND)
    until(lambda: ears.on("upcard/kitchen/round"))
    assert (evening.app.broker.status.is_healthy, ears.on("upcard/kitchen/status")) == (
        True,
        ["online"],
    )


def test_a_status_that_a_dead_table_left_keeps_nobody_off(broker, monkeypatch):
    monkeypatch.setattr(names, "ANSWER_WITHIN", 0.1)
    ears = broker.listener()
    ears.say("upcard/kitchen/status", "online")
    ears.say("upcard/kitchen/answer", "long ago")
    assert joined(broker).app.broker.status.is_healthy


def test_a_table_that_is_renamed_leaves_nothing_under_its_old_name(broker):
    ears, other = broker.listener("#"), joined(broker, "hall")
    (first := joined(broker, "kitchen", WIN).do(ROUND)).close()
    until(lambda: set(other.app.broker.watch().floor.tables) == {"hall", "kitchen"})
    refused = Evening(broker.section("hall"), data=first.data)  # a first try, at a name in use
    until(lambda: "another table there" in refused.app.broker.status.text)
    refused.close()
    joined(broker, "den", data=first.data)
    until(lambda: set(other.app.broker.watch().floor.tables) == {"hall", "den"})

    def left():
        last = {one.topic: one.payload for one in ears.heard if "kitchen" in one.topic}
        return {topic.rpartition("/")[2] for topic, payload in last.items() if payload}

    until(lambda: left() <= {"round", "ask", "event"})  # which are not retained


def test_a_renamed_table_counts_once_where_its_old_name_cannot_be_erased(broker):
    (first := joined(broker, "kitchen", WIN, QUICK + '[seat.1]\nname = "Ann"').do(ROUND)).close()
    ears = broker.listener()
    left = until(lambda: ears.last("upcard/kitchen/standings"))
    joined(broker, "den", data=first.data).close()
    ears.say("upcard/kitchen/standings", left)
    hall = joined(broker, "hall")
    until(lambda: set(hall.app.broker.watch().floor.tables) == {"kitchen", "den", "hall"})
    state = until(
        lambda: (state := floor_page(hall.app))["leaders"] and len(state["tables"]) == 2 and state
    )
    assert [one["name"] for one in state["tables"]] == ["den", "hall"]
    assert [(one["name"], one["chips"]) for one in state["leaders"]] == [("Ann", "+10")]


def test_the_table_that_had_the_name_keeps_it_over_a_restart_of_the_broker(broker, monkeypatch):
    first, second = joined(broker).app.broker, Evening(broker.section()).app.broker
    until(lambda: TAKEN in second.status.text)
    asked, real = [], publisher.holder_of

    def second_is_quicker(broker, why):
        if threading.current_thread() is first._publisher._thread:
            until(lambda: None in asked)
            return real(broker, why)
        asked.append(real(broker, why))
        return asked[-1]

    monkeypatch.setattr(publisher, "holder_of", second_is_quicker)
    monkeypatch.setattr(retrying, "LAST_RETRY", 0.5)
    broker.kill()
    broker.start()
    until(lambda: None in asked and asked[-1])
    assert (first.status.is_connected, second.status.is_connected) == (True, False)


def test_a_renamed_copy_leaves_its_original_alone(broker):
    ears, first, data = broker.listener(), joined(broker), scratch()
    until(lambda: "kitchen" in (first.data / "mqtt.json").read_text())
    shutil.copy(first.data / "mqtt.json", data)
    joined(broker, "den", data=data)
    until(lambda: ears.on("upcard/den/status"))
    assert ears.on("upcard/kitchen/status") == ["online"]
