"""Listens to every table, on a connection of its own: no flood can then hold a round up."""

import math
import time
from collections.abc import Callable
from contextlib import closing

from upcard.config.broker import Broker
from upcard.mqtt.connection import Connection, MqttMessage
from upcard.mqtt.floor import Floor
from upcard.mqtt.retrying import LinkStatus, Retrying
from upcard.mqtt.topics import RETAINED

REDRAW_AFTER = 0.2  # seconds


class FloorSubscriber(Retrying):
    """The thread that keeps `floor` up to date."""

    def __init__(self, broker: Broker, on_change: Callable[[], None]) -> None:
        super().__init__(broker, on_change)
        self.floor = Floor(broker.name)
        self._redraw_at = math.inf

    def _stay_connected(self) -> None:
        with closing(Connection(self._broker, self._receive)) as connection:
            self.floor.start_afresh()
            connection.subscribe([topic.of("+") for topic in RETAINED])
            connection.flush()
            self._redraw_at = time.monotonic() + REDRAW_AFTER  # when what is retained is in
            while not self._closing.is_set():
                connection.serve(self._redraw_at - time.monotonic())
                if time.monotonic() >= self._redraw_at:
                    self._redraw_at = math.inf
                    self._report(LinkStatus("", is_connected=True, is_healthy=True))
                    self._on_change()

    def _receive(self, message: MqttMessage) -> None:
        now = time.monotonic()
        self.floor.take(message, now)
        self._redraw_at = min(self._redraw_at, now + REDRAW_AFTER)
