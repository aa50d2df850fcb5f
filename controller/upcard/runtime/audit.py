"""Checks the balances against the ledger once the table is up, away from the game's thread."""

import logging
import threading
from pathlib import Path

from upcard.contract.events import Balance
from upcard.contract.records import from_json
from upcard.contract.timing import NEVER, SECOND, Millis
from upcard.errors import UpcardError
from upcard.runtime.log import Health
from upcard.runtime.persistence import StoredState
from upcard.storage.audit import audit
from upcard.storage.history import reading
from upcard.storage.reader import Reader
from upcard.table.saved import balances

log = logging.getLogger(__name__)
LONG_EVENING = 20_000  # rows of the ledger
# Reading that many would compete with the start for the disk, so it waits.
AFTER_THE_START: Millis = 5 * SECOND


def audit_books(reader: Reader) -> str:
    """How the balances differ from the ledger, and what to do about it; or nothing."""
    return audit(reader, _balances)


def _balances(state: str) -> list[Balance]:
    return balances(from_json(state, StoredState).table_json)


class Auditor:
    """Reports a mismatch in the log and on the panel. It never stops the table."""

    def __init__(self, folder: Path, health: Health) -> None:
        self.wakeup = threading.Event()
        self._folder = folder
        self._health = health
        self._due: Millis | None = None

    def step(self, now: Millis) -> Millis:
        try:
            if self._due is None or now >= self._due:
                self._check(now)
        except UpcardError as error:
            log.warning("The balances could not be checked against the ledger. %s", error)
            self._due = NEVER
        return self._due or NEVER

    def _check(self, now: Millis) -> None:
        with reading(self._folder) as reader:
            rows = reader.newest.ends["ledger"] - reader.newest.evening_start()
            if rows > LONG_EVENING and self._due is None:
                self._due = now + AFTER_THE_START
                return
            self._due = NEVER
            self._health.books = audit_books(reader)
        if self._health.books:
            log.warning("%s", self._health.books)
