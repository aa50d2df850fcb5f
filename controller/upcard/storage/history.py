"""Reads settled rounds and the evening's standings. It takes no lock, so it can run in play."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from upcard.blackjack.money import Money
from upcard.contract.events import Reason
from upcard.errors import UpcardError
from upcard.storage import files
from upcard.storage.files import DamageError, DiskError, sorted_errors
from upcard.storage.schema import refuse_newer, refuse_newer_header, version_of

_STANDS = "id NOT IN (SELECT round_id FROM reversals)"
_BATCH = 200  # rows to a read, so that a slow reader never keeps the journal from being emptied
MOST_POINTS = 120
# SQLite adds up the rounds: it lets go of Python's lock, so the game is not held up.
_MOVEMENTS = """
    SELECT player, seat, replace(reason, 'reversal', 'round') AS why,
        max(round), sum(amount), sum(reason = 'round') - sum(reason = 'reversal')
    FROM ledger WHERE id > :start AND reason NOT IN ('leave', 'return', 'void')
    GROUP BY player, seat, why,
        CASE why WHEN 'round' THEN (round - :first + :step - 1) / :step ELSE id END
    ORDER BY max(id)
"""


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


@dataclass
class Standing:
    """One person's line on the leaderboard."""

    player: str
    seat: int
    won: Money = 0
    rounds: int = 0
    left: bool = False
    chips: list[tuple[int, Money]] = field(default_factory=list)  # after these rounds


def standings(folder: Path) -> list[Standing]:
    """Those who have played, best first."""
    people: list[Standing] = []
    here: dict[str | int, Standing] = {}  # by name, or with none by seat
    renaming: Standing | None = None
    for player, seat, reason, round_, amount, rounds in _this_evening(folder):
        if renaming:  # the second of a pair of rows
            here[player or seat], renaming.player, renaming = renaming, player, None
            continue
        if (one := here.get(player or seat)) is None:
            people.append(one := here.setdefault(player or seat, Standing(player, seat)))
        if reason == Reason.NAMED:
            renaming = here.pop(player or seat)
        elif reason == Reason.CASH_OUT:
            here.pop(player or seat).left = True
        else:
            one.chips.append((round_, amount + (one.chips[-1][1] if one.chips else 0)))
            one.won, one.rounds = one.won + amount * (reason == Reason.ROUND), one.rounds + rounds
    return sorted((one for one in people if one.rounds), key=lambda one: -one.won)


def _this_evening(folder: Path) -> list[Any]:
    with reading(folder) as db:
        if db is None:
            return []
        marker = (
            "SELECT id, round FROM ledger WHERE reason = 'new-evening' ORDER BY id DESC LIMIT 1"
        )
        start, first = db.execute(marker).fetchone() or (0, 0)
        (last,) = db.execute("SELECT round FROM ledger ORDER BY id DESC LIMIT 1").fetchone() or (0,)
        span = {"start": start, "first": first, "step": (last - first) // MOST_POINTS + 1}
        return db.execute(_MOVEMENTS, span).fetchall()
