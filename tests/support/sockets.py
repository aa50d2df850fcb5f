"""A WebSocket to a server on loopback, with no browser."""

import json
import socket

from wsproto import ConnectionType, WSConnection
from wsproto.events import AcceptConnection, CloseConnection, Ping, Request, TextMessage


class Socket:
    def __init__(self, port, path, cookie="", host="127.0.0.1"):
        self._link = socket.create_connection(("127.0.0.1", port), timeout=20)
        self._client = WSConnection(ConnectionType.CLIENT)
        request = Request(f"{host}:{port}", path, extra_headers=[(b"cookie", cookie.encode())])
        self._link.sendall(self._client.send(request))
        self._events = self._arriving()
        self.is_open = isinstance(next(self._events), AcceptConnection)

    @classmethod
    def refused(cls, *arguments):
        with cls(*arguments) as one:
            return not one.is_open

    def messages(self):
        text = ""
        for event in self._events:
            if isinstance(event, Ping):
                self._link.sendall(self._client.send(event.response()))
            elif isinstance(event, CloseConnection):
                return
            elif isinstance(event, TextMessage):
                text += event.data
                if event.message_finished:
                    yield json.loads(text)
                    text = ""

    def _arriving(self):
        while data := self._link.recv(65536):
            self._client.receive_data(data)
            yield from self._client.events()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._link.close()
