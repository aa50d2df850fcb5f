"""Stands in for open browsers on loopback: half show the table, half the panel, and two stall."""

import socket
import sys
import threading
import time

from wsproto import ConnectionType, WSConnection
from wsproto.events import Ping, Request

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
    threads = [
        threading.Thread(target=page, args=(port, PATHS[i % 2], i >= count), daemon=True)
        for i in range(count + 2)
    ]
    for thread in threads:
        thread.start()
        time.sleep(0.1)
    for _ in range(3600):  # it ends by itself, or as soon as one of them fails
        if not all(thread.is_alive() for thread in threads):
            break
        time.sleep(1)
