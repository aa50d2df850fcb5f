"""Draws every message in one language, for a translator to look at. `make sheets` runs it."""

import logging
import sys
from itertools import islice

from support.every_message import every_screen
from support.helpers import ROOT
from support.pictures import sheet
from upcard.languages import LANGUAGES
from upcard.screens.render.paint import paint

PER_SHEET = 56

if __name__ == "__main__":
    folder = ROOT / "build" / "sheets"
    folder.mkdir(parents=True, exist_ok=True)
    logging.getLogger("upcard.runtime").setLevel(logging.ERROR)  # the faults that are staged
    for code in sys.argv[1:] or LANGUAGES:
        frames = (("", paint(one._replace(language=code))) for one in every_screen())
        for number, batch in enumerate(iter(lambda f=frames: list(islice(f, PER_SHEET)), []), 1):
            sheet(folder / f"{code}-{number}.png", batch, columns=7, scale=2)
    print(f"The sheets are in {folder}")
