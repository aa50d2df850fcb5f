"""`upcard sim --share`. Another machine is played by asking for this one by its own name."""

import asyncio
import http.client
import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from support.helpers import scratch, served, upcard
from support.sockets import Socket
from support.tables import Evening
from upcard.runtime.config_file import ConfigFile
from upcard.runtime.pairing import own_name
from upcard.sim.web import simulator_app
from upcard.storage.host_code import ensure_code


def request(port, path, host, body=None, cookie=""):
    headers = {"Host": f"{host}:{port}", "Cookie": cookie, "Content-Type": "application/json"}
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=20)) as connection:
        connection.request("POST" if body else "GET", path, body, headers)
        answer = connection.getresponse()
        return (
            answer.status,
            answer.headers.get("set-cookie", "").split(";")[0],
            answer.read().decode(),
        )


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="needs Linux's list of sockets")
@pytest.mark.parametrize(("flags", "bound"), [([], "0100007F"), (["--share"], "00000000")])
def test_only_the_flag_opens_it_to_the_network(flags, bound):
    with served(*flags) as address:
        listening = rf"(\w+):{urlsplit(address).port:04X} 0+:0000 0A"
        assert re.findall(listening, Path("/proc/net/tcp").read_text()) == [bound]


def test_any_seat_takes_a_phone_and_the_rest_needs_the_laptop_or_pairing():
    with served("--share", "--seats", 1, data=(data := scratch())) as address:
        port, there = urlsplit(address).port, f"{own_name()}.local"
        cookie = request(port, "/play", there)[1]
        joined = request(port, "/play/api/join", there, '{"name": "Ana", "language": "en"}', cookie)
        assert json.loads(joined[2])["seat"] == "Seat 1"
        for path, from_there in ("/board", 200), ("/panel/api/state", 401), ("/main.js", 401):
            assert request(port, path, "127.0.0.1")[0] == 200
            assert request(port, path, there, cookie=cookie)[0] == from_there

        code = ensure_code(data).code
        host = request(port, "/pair", there, f"code={code}")[1]
        assert request(port, "/panel/api/state", there, cookie=host)[0] == 200
        assert request(port, "/main.js", there, cookie=host)[0] == 403
        assert Socket.refused(port, "/ws", host, there)


@pytest.mark.parametrize(("client", "status"), [("127.0.0.1", 200), ("192.0.2.7", 401)])
def test_another_machine_cannot_pass_for_the_laptop_by_the_name_it_asks_for(client, status):
    evening, sent = Evening(address=str), []
    app = simulator_app(evening, ConfigFile(evening.data / "table.toml"))
    scope = {"type": "http", "method": "GET", "path": "/panel/api/state", "query_string": b""}
    scope |= {"client": (client, 1), "headers": [(b"host", b"127.0.0.1")]}

    async def send(message):
        sent.append(message)

    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running on this thread
        pool.submit(asyncio.run, app(scope, asyncio.Event().wait, send)).result()
    assert sent[0]["status"] == status


def test_it_does_not_go_with_the_terminal():
    assert "--share serves pages" in upcard("sim", "--share", "--terminal").stderr
