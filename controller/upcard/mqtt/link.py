"""Keeps a table on its broker, from a thread of its own."""

import logging
import math
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from upcard.config.broker import Broker
from upcard.contract.view import View
from upcard.errors import UpcardError, quoted
from upcard.mqtt.connection import Letter
from upcard.mqtt.floor import Floor
from upcard.mqtt.names import CURIOUS, WANTED, holder_of, name_is_taken
from upcard.mqtt.outbox import Outbox
from upcard.mqtt.publisher import Publisher, erasing
from upcard.mqtt.session import Session
from upcard.mqtt.updates import Updates

log = logging.getLogger(__name__)
FIRST_RETRY, LAST_RETRY, TO_CLOSE = 0.25, 8.0, 3.0  # seconds


class BrokerLink:
    """Owns the thread, and the word on how the connection is. Any thread may read that."""

    def __init__(
        self, broker: Broker, folder: Path, run: str, view: View, on_change: Callable[[], None]
    ) -> None:
        """`on_change` is called on the link's thread, when `floor` or `status` has changed."""
        self.floor, self.updates = Floor(broker.name), Updates(view)
        self.status, self.is_connected = f"Connecting to {broker.address}", False
        self.is_well = False
        self._broker, self._folder, self._run, self._on_change = broker, folder, run, on_change
        self._closing, self._close_by = threading.Event(), math.inf
        self._publisher: Publisher | None = None
        with suppress(UpcardError):  # before any round is played; the thread reports a failure
            self._open_outbox()
        self._thread = threading.Thread(target=self._keep_connected, name="broker", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """What has not gone out in a few seconds goes after the next start."""
        self._close_by = time.monotonic() + TO_CLOSE
        self._closing.set()
        self.updates.wake()
        self._thread.join(TO_CLOSE)

    def _open_outbox(self) -> Publisher:
        if self._publisher is None:
            outbox = Outbox(self._folder, self._run)
            self._publisher = Publisher(self._broker.name, self._folder, outbox)
        return self._publisher

    def _keep_connected(self) -> None:
        wait = FIRST_RETRY
        with closing(self.updates):
            while True:
                began = time.monotonic()
                try:
                    self._connect(self._open_outbox())
                except UpcardError as error:
                    self._report(str(error))
                except Exception as error:  # a peer can make paho raise anything, and play goes on
                    why = f"{type(error).__name__}. If that is an MQTT broker, this is a bug."
                    self._report(f"Not connected to {self._broker.address}: {why}", bug=error)
                wait = FIRST_RETRY if time.monotonic() - began > LAST_RETRY else wait
                if self._closing.wait(wait):
                    return
                wait = min(2 * wait, LAST_RETRY)

    def _connect(self, publisher: Publisher) -> None:
        broker = self._broker
        if holder_of(broker, WANTED) is not None:
            raise name_is_taken(broker)
        first = self._leaving(publisher.outbox.sent.name)
        if time.monotonic() > self._close_by:
            return
        well = f"Connected to {broker.address} as {quoted(broker.name)}"
        rival = f"{well}. Another table has that name too, and is kept off. Rename one of them."
        session = Session(broker, publisher, self.updates, self.floor, self._on_change)
        with closing(session):
            session.begin(first)
            while time.monotonic() < self._close_by:
                self._report(rival if session.has_rival else well, True, not session.has_rival)
                if self._closing.is_set() and session.is_up_to_date:
                    return
                session.step()

    def _leaving(self, former: str) -> list[Letter]:
        """A table that was renamed would otherwise be on the floor twice, winnings and all."""
        if former not in ("", self._broker.name):
            with suppress(UpcardError):
                if holder_of(self._broker._replace(name=former), CURIOUS) is None:
                    return erasing(former)
        return []

    def _report(
        self, status: str, connected: bool = False, well: bool = False, bug: Exception | None = None
    ) -> None:
        if status != self.status:
            self.status, self.is_connected, self.is_well = status, connected, well
            log.log(logging.INFO if well else logging.WARNING, "%s", status, exc_info=bug)
            self._on_change()
