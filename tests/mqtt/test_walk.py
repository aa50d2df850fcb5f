from contextlib import closing

from support.broker import until
from support.helpers import scratch
from support.joined import assert_all_was_heard
from support.walk import Walk


def test_a_subscriber_ends_up_with_the_history_whatever_is_played(broker, caplog):
    ears = broker.listener()
    with closing(Walk(1, scratch(), extra_toml=broker.section(), hurry=True)) as walk:
        until(lambda: walk.rig.app.broker.status.is_connected)
        while walk.witness.reached["rounds"] < 5:
            walk.step()
        assert_all_was_heard(ears, walk.data)
    assert [record.message for record in caplog.records if record.exc_info] == []
