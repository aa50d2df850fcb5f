"""Reads settled rounds. It takes no lock, so it can run during play."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from upcard.errors import UpcardError
from upcard.storage import files
from upcard.storage.errors import DamageError, DiskError, sorted_errors
from upcard.storage.schema import refuse_newer, refuse_newer_header, version_of

_STANDS = "id NOT IN (SELECT round_id FROM reversals)"
_BATCH = 200  # rows to a read, so that a slow reader never keeps the journal from being emptied


def settled_rounds(folder: Path, last: int | None = None) -> Iterator[dict[str, Any]]:
    """Hand records, oldest first. By order of play, since a Pi's clock jumps."""
    with reading(folder) as db:
        if db is None:
            return
        newest = f"SELECT id FROM rounds WHERE {_STANDS} ORDER BY id DESC LIMIT 1 OFFSET ?"
        (after,) = (last is not None and db.execute(newest, [last]).fetchone()) or (0,)
        query = f"SELECT * FROM rounds WHERE id > ? AND {_STANDS} ORDER BY id LIMIT ?"
        while rows := db.execute(query, [after, _BATCH]).fetchall():
            after = rows[-1][0]
            for _, number, time, record in rows:
                yield {"round": number, "time": time} | json.loads(record)


@contextmanager
def reading(folder: Path) -> Iterator[Connection | None]:
    """None if no table has been played here."""
    path = folder / files.DATABASE
    try:
        with sorted_errors():
            refuse_newer_header(path)
            if not path.exists():
                yield None
                return
            with closing(files.connect_to_read(path)) as db:
                refuse_newer(path, version_of(db))
                yield db if version_of(db) else None
    except (DamageError, json.JSONDecodeError) as damage:
        raise UpcardError(
            f"{path} is damaged ({damage}). Stop the table, move that file away, and start the "
            "table again: it will go on from its backup."
        ) from damage
    except DiskError as error:
        raise UpcardError(
            f"Cannot read {path} ({error.__cause__}). If it is the service's, use sudo."
        ) from error
