"""Random walks through every feature together: the faults that live where two of them meet."""

import os
from contextlib import closing

from support.books import assert_books_balance
from support.helpers import scratch
from support.walk import Walk
from support.witness import Witness, missed

FEWEST_WALKS = int(os.environ.get("UPCARD_WALKS", 5))
STEPS = 70


def test_nothing_crashes_and_the_books_balance(caplog):
    """It walks on until it has met every feature, so another order of events does not fail it."""
    witness = Witness()
    for seed in range(FEWEST_WALKS + 30):
        print(f"Seed {seed}. Yet to reach: {missed(witness.reached)}")
        with closing(Walk(seed, scratch(), witness=witness, hurry=True)) as walk:
            for step in range(STEPS):
                walk.step()
                if step == STEPS - 10 and seed % 3 == 0:
                    walk.damage()
        assert_books_balance(walk.data)
        if seed + 1 >= FEWEST_WALKS and not missed(witness.reached):
            break
    assert missed(witness.reached) == []
    assert [record.message for record in caplog.records if record.exc_info] == []
