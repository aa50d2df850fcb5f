"""Flips one bit of a database that has a sound backup, and sees what comes of it."""

import random
import shutil
from collections import Counter
from contextlib import closing
from pathlib import Path

from support.books import standings
from support.helpers import scratch, upcard
from support.tables import Evening
from upcard.contract.changes import (
    NewEvening,
)
from upcard.errors import UpcardError

KEYED = """table = {cards = "keyed", results_pause = 0}
rules = {decks = 8, penetration = 0.15}  # or the sevens, eights and nines would run out
seat.1.name = "Zoë"
"""


def played_folder(rounds):
    """With names, a gift, undos and a new evening, so that every kind of row is there."""
    rng = random.Random(1)
    with closing(Evening(KEYED, seats=2)) as evening:
        for number in range(rounds):
            evening.do("wait 1; key yes" * evening.view.shoe.shuffle_asked)
            keys = "; ".join(f"key {rng.choice('789')}" for _ in range(5))
            evening.do(f"tap 1 stand; tap 2 stand; {keys}; tap 1 stand; wait 0.3; tap 2 stand")
            evening.do("key T" + "; key undo; key J" * (number % 5 == 0))
            if number == 3:
                evening.ask(NewEvening())
            if number == 7:
                evening.give(2, 12345)
        assert (evening.view.round, evening.view.felt.turn) == (rounds, None)
    return evening.data


def as_read(data):
    printed = upcard("history", "--data", data, "--format", "jsonl")
    return printed.exit_code, printed.stdout, standings(data)


def as_started(data):
    """It must also be able to save."""
    with closing(Evening(KEYED, seats=2, data=data)) as evening:
        chips = [seat.chips for seat in evening.view.seats]
        evening.do("wait 1; key yes" * evening.view.shoe.shuffle_asked).do("tap 1 hit; tap 1 hit")
        return chips, evening.view.phase


def trial(source, bits, name="upcard.db"):
    """How many flips had each outcome."""
    good, tally = (source / name).read_bytes(), Counter()
    copy = Path(shutil.copytree(source, scratch() / "data"))
    expected = as_read(copy), as_started(copy), as_read(copy)
    for bit in bits:
        shutil.rmtree(copy)
        shutil.copytree(source, copy)
        flipped = bytearray(good)
        flipped[bit // 8] ^= 1 << bit % 8
        (copy / name).write_bytes(flipped)
        try:
            same = (as_read(copy), as_started(copy), as_read(copy)) == expected
            mended = any(copy.glob("damaged-*"))
            outcome = ("mended" if mended else "harmless") if same else f"changed by bit {bit}"
        except UpcardError as error:
            outcome = f"stopped by bit {bit}: {error}"
        except Exception as error:
            outcome = f"traceback from bit {bit}: {error!r}"
        tally[outcome] += 1
        Evening.unclosed.clear()
    return tally


def random_bits(source, count, seed):
    """A third each: anywhere, in the file's header, and in a page's header or pointers."""
    rng, size = random.Random(seed), (source / "upcard.db").stat().st_size
    places = (
        lambda: rng.randrange(size),
        lambda: rng.randrange(108),
        lambda: rng.randrange(0, size, 4096) + rng.randrange(24),
    )
    return [8 * places[i % 3]() + rng.randrange(8) for i in range(count)]
