"""Stands in for seven guests' phones and some big screens, on loopback.

Each big screen prints when it is sent something new.
"""

import json
import sys
import time
import urllib.request
from functools import partial

from clients import keep_open
from support.sockets import Socket
from upcard.web.common.roles import GUEST_COOKIE


def phone(port: int, name: str) -> None:
    cookie = f"{GUEST_COOKIE}={name * 32}"
    headers = {"Cookie": cookie, "Content-Type": "application/json"}
    body = json.dumps({"name": name, "language": "de"}).encode()
    join = urllib.request.Request(f"http://127.0.0.1:{port}/play/api/join", body, headers)
    urllib.request.build_opener(urllib.request.ProxyHandler({})).open(join).close()
    for _ in Socket(port, "/play/api/live", cookie).messages():
        pass


def viewer(port: int, number: int) -> None:
    for message in Socket(port, "/board/live").messages():
        if message:
            sys.stdout.write(f"{number} {time.perf_counter()}\n")
            sys.stdout.flush()


if __name__ == "__main__":
    port, viewers = map(int, sys.argv[1:])
    phones = [partial(phone, port, name) for name in "ABCDEFG"]
    keep_open(phones + [partial(viewer, port, n) for n in range(viewers)])
