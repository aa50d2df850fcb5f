"""Keeps the table on disk, and holds the game while the disk will not take it."""

from upcard.contract.events import Event, Remark
from upcard.contract.timing import NEVER, SECOND, Millis
from upcard.storage.errors import DiskError
from upcard.storage.store import Store
from upcard.table.pause import Cause, Pause
from upcard.table.snapshot import Saved, restore, save
from upcard.table.table import Table

RETRY_AFTER: Millis = 2 * SECOND


class Persistence:
    def __init__(self, store: Store, table: Table) -> None:
        self.retry_at: Millis = NEVER
        self._store, self._table = store, table
        self._opened = False
        self._saved: Saved | None = None
        self._unsaved: list[Event] = []
        self._backup_due = False

    def keep(self, now: Millis) -> list[Remark] | None:
        """Saves what has changed. Returns what may now be told, or None if nothing may be shown."""
        if now < self.retry_at < NEVER:
            return None
        try:
            self._open()
            self._save()
        except DiskError as error:
            self.retry_at = now + RETRY_AFTER
            self._table.pause(Cause.DISK, Pause("Cannot save", str(error)))
            return None
        self.retry_at = NEVER
        self._table.go_on(Cause.DISK)
        events, self._unsaved = self._unsaved, []
        return [event for event in events if isinstance(event, Remark)]

    def back_up(self) -> None:
        """Apart from `keep`, so that no display waits for it."""
        if self._backup_due:
            self._backup_due = False
            self._store.back_up()

    def _open(self) -> None:
        if self._opened:
            return
        self._saved, was_damaged = self._store.open()
        self._opened = True
        if self._saved:
            restore(self._table, self._saved, from_backup=was_damaged)
        self._table.open()
        if was_damaged:
            outcome = "Chips are back from the backup." if self._saved else "Starting afresh."
            self._table.announce(f"Data was damaged. {outcome}")

    def _save(self) -> None:
        self._unsaved += self._table.take_events()
        facts = [event for event in self._unsaved if not isinstance(event, Remark)]
        state = save(self._table)
        if facts or state != self._saved:
            self._store.save(state, facts)
            self._saved = state
            self._backup_due |= bool(facts)
