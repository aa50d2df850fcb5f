"""Stands in for seven guests' phones and some big screens, on loopback.

Each big screen prints when it is sent something new.
"""

import json
import sys
import threading
import time
import urllib.request

from support.sockets import Socket
from upcard.web.roles import GUEST_COOKIE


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
    threads = [threading.Thread(target=phone, args=(port, name), daemon=True) for name in "ABCDEFG"]
    threads += [
        threading.Thread(target=viewer, args=(port, n), daemon=True) for n in range(viewers)
    ]
    for thread in threads:
        thread.start()
        time.sleep(0.1)
    for _ in range(3600):  # it ends by itself, or as soon as one of them fails
        if not all(thread.is_alive() for thread in threads):
            break
        time.sleep(1)
