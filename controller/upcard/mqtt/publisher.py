"""Keeps a table on the broker under its name, unless another table has that.

Each attempt first asks whether a table answers to the name. If none does, it works out whether
this folder has left a former name behind on the broker, which is then erased. After that a
`Session` publishes until the connection fails or the table stops. The outbox and the standings
last from one session to the next.
"""

import logging
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from upcard.config.broker import Broker
from upcard.errors import UpcardError, quoted
from upcard.mqtt import retrying
from upcard.mqtt.composer import erasing
from upcard.mqtt.connection import AclError, MqttMessage
from upcard.mqtt.names import CLAIM, PROBE, holder_of, name_is_taken, standings_of
from upcard.mqtt.outbox import Outbox
from upcard.mqtt.retrying import LinkStatus, Retrying
from upcard.mqtt.session import Session
from upcard.mqtt.standings import OwnStandings
from upcard.mqtt.updates import Updates
from upcard.storage.starts import Starts

log = logging.getLogger(__name__)


class Publisher(Retrying):
    """The thread that publishes, in one session after another."""

    def __init__(
        self,
        broker: Broker,
        on_change: Callable[[], None],
        folder: Path,
        run: str,
        updates: Updates,
    ) -> None:
        super().__init__(broker, on_change)
        self._folder = folder
        self._run = run
        self._updates = updates
        self._was_kept_off = False
        self._outbox: Outbox | None = None
        self._standings: OwnStandings | None = None
        with suppress(UpcardError):  # before any round is played; the thread reports a failure
            self._open_outbox()
            self._open_standings()

    def _open_outbox(self) -> Outbox:
        if self._outbox is None:
            self._outbox = Outbox(self._folder, self._broker.name, self._run)
        return self._outbox

    def _open_standings(self) -> OwnStandings:
        if self._standings is None:
            self._standings = OwnStandings(Starts(self._folder, self._run, self._broker.name))
        return self._standings

    def _keep_trying(self) -> None:
        with closing(self._updates):  # here, since this thread may outlast `join`
            super()._keep_trying()

    def _stay_connected(self) -> None:
        outbox = self._open_outbox()
        standings = self._open_standings()
        if not self._claim_name():
            outbox.note_name_taken()
            raise name_is_taken(self._broker)
        first = self._erasing(outbox, standings)
        if time.monotonic() > self._close_by:
            return
        session = Session(self._broker, self._folder, self._updates, standings, outbox)
        with closing(session):
            try:
                session.begin(first)
                while time.monotonic() < self._close_by:
                    self._report(self._connected(session.has_rival))
                    if self._closing.is_set() and not session.has_news:
                        return
                    session.step()
            except AclError as error:
                outbox.note_refusal(str(error))
                raise

    def _claim_name(self) -> bool:
        is_taken = holder_of(self._broker, CLAIM) is not None
        if self._was_kept_off and not is_taken:
            # After a restart of the broker, the table that had the name has to get there first.
            is_closing = self._closing.wait(2 * retrying.LAST_RETRY)
            is_taken = is_closing or holder_of(self._broker, CLAIM) is not None
        self._was_kept_off = is_taken
        return not is_taken

    def _erasing(self, outbox: Outbox, standings: OwnStandings) -> list[MqttMessage]:
        """Nothing, if this is a renamed copy of a table that is on, or has played since."""
        if not outbox.former_name:
            return []
        former = self._broker._replace(name=outbox.former_name)
        with suppress(AclError):
            if holder_of(former, PROBE) is None:
                left = standings_of(former)
                if left is None or standings.takes_over(left, outbox.replaces):
                    return erasing(former.name)
            outbox.note_copied()
        return []

    def _connected(self, has_rival: bool) -> LinkStatus:
        text = f"Connected to {self._broker.address} as {quoted(self._broker.name)}"
        if has_rival:
            text += ". Another table has that name too, and is kept off. Rename one of them."
        return LinkStatus(text, is_connected=True, is_healthy=not has_rival)

    def _report(self, status: LinkStatus) -> None:
        if status.text != self.status.text:
            # The end of a trouble is a warning too, so that it is logged beside its start.
            is_first_news = not self.status.has_failed and not self.status.is_connected
            level = logging.INFO if status.is_healthy and is_first_news else logging.WARNING
            log.log(level, "%s", status.text, exc_info=status.bug)
        super()._report(status)
