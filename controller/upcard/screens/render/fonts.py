"""Four proportional pixel fonts, built on luma's LCD font."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from luma.core.legacy.font import LCD_FONT
from PIL import Image

from upcard.screens.render import glyphs, letters
from upcard.screens.render.glyphs import Columns

TEN = "⒑"  # a card's "10" as one glyph


class Font:
    """Draws, measures and wraps text in one set of letters."""

    def __init__(self, shape: Callable[[str], Columns | None], height: int, gap: int = 1) -> None:
        self._shape = shape
        self.height = height
        self._gap = gap

    def has(self, text: str) -> bool:
        return all(self._shape(letter) is not None for letter in text)

    def descends(self, text: str) -> bool:
        return any(column >> self.height - 1 for column in self.columns(text))

    def width(self, text: str) -> int:
        return _lettering(self, text).width if text else 0

    def mask(self, text: str) -> Image.Image:
        return _lettering(self, text)

    def shorten(self, text: str, width: int) -> str:
        if not text or self.width(text) <= width:
            return text
        text = text[: width // 2]
        while text and self.width(f"{text}…") > width:
            text = text[:-1].rstrip()
        return f"{text}…"

    def wrap(self, text: str, width: int) -> list[str]:
        lines: list[str] = []
        for word in re.findall(r"[^ \n]+", text):  # a no-break space holds
            if lines and self.width(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(self.shorten(word, width))
        return lines

    def columns(self, text: str) -> list[int]:
        columns: list[int] = []
        for letter in text:
            shape = self._shape(letter)
            columns += (*(shape or self._shape("?") or ()), *[0] * self._gap)
        return columns[: -self._gap]


@lru_cache(maxsize=512)
def _lettering(font: Font, text: str) -> Image.Image:
    columns = font.columns(text)
    # Each column is laid down as a row, which is how Pillow takes packed bits.
    packed = b"".join(column.to_bytes((font.height + 7) // 8, "little") for column in columns)
    sideways = Image.frombytes("1", (font.height, len(columns)), packed, "raw", "1;R")
    return sideways.transpose(Image.Transpose.TRANSPOSE)


def _bolder(name: str, columns: Columns) -> Columns:
    if name in letters.CROWDED:
        return letters.widened(columns)
    smeared = tuple(a | b for a, b in zip((*columns, 0), (0, *columns), strict=True))
    return columns if name in "♠♥♣♦…★" else smeared


def _doubled(letter: str) -> Columns:
    tall = (sum(3 << 2 * y for y in range(8) if one >> y & 1) for one in SMALL.columns(letter))
    return tuple(column for column in tall for _ in range(2))


def _with_accents(shapes: dict[str, Columns], bold: bool) -> Callable[[str], Columns | None]:
    return lambda letter: shapes.get(letter) or letters.accented(letter, shapes, bold)


@lru_cache(maxsize=64)
def drawable(name: str) -> str:
    """The name less any emoji, or nothing if the displays lack a letter of it."""
    plain = unicodedata.normalize("NFKC", name.replace("\u00b4", "'"))
    lacking = {letter for letter in plain if not SMALL.has(letter)}
    if any(letter.isalnum() for letter in lacking):
        return ""
    return " ".join("".join(letter for letter in plain if letter not in lacking).split())


_NO_BREAK = "\u00a0\u202f"
_small = {chr(code): tuple(bytes(LCD_FONT[code]).strip(b"\0")) for code in range(33, 127)}
_small |= {" ": (0, 0)} | dict.fromkeys(_NO_BREAK, (0,))
for _sheet in (glyphs.SMALL, glyphs.SIGNS, letters.LETTERS):
    _small |= glyphs.read_sheet(_sheet)
_bold = {name: _bolder(name, shape) for name, shape in _small.items()}
_large = glyphs.read_sheet(glyphs.LARGE) | dict.fromkeys(f" {_NO_BREAK}", (0, 0))

SMALL = Font(_with_accents(_small, bold=False), height=8)
BOLD = Font(_with_accents(_bold | glyphs.read_sheet(glyphs.BOLD), bold=True), height=8)
DOUBLE = Font(_doubled, height=16, gap=2)
LARGE = Font(_large.get, height=18, gap=2)
