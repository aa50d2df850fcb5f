"""Pictures of single cards, in three sizes."""

from enum import Enum
from functools import cache

from PIL import Image, ImageChops, ImageDraw

from upcard.cards import Card
from upcard.screens.render.fonts import BOLD, SMALL, TEN

PIPS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠", "": ""}


class Size(Enum):
    """A card's width and height in pixels."""

    FULL = (20, 28)
    HALF = (15, 13)  # rank and suit side by side
    RANK = (7, 13)


def card_text(card: Card | None) -> str:
    return "?" if card is None else card.rank.replace("T", "10") + PIPS[card.suit]


@cache
def card_picture(card: Card | None, size: Size = Size.FULL, lit: bool = False) -> Image.Image:
    """A card, or with None its back. A lit card is dark on light."""
    width, height = size.value
    picture = Image.new("1", size.value)
    pen = ImageDraw.Draw(picture)
    if card is None:
        for x in range(2, width - 2):
            for y in range(2, height - 2):
                pen.point((x, y), 255 * ((x + y) % 4 == 0 or (x - y) % 4 == 0))
    else:
        rank, pip = card.rank.replace("T", TEN), PIPS[card.suit]
        if size is Size.FULL:
            marks = [(BOLD, rank, 2 if rank == TEN else 3, 4), (SMALL, pip, 3, 15)]
        else:
            marks = [(SMALL, rank, 1, 3), (SMALL, pip if size is Size.HALF else "", 7, 3)]
        for font, text, x, y in marks:
            if text:
                picture.paste(255, (x, y), font.mask(text))
    # On a small card an outline would touch the marks, so those are always lit.
    if card is not None and (lit or size is not Size.FULL):
        picture = ImageChops.invert(picture)
        pen = ImageDraw.Draw(picture)
    else:
        pen.rectangle((0, 0, width - 1, height - 1), outline=255)
    pen.point([(x, y) for x in (0, width - 1) for y in (0, height - 1)], 0)
    return picture
