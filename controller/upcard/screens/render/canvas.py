"""Places text and shapes on a frame."""

from functools import cache, lru_cache
from itertools import product

from PIL import Image, ImageDraw

from upcard.contract.message import Text
from upcard.screens.felt import HEIGHT, WIDTH
from upcard.screens.model import Line, Wording
from upcard.screens.render.fonts import BOLD, SMALL, Font

_GAP = 5


class Canvas:
    """Owns one frame's pixels while it is drawn. This is where a message becomes letters."""

    def __init__(self) -> None:
        self.image = Image.new("1", (WIDTH, HEIGHT))

    def stamp(self, mask: Image.Image, x: int, y: int) -> None:
        """Everything is drawn through here, where tests watch for clipping and overlap."""
        self.image.paste(255, (x, y), mask)

    def text(self, text: Text, font: Font, x: int, y: int) -> None:
        if text:
            self.stamp(font.mask(str(text)), x, y)

    def centred(self, text: Text, font: Font, y: int, left: int = 0, right: int = WIDTH) -> None:
        self.text(text, font, (left + right - font.width(str(text))) // 2, y)

    def line(self, line: Line, y: int, indent: int = 0) -> None:
        for mask, x in _placed(line, indent):
            self.stamp(mask, x, y)

    def key(self, label: Text, y: int, *, on_right: bool, lit: bool) -> int:
        """A label in a rounded box at one edge. Returns its width."""
        if not label:
            return 0
        box = _key(str(label).upper(), lit)
        self.stamp(box, WIDTH - box.width if on_right else 0, y)
        return box.width

    def tag(self, wording: Wording, room: int) -> None:
        """Dark capitals on a lit strip, in the top right corner."""
        texts = [str(text).upper() for text in wording]
        text = next((one for one in texts if SMALL.width(one) + 4 <= room), texts[-1])
        box = Image.new("1", (SMALL.width(text) + 4, 9), 255)
        box.paste(0, (2, 1), SMALL.mask(text))
        self.stamp(box, WIDTH - box.width, 0)

    def bar(self, share: float, y: int) -> None:
        box = Image.new("1", (WIDTH, 8))
        pen = ImageDraw.Draw(box)
        pen.rectangle((0, 0, WIDTH - 1, 7), outline=255)
        pen.rectangle((0, 0, round(share * (WIDTH - 1)), 7), 255)
        self.stamp(box, 0, y)


@cache
def _key(label: str, lit: bool) -> Image.Image:
    box = Image.new("1", (BOLD.width(label) + 8, 11))
    ImageDraw.Draw(box).rounded_rectangle((0, 0, box.width - 1, 10), 2, 255 * lit, 255)
    box.paste(0 if lit else 255, (4, 2), BOLD.mask(label))
    return box


def _room(font: Font, text: str) -> int:
    return font.width(text) + _GAP if text else 0


@lru_cache(maxsize=128)
def _placed(line: Line, indent: int) -> list[tuple[Image.Image, int]]:
    font, (left, middle, right) = _fit(line, WIDTH - indent)
    # Centred on the display where it can be, so that it stays put as its neighbours change.
    x = max((WIDTH - font.width(middle)) // 2, indent + _room(font, left))
    x = min(x, WIDTH - _room(font, right) - font.width(middle))
    places = (left, indent), (middle, x), (right, WIDTH - font.width(right))
    return [(font.mask(text), x) for text, x in places if text]


def _fit(line: Line, width: int) -> tuple[Font, tuple[str, str, str]]:
    """The fullest wording that fits. The middle gives way first, then the left."""
    places = [[*map(str, wording)] or [""] for wording in (line.right, line.left, line.middle)]
    for font in (BOLD, SMALL) if line.bold else (SMALL,):
        for right, left, middle in product(*places):
            if sum(_room(font, text) for text in (left, middle, right)) - _GAP <= width:
                return font, (left, middle, right)
    right = right if line.middle or not line.left else places[0][0]
    if not left:
        return SMALL, ("", SMALL.shorten(middle, width - _room(SMALL, right)), right)
    room = width - _room(SMALL, middle) - _room(SMALL, right)
    return SMALL, (SMALL.shorten(left, room), middle, right)
