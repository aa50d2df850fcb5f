"""Reads one database file, and checks every row that it gives."""

import json
import sqlite3
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from upcard.blackjack.money import Money
from upcard.storage import files, migrations, schema
from upcard.storage.export import FORMATS
from upcard.storage.files import DamageError, DiskError, sorted_errors
from upcard.storage.migrations import format_3, format_4
from upcard.storage.schema import FACTS, Ends, LedgerRow, Row

BATCH = 200  # rows to a read, so that a slow reader never keeps the journal from being emptied
_LONGEST_GAP = 2000  # rows: many pages' worth
# Above this, start-up checks only the newest rows, so that it does not grow with the history.
CHECKED_IN_FULL = 2_000_000  # bytes


class Copy:
    """Owns a read-only connection to the database or the backup, and the damage found in it."""

    def __init__(self, path: Path, traceless: bool = False, optional: bool = False) -> None:
        """Raises if the file is from a newer Upcard, or cannot be read and is not `optional`."""
        self.unreadable: DiskError | None = None
        self._optional = optional
        self.path, self.damage, self.version = path, "", 0
        self.state: str | None = None  # as JSON, of format 3 or later
        self.ends: Ends = dict.fromkeys(FACTS, 0)
        self._db: sqlite3.Connection | None = None
        if path.exists():
            with ExitStack() as opening, self._noting_damage():
                self._db = db = files.connect_to_read(path, traceless)
                opening.callback(db.close)
                db.text_factory = bytes
                with self._noting_damage():
                    self._identify(db)
                    self._read_state(db)
                opening.pop_all()

    @property
    def has_ids(self) -> bool:
        """Whether its ledger says whose each row is."""
        return self.version >= 4

    def close(self) -> None:
        if self._db:
            self._db.close()

    def rows(self, table: str, first: int, last: int) -> dict[int, Row]:
        """Those in this range that are sound, by id."""
        found: dict[int, Row] = {}
        last = min(last, self.ends[table])
        if self._db and first <= last:
            with self._noting_damage():
                query = f"SELECT * FROM {table} WHERE id BETWEEN ? AND ?"
                for raw in self._db.execute(query, [first, last]).fetchall():
                    if (row := self._checked(table, raw)) and first <= row[0] <= last:
                        found[row[0]] = row
            if self.unreadable:
                return found
            if len(found) <= last - first:
                self.damage = self.damage or f"a row of its {table} fails its checksum"
            if not found and first < last:  # one bad page must not cost its neighbours
                for number in range(first, last + 1):
                    found |= self.rows(table, number, number)
        return found

    def check(self, in_full: bool = False) -> None:
        """Looks for damage: everywhere if the file is small, or is about to be converted."""
        if not self._db or not self.version:
            return
        is_small = self.path.stat().st_size <= CHECKED_IN_FULL
        in_full = in_full or is_small or self.version < migrations.newest()
        if in_full:
            with self._noting_damage():
                if self._db.execute("PRAGMA integrity_check(1)").fetchone()[0] != b"ok":
                    raise DamageError("its pages do not fit together")
        for table, end in self.ends.items():
            for first in range(1 if in_full else max(1, end), end + 1, BATCH):
                self.rows(table, first, first + BATCH - 1)

    def adds_up(self) -> bool:
        """Whether the ledger's total is the chips in the saved table."""
        with self._noting_damage():
            if self._db and self.state:
                state = json.loads(self.state)
                held = sum(p["chips"] for key in ("seats", "away") for p in state[key].values())
                return bool(
                    self._db.execute("SELECT total(amount) FROM ledger").fetchone()[0] == held
                )
        return False

    def evening_start(self, before: int = sys.maxsize) -> int:
        """A ledger row at or before the last new evening. It is only a hint, from an index."""
        query = "SELECT max(id) FROM ledger WHERE reason = 'new-evening' AND id < ?"
        with self._noting_damage():
            at = (
                self._db.execute(query, [before]).fetchone()[0]
                if self._db and self.version
                else None
            )
            row = self.rows("ledger", at, at).get(at) if isinstance(at, int) else None
            if row and LedgerRow(*row).reason == "new-evening":
                return LedgerRow(*row).id
        return 1

    def sums(self, first: int) -> dict[int, Money] | None:
        """Each player's total from that row of the ledger on. It is quick, and checks no row."""
        query = "SELECT player_id, sum(amount) FROM ledger WHERE id BETWEEN ? AND ? GROUP BY 1"
        with self._noting_damage():
            if self._db and self.has_ids:
                return dict(self._db.execute(query, [first, self.ends["ledger"]]).fetchall())
        return None

    def _identify(self, db: sqlite3.Connection) -> None:
        version = schema.version_of(db)
        tables = migrations.tables_of(db)
        newest = migrations.newest()
        if not version and not tables:
            return
        is_ours = db.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID
        if is_ours and 0 < version <= newest and migrations.tables_in(version) <= tables:
            self.version = version
            return
        alike = [known for known in range(1, newest + 1) if migrations.tables_in(known) == tables]
        # A number that is one bit from the format that the tables have is damage, not the future.
        if is_ours and version > newest and all((version ^ one).bit_count() > 1 for one in alike):
            files.refuse_newer(self.path, version, newest)
        self.damage = "its header or its tables are not Upcard's"
        self.version = max(alike, default=self._by_its_ledger(db))

    def _by_its_ledger(self, db: sqlite3.Connection) -> int:
        """The likeliest format of a file whose tables are no format's."""
        columns = db.execute("SELECT count(*) FROM pragma_table_info('ledger')").fetchone()[0]
        lacks_ids = columns == format_4.OLD_COLUMNS + 1  # with the crc
        return 3 if lacks_ids else migrations.newest()

    def _read_state(self, db: sqlite3.Connection) -> None:
        if not self.version:
            return
        with self._noting_damage():
            if (row := db.execute("SELECT * FROM state").fetchone()) is not None:
                self._take_state(*row[1:])
        if self.state is None or self.version < 2:
            self.ends = {table: self._find_end(db, table) for table in FACTS}

    def _find_end(self, db: sqlite3.Connection, table: str) -> int:
        """With no sound count to go by. A bad page spoils SQLite's own, so this looks past it."""
        end = number = 0
        with self._noting_damage():
            end = number = int(db.execute(f"SELECT count(*) FROM {table}").fetchone()[0])
        while (number := number + 1) - end < _LONGEST_GAP:
            with self._noting_damage():
                if db.execute(f"SELECT 1 FROM {table} WHERE id = ?", [number]).fetchone():
                    end = number
                elif not self.damage or number - end == _LONGEST_GAP - 1:
                    return end
        return end + 1  # its last page is bad, so at least one row is lost

    def _take_state(self, raw: object = None, crc: object = None, *ends: int) -> None:
        text = raw.decode(errors="replace") if isinstance(raw, bytes) else ""
        if crc != (schema.checksum("state", text, *ends) if ends else zlib.crc32(text.encode())):
            raise DamageError("the saved table fails its checksum")
        self.state = format_3.with_people(text) if self.version < 3 else text
        self.ends |= zip(FACTS, ends, strict=False)

    def _checked(self, table: str, raw: Row) -> Row | None:
        values = [one.decode(errors="replace") if type(one) is bytes else one for one in raw]
        crc = values.pop() if self.version > 1 else None
        row = tuple(values)
        if table == "ledger" and not self.has_ids and type(row[0]) is int:
            row = format_4.widened(row)
        if tuple(map(type, row)) != (int, *FACTS[table]):
            return None
        if self.version > 1:
            return row if crc == schema.checksum(table, *values) else None
        return row if table != "rounds" or _is_round(*values[2:]) else None

    @contextmanager
    def _noting_damage(self) -> Iterator[None]:
        try:
            with sorted_errors():
                yield
        except DamageError as damage:
            self.damage = self.damage or str(damage)
        except DiskError as error:
            if not self._optional:
                raise
            self.unreadable = error


def _is_round(time: str, text: str) -> bool:
    """Format 1 had no checksums, so all that can be asked of a round is that it prints."""
    try:
        records = [{"round": 0, "time": time} | json.loads(text)]
        return all(list(write(records)) for write in FORMATS.values())
    except (ValueError, KeyError, TypeError, AttributeError):
        return False
