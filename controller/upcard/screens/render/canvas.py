"""Places text and shapes on a frame."""

from functools import cache, lru_cache
from itertools import product

from PIL import Image, ImageDraw

from upcard.contract.message import Text
from upcard.languages import Language
from upcard.screens.felt import HEIGHT, WIDTH
from upcard.screens.model import Keys, Line
from upcard.screens.render.fonts import BOLD, SMALL, Font
from upcard.wording.status import Wording

_GAP = 5


class Canvas:
    """One frame, while it is drawn. This is where a message becomes letters."""

    def __init__(self, say: Language) -> None:
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self.say = say

    def width(self, text: Text, font: Font) -> int:
        return font.width(self.say(text))

    def fits(self, line: Line) -> bool:
        return _whole(line, WIDTH, self.say) is not None

    def stamp(self, mask: Image.Image, x: int, y: int) -> None:
        """Everything is drawn through here, where tests watch for clipping and overlap."""
        self.image.paste(255, (x, y), mask)

    def text(self, text: Text, font: Font, x: int, y: int) -> None:
        if text:
            self.stamp(font.mask(self.say(text)), x, y)

    def centred(self, text: Text, font: Font, y: int, left: int = 0, right: int = WIDTH) -> None:
        self.text(text, font, (left + right - self.width(text, font)) // 2, y)

    def line(self, line: Line, y: int, indent: int = 0) -> None:
        for mask, x in _placed(line, indent, self.say):
            self.stamp(mask, x, y)

    def keys(self, keys: Keys, y: int, lit: bool) -> None:
        """Each label in a rounded box at its edge, in bold if there is room."""
        labels = self.say(keys.left).upper(), self.say(keys.right).upper()
        for font, margin in (BOLD, 4), (SMALL, 3):
            left, right = (font.width(one) + 2 * margin if one else 0 for one in labels)
            if left + self.width(keys.between, font) + right + 2 <= WIDTH:
                break
        for label, x in zip(labels, (0, WIDTH - right), strict=True):
            if label:
                self.stamp(_key(label, font, margin, lit), x, y)
        self.centred(keys.between, font, y + 2, left, WIDTH - right)

    def tag(self, wording: Wording, room: int) -> None:
        """Dark capitals on a lit strip, in the top right corner."""
        texts = [self.say(text).upper() for text in wording]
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
def _key(label: str, font: Font, margin: int, lit: bool) -> Image.Image:
    box = Image.new("1", (font.width(label) + 2 * margin, 11))
    paper = 255 if lit else 0
    ink = 0 if lit else 255
    ImageDraw.Draw(box).rounded_rectangle((0, 0, box.width - 1, 10), 2, fill=paper, outline=255)
    box.paste(ink, (margin, 2), font.mask(label))
    return box


def _room(font: Font, text: str) -> int:
    return font.width(text) + _GAP if text else 0


@lru_cache(maxsize=128)
def _placed(line: Line, indent: int, say: Language) -> list[tuple[Image.Image, int]]:
    width = WIDTH - indent
    font, (left, middle, right) = _whole(line, width, say) or (SMALL, _shortened(line, width, say))
    # Centred on the display where it can be, so that it stays put as its neighbours change.
    x = max((WIDTH - font.width(middle)) // 2, indent + _room(font, left))
    x = min(x, WIDTH - _room(font, right) - font.width(middle))
    places = (left, indent), (middle, x), (right, WIDTH - font.width(right))
    return [(font.mask(text), x) for text, x in places if text]


@lru_cache(maxsize=128)
def _whole(line: Line, width: int, say: Language) -> tuple[Font, tuple[str, str, str]] | None:
    """The fullest wording that fits. The middle gives way first, then the left."""
    places = [[*map(say, wording)] or [""] for wording in (line.right, line.left, line.middle)]
    for font in (BOLD, SMALL) if line.bold else (SMALL,):
        for right, left, middle in product(*places):
            if sum(_room(font, text) for text in (left, middle, right)) - _GAP <= width:
                return font, (left, middle, right)
    return None


def _shortened(line: Line, width: int, say: Language) -> tuple[str, str, str]:
    left, middle, right = (
        say(one[-1]) if one else "" for one in (line.left, line.middle, line.right)
    )
    if not left:
        return "", SMALL.shorten(middle, width - _room(SMALL, right)), right
    right = say(line.right[0]) if line.right and not middle else right
    return SMALL.shorten(left, width - _room(SMALL, middle) - _room(SMALL, right)), middle, right
