"""Stands in for open browsers on loopback: half show the table, half the panel, and two stall."""

import socket
import sys
import threading
from functools import partial

from wsproto import ConnectionType, WSConnection
from wsproto.events import Ping, Request

from clients import keep_open

PATHS = ("/ws", "/panel/api/live")


def page(port: int, path: str, stalls: bool) -> None:
    with socket.socket() as link:
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096 if stalls else 65536)
        link.connect(("127.0.0.1", port))
        client = WSConnection(ConnectionType.CLIENT)
        link.sendall(client.send(Request(f"127.0.0.1:{port}", path)))
        while not stalls:
            client.receive_data(link.recv(65536))
            for event in client.events():
                if isinstance(event, Ping):
                    link.sendall(client.send(event.response()))
        threading.Event().wait()


if __name__ == "__main__":
    port, count = map(int, sys.argv[1:])
    keep_open(partial(page, port, PATHS[i % 2], i >= count) for i in range(count + 2))
