"""Gets the table onto the disk, and holds its events back until it is there."""

from upcard.contract.events import Event, Fact, Snapshot
from upcard.storage.store import Opened, Store


class Persistence:
    """Owns whatever is not yet on disk."""

    def __init__(self, store: Store) -> None:
        self.saved: Snapshot | None = None  # replaced whole, so that any thread may read it
        self._store = store
        self._unsaved: list[Event] = []
        self._backup_due = False

    def load(self) -> Opened:
        opened = self._store.open()
        self.saved = opened.saved
        return opened

    def save(self, snapshot: Snapshot, events: list[Event]) -> list[Event]:
        """Returns the events that may now be published. After a DiskError they are kept."""
        self._unsaved += events
        facts = [event for event in self._unsaved if isinstance(event, Fact)]
        if facts or snapshot != self.saved:
            self._store.save(snapshot, facts)
            self.saved = snapshot
            self._backup_due |= bool(facts)
        events, self._unsaved = self._unsaved, []
        return events

    def back_up(self) -> None:
        """Apart from `save`, so that no display waits for it."""
        if self._backup_due:
            self._backup_due = False
            self._store.back_up()
