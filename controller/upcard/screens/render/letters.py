"""Letters beyond ASCII: our own pixel art, and accents that are put on as a letter is drawn."""

import unicodedata
from collections.abc import Mapping
from itertools import zip_longest

from upcard.screens.render.glyphs import Columns, read_sheet

# Cyrillic letters that have no Latin twin, and Latin ones that are not a letter and an accent.
LETTERS = """
Б     Г     Ґ     Д      Є     Ж       З     И     Л     П     У     Ф       Ц      Ч
##### ##### ....# ..###. .###. #..#..# .###. #...# ..### ##### #...# ...#... #...#. #...#
#.... #.... ##### .#..#. #...# #..#..# #...# #...# .#..# #...# #...# .#####. #...#. #...#
#.... #.... #.... .#..#. #.... .#.#.#. ....# #..## .#..# #...# #...# #..#..# #...#. #...#
####. #.... #.... .#..#. ####. ..###.. ..##. #.#.# .#..# #...# .#### #..#..# #...#. .####
#...# #.... #.... .#..#. #.... .#.#.#. ....# ##..# .#..# #...# ....# #..#..# #...#. ....#
#...# #.... #.... .#..#. #...# #..#..# #...# #...# .#..# #...# #...# .#####. #...#. ....#
####. #.... #.... ###### .###. #..#..# .###. #...# #...# #...# .###. ...#... ###### ....#
..... ..... ..... #....# ..... ....... ..... ..... ..... ..... ..... ....... .....# .....

Ш     Щ      Ъ      Ы      Ь     Э     Ю      Я     Ђ      Ћ      Љ       Њ       Џ
#.#.# #.#.#. ##.... #....# #.... .###. #..##. .#### ####.. ####.. .###... #..#... #...#
#.#.# #.#.#. .#.... #....# #.... #...# #.#..# #...# .#.... .#.... .#.#... #..#... #...#
#.#.# #.#.#. .#.... #....# #.... ....# #.#..# #...# .#.... .#.... .#.#... #..#... #...#
#.#.# #.#.#. .####. ###..# ####. .#### ###..# .#### .####. .####. .#.###. ######. #...#
#.#.# #.#.#. .#...# #..#.# #...# ....# #.#..# ..#.# .#...# .#...# .#.#..# #..#..# #...#
#.#.# #.#.#. .#...# #..#.# #...# #...# #.#..# .#..# .#...# .#...# .#.#..# #..#..# #...#
##### ###### .####. ###..# ####. .###. #..##. #...# .#..#. .#...# #..###. #..###. #####
..... .....# ...... ...... ..... ..... ...... ..... ...... ...... ....... ....... ..#..

б     в    г    ґ    д      є    ж     з    и     к    л    м     н    п    т     ф     ц     ч
..### .... .... .... ...... .... ..... .... ..... .... .... ..... .... .... ..... ..... ..... ....
.#... .... .... ...# ...... .... ..... .... ..... .... .... ..... .... .... ..... ..#.. ..... ....
####. ###. #### #### ..###. .### #.#.# ###. #...# #..# .### #...# #..# #### ##### .###. #..#. #..#
#...# #..# #... #... .#..#. #... #.#.# ...# #..## #.#. .#.# ##.## #..# #..# ..#.. #.#.# #..#. #..#
#...# ###. #... #... .#..#. ###. .###. .##. #.#.# ##.. .#.# #.#.# #### #..# ..#.. #.#.# #..#. .###
#...# #..# #... #... .#..#. #... #.#.# ...# ##..# #.#. .#.# #...# #..# #..# ..#.. #.#.# #..#. ...#
.###. ###. #... #... ###### .### #.#.# ###. #...# #..# #..# #...# #..# #..# ..#.. .###. ##### ...#
..... .... .... .... #....# .... ..... .... ..... .... .... ..... .... .... ..... ..#.. ....# ....

ш     щ      ъ     ы      ь    э    ю      я    ђ     ћ     љ       њ       џ
..... ...... ..... ...... .... .... ...... .... .#... .#... ....... ....... .....
..... ...... ..... ...... .... .... ...... .... ####. ####. ....... ....... .....
#.#.# #.#.#. ##... #....# #... ###. #..##. .### .#... .#... .###... #..#... #...#
#.#.# #.#.#. .#... #....# #... ...# #.#..# #..# .###. .###. .#.#... #..#... #...#
#.#.# #.#.#. .###. ###..# ###. .### ###..# .### .#..# .#..# .#.###. ######. #...#
#.#.# #.#.#. .#..# #..#.# #..# ...# #.#..# .#.# .#..# .#..# .#.#..# #..#..# #...#
##### ###### .###. ###..# ###. ###. #..##. #..# .#..# .#..# #..###. #..###. #####
..... .....# ..... ...... .... .... ...... .... ...#. ..... ....... ....... ..#..

ß     Æ       æ       Œ       œ       Ø     ø     Ł     ł   Đ      đ      ð     Þ     þ     ı
.##.. .###### ....... .###### ....... .#### ..... .#... ##. .###.. ....#. .#.#. #.... #.... ...
#..#. #..#... ....... #..#... ....... #..## ..... .#... .#. .#..#. ..#### ..#.. ####. #.... ...
#..#. #..#... .##.##. #..#... .##.##. #.#.# .#### .#.#. .## .#...# ....#. .#.#. #...# ####. ##.
#.#.. ######. ...#..# #..###. #..#..# #.#.# #..## .##.. .#. ###..# .####. .#### #...# #...# .#.
#..#. #..#... .###### #..#... #..#### #.#.# #.#.# ##... ##. .#...# #...#. #...# ####. #...# .#.
#...# #..#... #..#... #..#... #..#... ##..# ##..# .#... .#. .#..#. #...#. #...# #.... ####. .#.
#.##. #..#### .##.### .###### .##.### ####. ####. .#### ### .###.. .####. .###. #.... #.... ###
..... ....... ....... ....... ....... ..... ..... ..... ... ...... ...... ..... ..... #.... ...

Ғ     ғ     Қ      қ     Ң      ң     Ө     ө     Ү     ү     Ұ     ұ     Ŧ     ŧ
.#### ..... #...#. ..... #...#. ..... .###. ..... #...# ..... #...# ..... ##### .#...
.#... ..... #..#.. ..... #...#. ..... #...# ..... #...# ..... #...# ..... ..#.. ###..
.#... .#### #.#... #..#. #...#. #..#. #...# .###. .#.#. #...# .#.#. #...# ..#.. .#...
###.. .#... ##.... #.#.. #####. #..#. ##### #...# ..#.. #...# ..#.. .#.#. .###. ###..
.#... ###.. #.#... ##... #...#. ####. #...# ##### ..#.. .#.#. ##### ..#.. ..#.. .#...
.#... .#... #..#.. #.#.. #...#. #..#. #...# #...# ..#.. ..#.. ..#.. ##### ..#.. .#..#
.#... .#... #...## #..## #...## #..## .###. .###. ..#.. ..#.. ..#.. ..#.. ..#.. ..##.
..... ..... .....# ....# .....# ....# ..... ..... ..... ..#.. ..... ..#.. ..... .....

°
.#.
#.#
.#.
...
...
...
...
...

Ħ       ħ      Ə     ə     Ŋ     ŋ     ȷ   ¿     ¡ «     »     “     ”     „     ‘  ’
.#...#. .#.... .###. ..... #...# ..... ... ..#.. # ..... ..... .#..# ##.## ..... .# ##
####### ####.. #...# ..... ##..# ..... ... ..... . ..... ..... #..#. .#..# ..... #. .#
.#...#. .#.... ....# .###. #.#.# #.##. ..# ..#.. # ..#.# #.#.. ##.## #..#. ..... ## #.
.#####. .####. ##### ....# #..## ##..# ..# .#... # .#.#. .#.#. ..... ..... ..... .. ..
.#...#. .#...# #...# ##### #...# #...# ..# #.... # #.#.. ..#.# ..... ..... ..... .. ..
.#...#. .#...# #...# #...# #...# #...# ..# #...# # .#.#. .#.#. ..... ..... ##.## .. ..
.#...#. .#...# .###. .###. #...# #...# ..# .###. # ..#.# #.#.. ..... ..... .#..# .. ..
....... ...... ..... ..... ..##. ..##. ##. ..... . ..... ..... ..... ..... #..#. .. ..
"""

# Each stands over a letter, in the two rows that a small letter leaves free.
ACCENTS = """
ACUTE GRAVE CIRCUMFLEX CARON DIAERESIS DOT TILDE MACRON BREVE RING DOUBLE_ACUTE HOOK
..#   #..   .#.        #.#   #.#       #   ####  ###    #.#   ###  #.#          ##
.#.   .#.   #.#        .#.   ...       .   ....  ...    .#.   #.#  #.#          .#
"""

# Over a capital, an accent has one row and leaves the next clear. If the two touched they would
# read as another letter: Í as f, and Ó as 6.
OVER_CAPITALS = """
ACUTE GRAVE CIRCUMFLEX CARON DIAERESIS DOT   TILDE MACRON BREVE RING  DOUBLE_ACUTE HOOK
...## ##... .###.      ##.## .#.#.     ..#.. ##### .###.  .###. ..#.. ##.##        ..##.
"""
OVER_BOLD_CAPITALS = """
ACUTE  GRAVE  CIRCUMFLEX CARON  DIAERESIS DOT    TILDE  MACRON BREVE  RING   DOUBLE_ACUTE HOOK
...### ###... .####.     #....# ##..##    ..##.. ###### .####. .####. ..##.. .#..#.       ...##.
"""

# Drawn as another character is.
TWINS = str.maketrans(
    "АВЕЅІЈКМНОРСТХаеѕіјорсухӘәҺһºÐ‐–—‚ʼʻ´", "ABESIJKMHOPCTXaesijopcyxƏəhh°Đ---,’‘’"
)
# Their strokes are so close that smearing would join them.
CROWDED = "ШЩЫЮЉЊжфшщыљњ“”„«»"
_MARKS = "\u0301\u0300\u0302\u030c\u0308\u0307\u0303\u0304\u0306\u030a\u030b\u0309"
_ACUTE = "\u0301"
_SLANTED = "\u0301\u0300"
_CARON = "\u030c"
_HORN = "\u031b"
_OGONEK = "\u0328"
_CEDILLA = "\u0327"
_GO_BELOW = (202, 220)  # Unicode's combining classes
_TOP_ROWS = 0b11
_BOTTOM_ROW = 0x80


def _by_mark(sheet: str) -> dict[str, Columns]:
    return dict(zip(_MARKS, read_sheet(sheet).values(), strict=True))


_ABOVE = _by_mark(ACCENTS)
_ABOVE_CAPITALS = _by_mark(OVER_CAPITALS)
_ABOVE_BOLD_CAPITALS = _by_mark(OVER_BOLD_CAPITALS)


def accented(letter: str, shapes: Mapping[str, Columns], bold: bool) -> Columns | None:
    """None if the font lacks the letter. Of two accents above it, there is room for the first."""
    base, *marks = tuple(unicodedata.normalize("NFD", letter).translate(TWINS))
    above = next((mark for mark in marks if mark in _ABOVE), "")
    if base not in shapes:
        return None
    columns = shapes[{"i": "ı", "j": "ȷ"}.get(base, base) if above else base]
    if above == _CARON and base in "dlLt":  # these write it as an apostrophe
        shift = {"d": 1, "t": 0, "l": -1, "L": -1}[base]
        columns = _overlaid(columns, (_TOP_ROWS,), len(columns) + shift)
    elif above and base.isupper():
        accents = _ABOVE_BOLD_CAPITALS if bold else _ABOVE_CAPITALS
        columns = _capital_under(accents[above], columns)
    elif above or (base, marks) == ("g", [_CEDILLA]):
        columns = _small_letter_under(above or _ACUTE, base, columns, bold)
    for mark in marks:
        if mark == _HORN:
            columns = (*columns, 0b110 if base.islower() else _TOP_ROWS)
        elif unicodedata.combining(mark) in _GO_BELOW:
            x = len(columns) - 2 if mark == _OGONEK else (len(columns) - 1) // 2
            width = 2 if bold or mark == _OGONEK else 1
            columns = _overlaid(columns, (_BOTTOM_ROW,) * width, x)
    return columns


def widened(columns: Columns, least: int = 3) -> Columns:
    """Bold for a crowded shape: each column that has so many pixels is drawn twice."""
    wider = []
    for column in columns:
        wider.append(column)
        if column.bit_count() >= least:
            wider.append(column)
    return tuple(wider)


def _capital_under(accent: Columns, columns: Columns) -> Columns:
    spare = len(columns) - len(accent)
    if spare >= 0:
        return _overlaid(_lowered(columns), accent, spare // 2)
    joined = _overlaid(accent, _lowered(columns), -spare // 2)  # the letter is the narrower
    return tuple(column for column in joined if column)


def _small_letter_under(mark: str, base: str, columns: Columns, bold: bool) -> Columns:
    accent = _ABOVE[mark]
    if base == "i" and mark in _SLANTED:  # it would join the stem
        accent = tuple(min(1, one) for one in accent)
    if bold and len(accent) < 4:
        accent = widened(accent, least=1)
    if any(one & _TOP_ROWS for one in columns):
        columns = _lowered(columns)
    return _overlaid(columns, accent, max(0, (len(columns) - len(accent) + 1) // 2))


def _overlaid(columns: Columns, other: Columns, x: int) -> Columns:
    return tuple(a | b for a, b in zip_longest(columns, (0,) * x + other, fillvalue=0))


def _lowered(columns: Columns) -> Columns:
    """A tall letter in the five rows of a small one. Rows that repeat a neighbour go first."""
    rows = [[column >> y & 1 for column in columns] for y in range(8)]
    spare = sorted((1, 5, 2, 4), key=lambda y: rows[y] not in (rows[y - 1], rows[y + 1]))
    first = spare[0]
    second = next(y for y in spare if (y < 3) != (first < 3))
    kept = [row for y, row in enumerate(rows) if y not in (first, second)]
    return tuple(sum(bit << y for y, bit in enumerate(bits, 2)) for bits in zip(*kept, strict=True))
