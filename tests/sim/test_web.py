import http.client
import socket
import subprocess
from urllib.parse import urlsplit

import pytest

from support.helpers import UPCARD, served
from support.tables import Evening
from upcard.errors import InputError
from upcard.runtime.config_file import ConfigFile
from upcard.sim.web import simulator_app
from upcard.web.common.feed import Feed

HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


@pytest.fixture(scope="module")
def port():
    with served() as address:
        assert urlsplit(address).hostname == "127.0.0.1"
        yield urlsplit(address).port


def status(port, path, headers):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=10)
    connection.request("GET", path, headers=headers)
    code = connection.getresponse().status
    connection.close()
    return code


@pytest.mark.parametrize(
    ("headers", "welcome"),
    [
        ({}, True),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, True),  # through ssh -L
        ({"Host": "[::1]:9000"}, True),
        ({"Host": "example.test"}, False),
        ({"Host": "localhost.example.test"}, False),
        ({"Host": "[oops"}, False),
        ({"Origin": "http://example.test"}, False),
        ({"Origin": "http://127.0.0.1:1"}, False),
        ({"Origin": "null"}, False),
    ],
)
def test_only_loopback_names_and_our_own_origin_are_answered(port, headers, welcome):
    assert status(port, "/", headers) == (200 if welcome else 403)
    assert status(port, "/ws", HANDSHAKE | headers) == (101 if welcome else 403)


def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [*UPCARD, "sim", "--no-browser", "--port", str(taken.getsockname()[1])]
        result = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert (result.returncode, "it is in use" in result.stderr) == (1, True)


@pytest.mark.parametrize("script", ["fault supply", "fault display 1 reset", "wait 11"])
def test_the_page_hears_of_changes_to_the_hardware_that_leave_the_view_alone(script, monkeypatch):
    told = []
    monkeypatch.setattr(Feed, "notify", lambda feed, update=None: told.append(update))
    evening = Evening()
    simulator_app(evening, ConfigFile(evening.data / "table.toml"))
    evening.do(script)
    assert set(told) == {None}


def test_the_pages_cancel_is_not_a_word_of_scripts():
    with pytest.raises(InputError, match="is not a command"):
        Evening().do("cancel 1")
