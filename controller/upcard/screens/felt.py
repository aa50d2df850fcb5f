"""Pictures of cards, and a surface to lay them on: the drawing half of the card library."""

from collections.abc import Iterable
from enum import Enum
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from upcard.cards import Card, Hand
from upcard.cards.card import PIPS
from upcard.screens.render.fonts import BOLD, SMALL, TEN

WIDTH = 128
HEIGHT = 64


class Size(Enum):
    """A card's width and height in pixels."""

    FULL = (20, 28)
    TABLE = (18, 24)  # three of a display's pages
    HALF = (15, 11)  # rank and suit side by side
    RANK = (7, 11)


@cache
def card_picture(card: Card | None, size: Size = Size.FULL, lit: bool = False) -> Image.Image:
    """A card, or with None its back. A lit card is dark on light."""
    width, height = size.value
    small = size in (Size.HALF, Size.RANK)
    picture = Image.new("1", size.value)
    pen = ImageDraw.Draw(picture)
    if card is None:
        for x in range(2, width - 2):
            for y in range(2, height - 2):
                on_a_diagonal = (x + y) % 4 == 0 or (x - y) % 4 == 0
                pen.point((x, y), 255 if on_a_diagonal else 0)
    else:
        rank = card.rank.replace("T", TEN)
        pip = PIPS[card.suit]
        if small:
            marks = [(SMALL, rank, 1, 2), (SMALL, pip if size is Size.HALF else "", 7, 2)]
        else:
            rank_y, pip_y = (4, 15) if size is Size.FULL else (3, 13)
            marks = [(BOLD, rank, 2 if rank == TEN else 3, rank_y), (SMALL, pip, 3, pip_y)]
        for font, text, x, y in marks:
            if text:
                picture.paste(255, (x, y), font.mask(text))
    # On a small card an outline would touch the marks, so those are always lit.
    if card is not None and (lit or small):
        picture = ImageChops.invert(picture)
        pen = ImageDraw.Draw(picture)
    else:
        pen.rectangle((0, 0, width - 1, height - 1), outline=255)
    pen.point([(x, y) for x in (0, width - 1) for y in (0, height - 1)], 0)
    return picture


class _Laid(NamedTuple):
    x: int
    y: int
    picture: Image.Image


class Felt:
    """A one-bit surface that cards lie on. A card is known by its top left corner.

    Later cards cover earlier ones, and moving or erasing one uncovers what was beneath.
    """

    def __init__(
        self, width: int = WIDTH, height: int = HEIGHT, size: Size = Size.FULL, lit: bool = False
    ) -> None:
        self._extent = (width, height)
        self._size = size
        self._lit = lit
        self._laid: list[_Laid] = []

    def show_card(self, card: Card | None, x: int, y: int, face_up: bool = True) -> None:
        face = card.face if card and face_up else None
        self._laid.append(_Laid(x, y, card_picture(face, self._size, self._lit)))

    def show_hand(
        self,
        hand: Hand | Iterable[Card | None],
        x: int,
        y: int,
        spacing: int = 22,
        face_up: bool | None = None,
    ) -> None:
        """Lays the cards `spacing` apart: as they lie in the hand, or all face up or down."""
        for i, card in enumerate(hand):
            as_held = hand.is_face_up(i) if isinstance(hand, Hand) else True
            self.show_card(card, x + i * spacing, y, as_held if face_up is None else face_up)

    def move_card(self, x: int, y: int, to_x: int, to_y: int) -> None:
        self._laid.append(_Laid(to_x, to_y, self._lift(x, y).picture))

    def erase_card(self, x: int, y: int) -> None:
        self._lift(x, y)

    def image(self) -> Image.Image:
        """The picture, ready for a luma device's display()."""
        image = Image.new("1", self._extent)
        for x, y, picture in self._laid:
            if self._lit:  # a dark edge parts one lit card from the next
                image.paste(0, (x - 1, y, x, y + picture.height))
            image.paste(picture, (x, y))
        return image

    def _lift(self, x: int, y: int) -> _Laid:
        for i in reversed(range(len(self._laid))):
            if self._laid[i][:2] == (x, y):
                return self._laid.pop(i)
        raise ValueError(f"No card has its top left corner at ({x}, {y}).")
