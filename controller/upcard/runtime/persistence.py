"""Gets the table onto the disk, and holds its events back until it is there."""

from collections import deque

from upcard.contract.events import Event, Fact, Recovery, Snapshot
from upcard.contract.records import Raw, TypedRecord, from_json, to_json
from upcard.contract.shoe import ShoeContents
from upcard.storage.store import Store
from upcard.table.saved import shoe_contents

_TOKENS_KEPT = 64


class StoredState(TypedRecord, frozen=True):
    """The one row of the database's `state`."""

    table: Raw
    tokens: tuple[str, ...]  # of the latest waiting commands, so that a retry after a cut is known

    @property
    def table_json(self) -> str:
        return bytes(self.table).decode()


class Persistence:
    """Keeps whatever is not yet on disk."""

    def __init__(self, store: Store) -> None:
        self.saved: StoredState | None = None  # replaced whole, so that any thread may read it
        self.tokens: deque[str] = deque(maxlen=_TOKENS_KEPT)
        self._store = store
        self._unsaved: list[Event] = []
        self._waiting: tuple[int, ...] | None = None  # the changes that the backup knows of
        self._backup_due = False
        self._write_due = False

    @property
    def facts_stored(self) -> int:
        return self._store.facts_stored

    def has_saved(self, token: str) -> bool:
        return self.saved is not None and token in self.saved.tokens

    def shoe_contents(self) -> ShoeContents | None:
        """For the simulator, whose modelled shoe is not saved."""
        return shoe_contents(self.saved.table_json) if self.saved else None

    def load(self) -> tuple[str | None, Recovery | None]:
        text, recovery = self._store.open()
        if text is None:
            return None, recovery
        stored = from_json(text, StoredState)
        self.tokens.extend(stored.tokens)
        self.saved = None if recovery else stored  # a recovery is not over until the next save
        return stored.table_json, recovery

    def write_again(self) -> None:
        """The next `save` writes even if nothing is new, and so finds out whether it can."""
        self._write_due = True

    def save(self, snapshot: Snapshot, events: list[Event]) -> list[Event]:
        """Returns the events that may now be published. After a DiskError they are kept."""
        self._unsaved += events
        stored = StoredState(Raw(snapshot.json.encode()), tuple(self.tokens))
        facts = [event for event in self._unsaved if isinstance(event, Fact)]
        if facts or self._write_due or stored != self.saved:
            self._store.save(to_json(stored), snapshot.round, facts)
            self._write_due = False
            self.saved = stored
            # A waiting gift is chips too, and a backup must not bring back one that was cancelled.
            if facts or snapshot.waiting != self._waiting:
                self._backup_due = True
        self._waiting = snapshot.waiting
        published = self._unsaved
        self._unsaved = []
        return published

    def back_up(self) -> None:
        """Apart from `save`, so that no display waits for it."""
        if self._backup_due:
            self._backup_due = False
            self._store.back_up()
