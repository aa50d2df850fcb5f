"""Keeps one connection going, from a thread of its own."""

import math
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from upcard.config.broker import Broker
from upcard.errors import UpcardError

# Seconds.
FIRST_RETRY = 0.25  # the wait doubles after each failure
LAST_RETRY = 8.0
TO_CLOSE = 3.0  # for the last messages to go out


class LinkStatus(NamedTuple):
    """How a connection is. For trouble, the text has its cause and the next step."""

    text: str
    is_connected: bool = False
    is_healthy: bool = False
    has_failed: bool = False
    bug: Exception | None = None


class Retrying(ABC):
    """Connects again after each failure. A subclass says what to do on a connection."""

    def __init__(self, broker: Broker, on_change: Callable[[], None]) -> None:
        self.status = LinkStatus(f"Connecting to {broker.address}")  # any thread may read it
        self._broker = broker
        self._on_change = on_change
        self._closing = threading.Event()
        self._close_by = math.inf
        self._thread = threading.Thread(target=self._keep_trying, name="broker", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._close_by = time.monotonic() + TO_CLOSE
        self._closing.set()

    def join(self) -> None:
        self._thread.join(self._close_by - time.monotonic())

    @abstractmethod
    def _stay_connected(self) -> None:
        """Returns once it is told to stop, and raises if the connection fails."""

    def _report(self, status: LinkStatus) -> None:
        if status.text != self.status.text:
            self.status = status
            self._on_change()

    def _keep_trying(self) -> None:
        wait = FIRST_RETRY
        while True:
            began = time.monotonic()
            try:
                self._stay_connected()
            except UpcardError as error:
                self._report(LinkStatus(str(error), has_failed=True))
            except Exception as error:  # a peer can make paho raise anything, and play goes on
                why = f"{type(error).__name__}. If that is an MQTT broker, this is a bug."
                text = f"Not connected to {self._broker.address}: {why}"
                self._report(LinkStatus(text, has_failed=True, bug=error))
            if time.monotonic() - began > LAST_RETRY:  # it held for a while
                wait = FIRST_RETRY
            if self._closing.wait(wait):
                return
            wait = min(2 * wait, LAST_RETRY)
