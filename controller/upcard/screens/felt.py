"""The drawing half of the card library."""

from collections.abc import Iterable
from typing import NamedTuple

from PIL import Image

from upcard.cards import Card, Hand
from upcard.screens.render.faces import Size, card_picture

WIDTH, HEIGHT = 128, 64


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
        self._extent, self._size, self._lit = (width, height), size, lit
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
