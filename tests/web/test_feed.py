"""The pages are sent what changes, and never ask."""

import shutil
from contextlib import contextmanager
from functools import cache
from itertools import islice

from support.house import House
from support.sockets import Socket
from upcard.web.common import feed


@contextmanager
def opened(house):
    with Socket(house.port, "/panel/api/live", house.cookie) as socket:
        yield socket.messages()


def test_only_the_parts_that_changed_are_pushed():
    with House() as house, opened(house.pair()) as sent:
        assert next(sent)["table"]["seats"][1]["about"] == "1,000"
        house.do("tap 2 hit; tap 2 stand")
        change = next(parts for parts in sent if "table" in parts)
        assert change["table"]["seats"][1]["about"] == "ready with 25 · 1,000"
        assert "tournament" not in change


def test_a_quiet_table_still_says_that_it_is_there(monkeypatch):
    monkeypatch.setattr(feed, "HEARTBEAT", 0.05)
    monkeypatch.setattr("shutil.disk_usage", cache(shutil.disk_usage))  # others write meanwhile
    with House() as house, opened(house.pair()) as sent:
        assert {} in islice(sent, 50)


def test_the_socket_needs_pairing_and_closes_on_a_phone_that_is_revoked():
    with House() as house:
        assert Socket.refused(house.pair().port, "/panel/api/live", "upcard=guess")
        with opened(house) as sent:
            house.api("revoke", {"id": next(sent)["this_phone"]})
            assert len(list(islice(sent, 3))) < 3
