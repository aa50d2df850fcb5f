"""Deals from the modelled shoe over a bad line, with resets, and checks every card."""

import logging
import math
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from support.shoe_trial import trial

BATCH = 1000  # cards to a process, since each restart of the host leaves a luma driver behind


def batch(seed: int) -> Counter[str]:
    logging.disable()
    tally: Counter[str] = trial(seed, BATCH)
    return tally


if __name__ == "__main__":
    cards = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        tally = sum(pool.map(batch, range(math.ceil(cards / BATCH))), Counter[str]())
    print(
        f"{tally['cards']:,} cards, none lost or dealt twice, through {tally['shoe']:,} resets of "
        f"the shoe, {tally['host']:,} of the host and {tally['power']:,} of both.\n"
        f"Asked where a card went: {tally['A card is gone']:,} times. "
        f"Asked whether the table matches, after a restart: {tally['Power is back']:,} times."
    )
