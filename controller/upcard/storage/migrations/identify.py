"""Works out which format a database is in.

The header has the format's number, but no checksum guards it, so the number is believed only if
the file has that format's tables. Otherwise the tables decide.
"""

import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import NamedTuple

from upcard.storage import files
from upcard.storage.migrations import migrate, newest
from upcard.storage.migrations.format_4 import OLD_COLUMNS
from upcard.storage.schema import APPLICATION_ID, version_of

_STATE_COLUMNS_IN_FORMAT_1 = 3


class FileFormat(NamedTuple):
    """What a file is taken to be."""

    version: int  # 0 for an empty one
    is_certain: bool  # or else the file is damaged, and this is the likeliest


def identify(db: sqlite3.Connection, path: Path) -> FileFormat:
    """Raises if the file is from a newer Upcard."""
    version = version_of(db)
    tables = _tables_of(db)
    if not version and not tables:
        return FileFormat(0, is_certain=True)
    (application,) = db.execute("PRAGMA application_id").fetchone()
    is_ours = application == APPLICATION_ID
    known = range(1, newest() + 1)
    if is_ours and version in known and _tables_in(version) <= tables:
        return FileFormat(version, is_certain=True)
    alike = [one for one in known if _tables_in(one) == tables]
    # A number that is one bit from the format that the tables have is damage, not the future.
    has_a_flipped_bit = any((version ^ one).bit_count() == 1 for one in alike)
    if is_ours and version > newest() and not has_a_flipped_bit:
        files.refuse_newer(path, version, newest())
    return FileFormat(max(alike) if alike else _by_its_columns(db), is_certain=False)


def _by_its_columns(db: sqlite3.Connection) -> int:
    """The likeliest format of a file whose tables are no format's."""
    if _columns(db, "state") == _STATE_COLUMNS_IN_FORMAT_1:
        return 1
    if _columns(db, "ledger") == OLD_COLUMNS + 1:  # with the crc
        return 3
    return newest()


def _columns(db: sqlite3.Connection, table: str) -> int:
    (count,) = db.execute("SELECT count(*) FROM pragma_table_info(?)", [table]).fetchone()
    return int(count)


def _tables_of(db: sqlite3.Connection) -> set[bytes]:
    found = db.execute("SELECT CAST(sql AS BLOB) FROM sqlite_master WHERE sql NOT NULL")
    return {sql for (sql,) in found}


@cache
def _tables_in(version: int) -> set[bytes]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        migrate(db, to=version)
        return _tables_of(db)
