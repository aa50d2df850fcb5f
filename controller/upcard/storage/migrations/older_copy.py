"""Reads a file of formats 1 to 3, so that its damage is known before it is converted.

A ledger row comes out in today's shape, but with no player. A copy that is already converted is
read in the same way, so that either copy can mend the other. Format 1 had no checksums on its
rows and no counts of them, so there a row passes if it makes sense.
"""

import json
import zlib
from datetime import datetime

from upcard.contract.history import RoundRecord
from upcard.contract.records import DecodeError, from_json
from upcard.storage import schema
from upcard.storage.copy import Copy, decoded
from upcard.storage.migrations.format_3 import with_people
from upcard.storage.migrations.format_4 import OLD_COLUMNS, widened
from upcard.storage.schema import Row


class OlderCopy(Copy):
    """The database or the backup of a folder that is not yet wholly converted."""

    def adds_up(self) -> bool:
        """Whether the ledger's total is the chips in the saved table."""
        if self.state is None:
            return False
        state = json.loads(self.state)
        players = [*state["seats"].values(), *state["away"].values()]
        held = sum(player["chips"] for player in players)
        return self._select("SELECT total(amount) FROM ledger") == [(held,)]

    def _read_state(self) -> None:
        for raw in self._select("SELECT * FROM state LIMIT 1"):
            if self.version == 1:
                self._take_uncounted_state(decoded(raw))
            else:
                self._take_state(decoded(raw))
        if self.state is None or self.version == 1:
            self._find_ends()
        if self.state is not None and self.version <= 3:
            self.state = with_people(self.state)

    def _take_uncounted_state(self, row: Row) -> None:
        match row:
            case _, str(text), crc if crc == zlib.crc32(text.encode()):
                self.state = text
            case _:
                self.note_damage("the saved table fails its checksum")

    def _find_end(self, table: str) -> int:
        has_the_table = self._select(f"SELECT count(id) FROM {table} WHERE 0")
        if self.version == 1 and not has_the_table:
            return 0  # guessing at a lost row would put this copy ahead of a sound one
        return super()._find_end(table)

    def _checked(self, table: str, stored: Row) -> Row | None:
        row = stored
        if self.version > 1:
            row = stored[:-1]
            if stored[-1] != schema.checksum(table, *row):
                return None
        elif any("\N{REPLACEMENT CHARACTER}" in str(value) for value in row):
            # The row is kept, but no step could read it where it is.
            self.note_damage(f"a row of its {table} has bytes that are not text")
        if table == "ledger" and len(row) >= OLD_COLUMNS and isinstance(row[0], int):
            row = widened(row[:OLD_COLUMNS])
        if not schema.has_its_types(table, row):
            return None
        if self.version == 1 and table == "rounds" and not _is_round(row):
            return None
        return row


def _is_round(row: Row) -> bool:
    _id, _number, time, record = row
    try:
        datetime.fromisoformat(time).astimezone()
        from_json(record, RoundRecord)
    except (ValueError, OverflowError, DecodeError):
        return False
    return True
