"""Stands in for open browsers on loopback: half show the table, half the panel, and two stall."""

import http.client
import socket
import sys
import threading
import time

from wsproto import ConnectionType, WSConnection
from wsproto.events import Ping, Request


def table_page(port: int, stalls: bool) -> None:
    with socket.socket() as link:
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096 if stalls else 65536)
        link.connect(("127.0.0.1", port))
        page = WSConnection(ConnectionType.CLIENT)
        link.sendall(page.send(Request(f"127.0.0.1:{port}", "/ws")))
        while not stalls:
            page.receive_data(link.recv(65536))
            for event in page.events():
                if isinstance(event, Ping):
                    link.sendall(page.send(event.response()))
        threading.Event().wait()


def panel(port: int, stalls: bool) -> None:
    connection = http.client.HTTPConnection("127.0.0.1", port)
    while True:
        connection.request("GET", "/panel/history.jsonl" if stalls else "/panel/api/state")
        if stalls:
            threading.Event().wait()
        connection.getresponse().read()
        time.sleep(0.3)


if __name__ == "__main__":
    port, count = map(int, sys.argv[1:])
    threads = [
        threading.Thread(target=(table_page, panel)[i % 2], args=(port, i >= count), daemon=True)
        for i in range(count + 2)
    ]
    for thread in threads:
        thread.start()
        time.sleep(0.1)
    for _ in range(3600):  # it ends by itself, or as soon as one of them fails
        if not all(thread.is_alive() for thread in threads):
            break
        time.sleep(1)
