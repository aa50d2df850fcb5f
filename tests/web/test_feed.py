"""The pages are sent what changes, and never ask."""

import json
import shutil
import socket
from contextlib import contextmanager
from functools import cache
from itertools import islice

from wsproto import ConnectionType, WSConnection
from wsproto.events import AcceptConnection, CloseConnection, RejectConnection, Request, TextMessage

from support.house import House
from upcard.web import feed


@contextmanager
def opened(house, cookie=None):
    """What the panel's socket is sent: the parts of the state, and wsproto's other events."""
    client = WSConnection(ConnectionType.CLIENT)
    headers = [("Cookie", cookie or house.cookie)]
    with socket.create_connection(("127.0.0.1", house.port), timeout=20) as link:
        link.sendall(
            client.send(
                Request(f"127.0.0.1:{house.port}", "/panel/api/live", extra_headers=headers)
            )
        )

        def messages():
            text = ""
            while True:
                client.receive_data(link.recv(65536))
                for event in client.events():
                    if not isinstance(event, TextMessage):
                        yield type(event)
                        continue
                    text += event.data
                    if event.message_finished:
                        yield json.loads(text)
                        text = ""

        yield messages()


def test_only_the_parts_that_changed_are_pushed():
    with House() as house, opened(house.pair()) as sent:
        accepted, _, first = next(sent), next(sent), next(sent)
        assert (accepted, first["view"]["seats"][1]["bet"]) == (AcceptConnection, 10)
        house.do("tap 2 hit")
        change = next(parts for parts in sent if "view" in parts)
        assert (change["view"]["seats"][1]["bet"], "away" in change) == (25, False)


def test_a_quiet_table_still_says_that_it_is_there(monkeypatch):
    monkeypatch.setattr(feed, "HEARTBEAT", 0.05)
    monkeypatch.setattr("shutil.disk_usage", cache(shutil.disk_usage))  # others write meanwhile
    with House() as house, opened(house.pair()) as sent:
        assert {} in islice(sent, 50)


def test_the_socket_needs_pairing_and_closes_on_a_phone_that_is_revoked():
    with House() as house:
        with opened(house.pair(), "upcard=guess") as sent:
            assert next(sent) is RejectConnection
        with opened(house) as sent:
            _, about, _ = next(sent), next(sent), next(sent)
            house.api("revoke", {"id": about["this_phone"]})
            assert next(sent) is CloseConnection
