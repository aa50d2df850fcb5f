"""Gets the table onto the disk, and holds its events back until it is there."""

from collections import deque

from upcard.contract.events import Event, Fact, Recovery, Snapshot
from upcard.storage.store import Store

_TOKENS_KEPT = 64


class Persistence:
    """Owns whatever is not yet on disk."""

    def __init__(self, store: Store) -> None:
        self.saved: Snapshot | None = None  # replaced whole, so that any thread may read it
        # Of the latest waiting commands. Saved, so that a retry after a cut is known too.
        self.tokens: deque[str] = deque(maxlen=_TOKENS_KEPT)
        self._store = store
        self._unsaved: list[Event] = []
        self._backup_due = False
        self._write_due = False

    @property
    def facts_stored(self) -> int:
        return self._store.facts_stored

    def load(self) -> tuple[Snapshot | None, Recovery | None]:
        saved, recovery = self._store.open()
        self.tokens.extend(saved["tokens"] if saved else ())
        self.saved = None if recovery else saved  # a recovery is not over until the next save
        return saved, recovery

    def write_again(self) -> None:
        """The next `save` writes even if nothing is new, and so finds out whether it can."""
        self._write_due = True

    def save(self, snapshot: Snapshot, events: list[Event]) -> list[Event]:
        """Returns the events that may now be published. After a DiskError they are kept."""
        self._unsaved += events
        snapshot |= {"tokens": list(self.tokens)}
        facts = [event for event in self._unsaved if isinstance(event, Fact)]
        if facts or self._write_due or snapshot != self.saved:
            self._store.save(snapshot, facts)
            self._write_due = False
            # A waiting gift is chips too, and a backup must not bring back one that was cancelled.
            self._backup_due |= bool(facts) or snapshot["orders"] != (self.saved or {}).get(
                "orders"
            )
            self.saved = snapshot
        events, self._unsaved = self._unsaved, []
        return events

    def back_up(self) -> None:
        """Apart from `save`, so that no display waits for it."""
        if self._backup_due:
            self._backup_due = False
            self._store.back_up()
