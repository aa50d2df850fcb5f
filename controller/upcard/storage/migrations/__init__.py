"""The steps that build a database. An older file takes the ones that it lacks, once.

Nothing outside this package knows an earlier format. identify.py tells which one a file has, and
older_folder.py looks for damage before any step runs, since a step writes new checksums.
"""

import sqlite3

from upcard.storage.migrations import format_3, format_4_state
from upcard.storage.schema import APPLICATION_ID, checksum, version_of

# A change of format is a new step, never an edit.
STEPS: tuple[str, ...] = (
    """
    CREATE TABLE state (
        id INTEGER PRIMARY KEY CHECK (id = 1), json TEXT NOT NULL, crc INTEGER NOT NULL);
    CREATE TABLE rounds (
        id INTEGER PRIMARY KEY, number INTEGER NOT NULL, time TEXT NOT NULL, record TEXT NOT NULL);
    CREATE TABLE ledger (
        id INTEGER PRIMARY KEY, time TEXT NOT NULL, round INTEGER NOT NULL, seat INTEGER NOT NULL,
        player TEXT NOT NULL, amount INTEGER NOT NULL, reason TEXT NOT NULL);
    CREATE TABLE reversals (
        id INTEGER PRIMARY KEY, time TEXT NOT NULL, round_id INTEGER NOT NULL UNIQUE);
    CREATE INDEX evenings ON ledger (id) WHERE reason = 'new-evening';
    """,
    """
    ALTER TABLE rounds ADD crc INTEGER;
    ALTER TABLE ledger ADD crc INTEGER;
    ALTER TABLE reversals ADD crc INTEGER;
    ALTER TABLE state ADD rounds INTEGER;
    ALTER TABLE state ADD ledger INTEGER;
    ALTER TABLE state ADD reversals INTEGER;
    UPDATE rounds SET crc = checksum('rounds', id, number, time, record);
    UPDATE ledger SET crc = checksum('ledger', id, time, round, seat, player, amount, reason);
    UPDATE reversals SET crc = checksum('reversals', id, time, round_id);
    UPDATE state SET rounds = (SELECT count(*) FROM rounds), ledger = (SELECT count(*) FROM ledger),
        reversals = (SELECT count(*) FROM reversals);
    UPDATE state SET crc = checksum('state', json, rounds, ledger, reversals);
    """,
    """
    UPDATE state SET json = with_people(json);
    UPDATE state SET crc = checksum('state', json, rounds, ledger, reversals);
    """,
    """
    ALTER TABLE ledger RENAME TO ledger_by_name;
    CREATE TABLE ledger (
        id INTEGER PRIMARY KEY, time TEXT NOT NULL, round INTEGER NOT NULL, seat INTEGER NOT NULL,
        player TEXT NOT NULL, amount INTEGER NOT NULL, reason TEXT NOT NULL,
        player_id INTEGER NOT NULL, kind TEXT NOT NULL, ordinal INTEGER NOT NULL,
        crc INTEGER NOT NULL);
    """,
)
# What is left to do after a format's statements, where SQL cannot say it.
_FINISHING = {4: format_4_state.convert}


def newest() -> int:
    return len(STEPS)


def migrate(db: sqlite3.Connection, to: int | None = None) -> None:
    """All the steps happen, or none."""
    formats = range(version_of(db) + 1, (to or newest()) + 1)
    if not formats:
        return
    db.create_function("checksum", -1, checksum)
    db.create_function("with_people", 1, format_3.with_people)
    with db:
        db.execute("BEGIN IMMEDIATE")
        for number in formats:
            for statement in STEPS[number - 1].split(";"):
                db.execute(statement)
            if number in _FINISHING:
                _FINISHING[number](db)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {formats[-1]}")
