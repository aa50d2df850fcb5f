"""Four proportional pixel fonts, built on luma's LCD font."""

import unicodedata
from functools import lru_cache
from typing import TypeAlias

from luma.core.legacy.font import LCD_FONT
from PIL import Image

from upcard.screens.render import glyphs

_Glyphs: TypeAlias = dict[str, tuple[int, ...]]
TEN = "⒑"  # a card's "10" as one glyph
# Letters that Unicode does not split into a base and an accent.
_PLAIN = str.maketrans(
    dict(zip("øØłŁđĐðÐıħĦ\u2019\u2018\u2013\u2014", "oOlLdDdDihH''--", strict=True))
    | {"ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "þ": "th", "Þ": "Th"}
)


class Font:
    """Owns the shapes of one set of letters, and measures and wraps text in them."""

    def __init__(self, shapes: _Glyphs, height: int, gap: int = 1) -> None:
        self._shapes, self.height, self._gap = shapes, height, gap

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
        for word in text.split():
            if lines and self.width(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(self.shorten(word, width))
        return lines

    def columns(self, text: str) -> list[int]:
        columns: list[int] = []
        for letter in text:
            for known in letter if letter in self._shapes else unaccented(letter):
                columns += (*self._shapes.get(known, self._shapes.get("?", ())), *[0] * self._gap)
        return columns[: -self._gap]


def unaccented(letter: str) -> str:
    parts = unicodedata.normalize("NFKD", letter).translate(_PLAIN)
    return "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))


@lru_cache(maxsize=512)
def _lettering(font: Font, text: str) -> Image.Image:
    columns = font.columns(text)
    # Each column is laid down as a row, which is how Pillow takes packed bits.
    packed = b"".join(column.to_bytes((font.height + 7) // 8, "little") for column in columns)
    sideways = Image.frombytes("1", (font.height, len(columns)), packed, "raw", "1;R")
    return sideways.transpose(Image.Transpose.TRANSPOSE)


def _bolder(columns: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(a | b for a, b in zip((*columns, 0), (0, *columns), strict=True))


def _doubled(columns: tuple[int, ...]) -> tuple[int, ...]:
    tall = (sum(3 << 2 * y for y in range(8) if column >> y & 1) for column in columns)
    return tuple(column for column in tall for _ in range(2))


_small = {chr(code): tuple(bytes(LCD_FONT[code]).strip(b"\0")) for code in range(33, 127)}
_small |= {" ": (0, 0)} | glyphs.read_sheet(glyphs.SMALL) | glyphs.read_sheet(glyphs.SIGNS)
_bold = {name: shape if name in "♠♥♣♦…★" else _bolder(shape) for name, shape in _small.items()}

SMALL = Font(_small, height=8)
BOLD = Font(_bold | glyphs.read_sheet(glyphs.BOLD), height=8)
DOUBLE = Font({name: _doubled(shape) for name, shape in _small.items()}, height=16, gap=2)
LARGE = Font(glyphs.read_sheet(glyphs.LARGE), height=18, gap=2)
