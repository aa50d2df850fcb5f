"""A player at the simulator, for the checks that have no GPIO."""

import json
import socket
import time


class Player:
    """Seat 1, through the simulator's WebSocket."""

    def __init__(self):
        from wsproto import ConnectionType, WSConnection, events

        self._events, self._ws = events, WSConnection(ConnectionType.CLIENT)
        self._link = socket.create_connection(("127.0.0.1", 8021), timeout=120)
        self._link.sendall(self._ws.send(events.Request("127.0.0.1:8021", "/ws")))
        self._text, self.view = "", None
        while self.view is None:
            self._receive()

    def _receive(self):
        received = self._link.recv(65536)
        assert received, "the table hung up"
        self._ws.receive_data(received)
        for event in self._ws.events():
            if isinstance(event, self._events.Ping):  # the table drops a page that answers none
                self._link.sendall(self._ws.send(event.response()))
            elif isinstance(event, self._events.TextMessage):
                self._text += event.data
                if event.message_finished:
                    self.view, self._text = json.loads(self._text).get("view", self.view), ""

    def close(self):
        self._link.close()

    @property
    def seat(self):
        return self.view["seats"][0]

    @property
    def ranks(self):
        return "".join(card[0] for hand in self.seat["hands"] for card in hand["cards"])

    @property
    def position(self):
        return self.view["round"], self.view["dealer"], self.view["cards_left"], self.seat

    def tap(self, button):
        time.sleep(2)  # the table ignores a press that comes with its question
        for edge in ("down", "up"):
            self._link.sendall(self._ws.send(self._events.TextMessage(f"{edge} 1 {button}")))
        return self

    def until(self, phase, ranks=None):
        end = time.monotonic() + 120
        try:
            while self.view["phase"] != phase or ranks not in (None, self.ranks):
                assert time.monotonic() < end
                self._receive()
        except (AssertionError, TimeoutError) as error:
            raise AssertionError(f"wanted {phase} {ranks}, but saw {self.view}") from error
        return self
