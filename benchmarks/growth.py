"""Start-up and `history` with 100 stored rounds, and with 100,000."""

import json
import shutil
import sqlite3
import statistics
import tempfile
from contextlib import closing
from itertools import product
from pathlib import Path

from measuring import UPCARD, Row, measure, report
from upcard.storage.schema import FACTS, put_row, put_state


def stored(folder: Path, rounds: int) -> Path:
    """One seven-seat round is played, and its rows are copied."""
    data, script = folder / str(rounds), folder / "round.txt"
    script.write_text("".join(f"tap {seat} stand\n" for seat in range(1, 8)) + "wait 500")
    measure([*UPCARD, "sim", "--seats", "7", "--seed", "1", "--data", data, "--script", script])
    with closing(sqlite3.connect(data / "upcard.db")) as db, db:
        ends = dict.fromkeys(FACTS, 0)
        for table, where, column in (("rounds", "1", 1), ("ledger", "reason = 'round'", 2)):
            first = db.execute(f"SELECT * FROM {table} WHERE {where}").fetchall()
            ends[table] = first[-1][0]
            for number, (_, *values, _) in product(range(2, rounds + 1), first):
                ends[table], values[column - 1] = ends[table] + 1, number
                put_row(db, table, (ends[table], *values))
        put_state(db, with_the_ledgers_chips(db), ends)
    shutil.copy(data / "upcard.db", data / "backup/upcard.db")
    return data


def with_the_ledgers_chips(db: sqlite3.Connection) -> str:
    state = json.loads(db.execute("SELECT json FROM state").fetchone()[0])
    sums = dict(db.execute("SELECT player_id, sum(amount) FROM ledger GROUP BY 1").fetchall())
    for player in state["seats"].values():
        player["chips"] = sums[player["id"]]
    return json.dumps(state)


def rows() -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folders = [stored(Path(scratch), rounds) for rounds in (100, 100_000)]
        (nothing := Path(scratch, "nothing.txt")).touch()
        start = [*UPCARD, "sim", "--seats", "7", "--script", nothing, "--data"]
        runs = [[measure([*start, data]) for data in folders] for _ in range(9)]
        short, long = (statistics.median(run[i].seconds for run in runs) for i in (0, 1))
        small, large = (max(run[i].mebibytes for run in runs) for i in (0, 1))
        few, many = (
            measure([*UPCARD, "history", "--format", "jsonl", "--data", d]) for d in folders
        )
    return [
        Row(
            "start-up, 100,000 rounds against 100",
            f"{long:.3f} s, {short:.3f} s",
            long <= 1.2 * short,
        ),
        Row("its memory", f"{large:.1f} MiB, {small:.1f} MiB", large <= 1.2 * small),
        Row(
            "memory of `history`",
            f"{many.mebibytes:.1f} MiB, {few.mebibytes:.1f} MiB",
            many.mebibytes <= 1.2 * few.mebibytes,
        ),
    ]


if __name__ == "__main__":
    report(rows())
