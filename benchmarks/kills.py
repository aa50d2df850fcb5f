"""Kills a real seven-seat table at random, and audits its data after every kill.

The table plays a script on virtual time, so that it is nearly always in the middle of a save.
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from support.books import assert_books_balance, rounds_in, saved_state


def mashing(rng: random.Random, presses: int) -> str:
    """Every seat at once, so that whoever is asked answers."""
    lines = []
    for _ in range(presses):
        button, span = rng.choice(["stand", "stand", "hit"]), rng.choice([0.1, 0.1, 1.1])
        lines += [f"down {seat} {button}" for seat in range(1, 8)] + [f"wait {span}"]
        lines += [f"up {seat} {button}" for seat in range(1, 8)] + ["wait 0.9"]
    return "\n".join(lines)


def main(kills: int) -> None:
    rng = random.Random(1)
    with tempfile.TemporaryDirectory(dir=".") as scratch:  # not /tmp, which may be in memory
        data, script = Path(scratch, "data").resolve(), Path(scratch, "script.txt")
        command = [sys.executable, "-m", "upcard", "sim", "--seats", "7", "--data", str(data)]
        script.write_text("")
        began = time.monotonic()
        subprocess.run([*command, "--script", script], check=True, stdout=subprocess.DEVNULL)
        start_up = time.monotonic() - began
        rounds = mid_round = advanced = 0
        before = saved_state(data)
        for _ in range(kills):
            script.write_text(mashing(rng, 1500))
            with subprocess.Popen(
                [*command, "--script", script], stdout=subprocess.DEVNULL
            ) as table:
                time.sleep(start_up * rng.uniform(0.7, 1.7))
                assert table.poll() is None, "the table ended by itself"
                table.kill()
            rounds = assert_books_balance(data, replay_last=20)
            after = saved_state(data)
            if before["play"]:  # the interrupted round went on with the same cards
                stored = {r["round"]: r["cards"] for r in rounds_in(data, 20)}
                same = stored.get(before["rounds"]) or after["shoe"]["felt"]
                assert same.startswith(before["shoe"]["felt"])
            mid_round, advanced = mid_round + bool(after["play"]), advanced + (after != before)
            before = after
        assert_books_balance(data)
        assert not list(data.glob("damaged-*"))
    print(
        f"{kills} kills ({mid_round} in mid-round, {advanced} after new saves), {rounds} rounds: "
        "the books balanced, the history replayed and no card changed"
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
