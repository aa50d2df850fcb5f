"""OLED controllers, as their datasheets describe them.

Each takes any byte, as the real ones do, so a wrong driver shows noise and raises nothing.
Scrolling, and the timing and voltage settings, are taken and not modelled.
"""

import random
from typing import ClassVar

from PIL import Image, ImageChops

PAGES = 8
# The addressing modes.
_HORIZONTAL = 0
_VERTICAL = 1
_PAGED = 2


class Controller:
    """What the chips share. A new one is in its power-on state: off, with random memory."""

    COLUMNS: ClassVar[int] = 128
    ROWS: ClassVar[int] = 64  # of memory
    CONTRAST: ClassVar[int] = 0x80  # after a reset
    FASTEST_SPI: ClassVar[int] = 4_000_000  # hertz
    ARGUMENTS: ClassVar[dict[int, int]] = dict.fromkeys(
        (0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1
    )

    def __init__(self) -> None:
        self.memory = bytearray(random.Random(0).randbytes(self.COLUMNS * self.ROWS // 8))
        self.on = False
        self.supplied = True  # the panel has its high voltage
        self.contrast = self.CONTRAST
        self.inverse = self.all_lit = False
        self.segments_remapped = self.rows_reversed = False
        self.start_line = self.offset = 0
        self.rows = self.ROWS
        self._page = self._column = 0
        self._command: list[int] = []

    def receive(self, payload: bytes, is_data: bool) -> None:
        """A command may wait for its arguments across transfers."""
        if is_data:
            self._write(payload)
            return
        for byte in payload:
            self._command.append(byte)
            if len(self._command) > self.ARGUMENTS.get(self._command[0], 0):
                self._obey(*self._command)
                self._command = []

    def glass(self, first_column: int) -> Image.Image:
        """What the usual 128x64 module shows. It has segment 0 on the right and row 0 below."""
        margin = self.COLUMNS - 128 - first_column
        image = self._pixels().crop((margin, 0, margin + 128, 64))
        image = ImageChops.offset(image, 0, -(self.start_line + self.offset))
        image.paste(0, (0, self.rows, 128, 64))
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        return image if self.rows_reversed else image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def _pixels(self) -> Image.Image:
        columns = b"".join(self.memory[x :: self.COLUMNS] for x in range(self.COLUMNS))
        image = Image.frombytes("1", (self.ROWS, self.COLUMNS), columns, "raw", "1;R")
        image = image.transpose(Image.Transpose.TRANSPOSE)
        return ImageChops.invert(image) if self.inverse else image

    def _obey(self, code: int, *arguments: int) -> None:
        if 0x40 <= code <= 0x7F:
            self.start_line = code & 0x3F
        elif code == 0x81:
            self.contrast = arguments[0]
        elif code in (0xA0, 0xA1):
            self.segments_remapped = code == 0xA1
        elif code in (0xA4, 0xA5):
            self.all_lit = code == 0xA5
        elif code in (0xA6, 0xA7):
            self.inverse = code == 0xA7
        elif code == 0xA8:
            self.rows = arguments[0] % self.ROWS + 1
        elif code in (0xAE, 0xAF):
            self.on = code == 0xAF
        elif 0xC0 <= code <= 0xCF:
            self.rows_reversed = bool(code & 0x08)
        elif code == 0xD3:
            self.offset = arguments[0] % self.ROWS

    def _point(self, code: int) -> None:
        """The page-addressing commands."""
        if code <= 0x0F:
            self._column = self._column & 0xF0 | code
        elif code <= 0x1F:
            self._column = self._column & 0x0F | (code & 0x0F) << 4
        elif 0 <= code - 0xB0 < self.ROWS // 8:
            self._page = code - 0xB0

    def _store(self, run: bytes) -> None:
        """Writes along the current page. The remap applies now, not to what is already stored."""
        start = self._column
        if self.segments_remapped:
            start = self.COLUMNS - start - len(run)
            run = run[::-1]
        start += self._page * self.COLUMNS
        self.memory[start : start + len(run)] = run
        self._column += len(run)

    def _write(self, data: bytes) -> None:
        raise NotImplementedError


class Sh1106(Controller):
    """132 columns, and page addressing only: the pointer stops at the end of the page."""

    COLUMNS = 132
    ARGUMENTS: ClassVar = Controller.ARGUMENTS | {0xAD: 1}

    def _obey(self, code: int, *arguments: int) -> None:
        if code == 0xAD:
            self.supplied = bool(arguments[0] & 1)
        self._point(code)
        super()._obey(code, *arguments)

    def _write(self, data: bytes) -> None:
        if self._column < self.COLUMNS:
            self._store(data[: self.COLUMNS - self._column])


class Ch1115(Sh1106):
    """The same with 128 columns. No datasheet was found: this follows three independent drivers."""

    COLUMNS = 128
    ARGUMENTS: ClassVar = {
        code: count for code, count in Sh1106.ARGUMENTS.items() if code != 0xDA
    } | {0x23: 1, 0x82: 1, 0x24: 2, 0x26: 3, 0x27: 3}


class Sh1107(Controller):
    """128 by 128, with columns on the COM lines. The glass is on COM 32 to 95, on its side."""

    ROWS = 128
    ARGUMENTS: ClassVar = dict.fromkeys((0x81, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDB, 0xDC), 1)

    def __init__(self) -> None:
        super().__init__()
        self._vertical = False

    def glass(self, first_column: int) -> Image.Image:
        pixels = self._pixels()
        image = Image.new("1", (64, 128))
        for line in range(64):
            scanned = self.rows - 1 - (32 + line) if self.rows_reversed else 32 + line
            row = (scanned + self.offset) % 128
            if row < self.rows:
                column = (row + self.start_line) % 128
                image.paste(pixels.crop((column, 0, column + 1, 128)), (line, 0))
        if self.segments_remapped:
            image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return image.transpose(Image.Transpose.ROTATE_90)

    def _obey(self, code: int, *arguments: int) -> None:
        if code in (0x20, 0x21):
            self._vertical = code == 0x21
        elif code == 0xDC:
            self.start_line = arguments[0] & 0x7F
        elif not (0x18 <= code <= 0x1F or 0x40 <= code <= 0x7F):  # which it does not have
            self._point(code)
            super()._obey(code, *arguments)

    def _write(self, data: bytes) -> None:
        for byte in data:
            self.memory[self._page * 128 + self._column] = byte
            if self._vertical:
                self._page = (self._page + 1) % 16
            else:
                self._column = (self._column + 1) % 128


class _Solomon(Controller):
    """Column and page ranges count only outside page addressing, the default."""

    CONTRAST = 0x7F
    FASTEST_SPI = 10_000_000
    ARGUMENTS: ClassVar = Controller.ARGUMENTS | {0x20: 1, 0x21: 2, 0x22: 2, 0xA3: 2}

    def __init__(self) -> None:
        super().__init__()
        self._mode = _PAGED
        self._columns = (0, self.COLUMNS - 1)
        self._pages = (0, 7)

    def _obey(self, code: int, *arguments: int) -> None:
        if code == 0x20 and arguments[0] & 3 != 3:
            self._mode = arguments[0] & 3
        elif self._mode == _PAGED:
            self._point(code)
            self._column %= self.COLUMNS
        elif code == 0x21:
            self._columns = arguments[0] % self.COLUMNS, arguments[1] % self.COLUMNS
            self._column = self._columns[0]
        elif code == 0x22:
            self._pages = arguments[0] & 7, arguments[1] & 7
            self._page = self._pages[0]
        super()._obey(code, *arguments)

    def _write(self, data: bytes) -> None:
        first, last = (0, self.COLUMNS - 1) if self._mode == _PAGED else self._columns
        while data:
            room = 1 if self._mode == _VERTICAL else max(1, last + 1 - self._column)
            self._store(data[:room])
            data = data[room:]
            if self._mode == _VERTICAL and self._page != self._pages[1]:
                self._column -= 1
                self._next_page()
            elif self._mode == _VERTICAL:
                self._next_page()
                self._column = first if self._column > last else self._column
            elif self._column > last:
                self._column = first
                if self._mode == _HORIZONTAL:
                    self._next_page()

    def _next_page(self) -> None:
        self._page = self._pages[0] if self._page == self._pages[1] else (self._page + 1) % PAGES


class Ssd1306(_Solomon):
    """Its modules stay dark until the charge pump is switched on."""

    ARGUMENTS: ClassVar = _Solomon.ARGUMENTS | {0x8D: 1, 0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5}

    def __init__(self) -> None:
        super().__init__()
        self.supplied = False

    def _obey(self, code: int, *arguments: int) -> None:
        if code == 0x8D:
            self.supplied = bool(arguments[0] & 0x04)
        super()._obey(code, *arguments)


class Ssd1315(Ssd1306):
    """Its successor, with a few more commands."""

    ARGUMENTS: ClassVar = (
        Ssd1306.ARGUMENTS | {0x23: 1, 0xAD: 1, 0xD6: 1} | {0x29: 7, 0x2A: 7, 0x2C: 6, 0x2D: 6}
    )


class Ssd1305(_Solomon):
    """132 columns, and no charge pump."""

    COLUMNS = 132
    CONTRAST = 0x80
    FASTEST_SPI = 4_000_000
    ARGUMENTS: ClassVar = (
        _Solomon.ARGUMENTS
        | {0x82: 1, 0xAD: 1, 0xD8: 1, 0xAB: 3, 0x29: 5, 0x2A: 5}
        | dict.fromkeys((0x26, 0x27, 0x91, 0x92, 0x93), 4)
    )


class Ssd1309(_Solomon):
    """It has no charge pump, so luma's 0x8D 0x14 reads as nothing and a column address."""

    ARGUMENTS: ClassVar = (
        _Solomon.ARGUMENTS | {0xFD: 1} | dict.fromkeys((0x26, 0x27, 0x29, 0x2A), 7)
    )


CONTROLLERS: dict[str, type[Controller]] = {
    "ssd1306": Ssd1306,
    "ssd1309": Ssd1309,
    "sh1106": Sh1106,
    "ssd1305": Ssd1305,
    "ssd1315": Ssd1315,
    "ch1115": Ch1115,
    "sh1107": Sh1107,
}
