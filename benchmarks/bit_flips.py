"""Flips single bits of upcard.db, and then reads the history and starts the table."""

import logging
import sys

from measuring import Row, report
from support.flips import played_folder, random_bits, trial


def rows(flips: int = 600) -> list[Row]:
    logging.disable()
    folder = played_folder(rounds=60)
    tally = trial(folder, random_bits(folder, flips, seed=1))
    mended = tally.pop("mended", 0)
    harmless = tally.pop("harmless", 0)
    figure = f"{mended} mended, {harmless} harmless, {len(tally)} wrong {'; '.join(tally)}"
    return [Row(f"{flips} flipped bits", figure, not tally)]


if __name__ == "__main__":
    report(rows(*map(int, sys.argv[1:])))
