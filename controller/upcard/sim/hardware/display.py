"""A display module, with one of three OLED controllers as its datasheet describes it.

Each acknowledges any byte, as the real ones do, so a wrong driver shows noise and raises nothing.
Scrolling, and the timing and voltage settings, are taken and not modelled.
"""

import random
from typing import ClassVar

from PIL import Image, ImageChops

PAGES = 8
_CONTINUES, _IS_DATA = 0x80, 0x40  # the control byte's Co and D/C bits
_HORIZONTAL, _VERTICAL, _PAGED = 0, 1, 2
SIZE = (128, 64)


class Controller:
    """What the chips share. A new one is in its power-on state: off, with random memory."""

    COLUMNS: ClassVar[int]
    ARGUMENTS: ClassVar[dict[int, int]] = dict.fromkeys(
        (0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1
    )

    def __init__(self) -> None:
        self.memory = bytearray(random.Random(0).randbytes(self.COLUMNS * PAGES))
        self.on = False
        self.supplied = True  # the panel has its high voltage
        self.contrast = 0x7F
        self.inverse = self.all_lit = False
        self.segments_remapped = self.rows_reversed = False
        self.start_line = self.offset = 0
        self.rows = 64
        self._page = self._column = 0
        self._command: list[int] = []

    def receive(self, transfer: bytes) -> None:
        while transfer:
            control = transfer[0]
            end = 2 if control & _CONTINUES else len(transfer)
            payload, transfer = transfer[1:end], transfer[end:]
            if control & _IS_DATA:
                self._write(payload)
                continue
            for byte in payload:
                self._command.append(byte)
                if len(self._command) > self.ARGUMENTS.get(self._command[0], 0):
                    self._obey(*self._command)
                    self._command = []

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
            self.rows = (arguments[0] & 0x3F) + 1
        elif code in (0xAE, 0xAF):
            self.on = code == 0xAF
        elif 0xC0 <= code <= 0xCF:
            self.rows_reversed = bool(code & 0x08)
        elif code == 0xD3:
            self.offset = arguments[0] & 0x3F

    def _point(self, code: int) -> None:
        """The page-addressing commands."""
        if code <= 0x0F:
            self._column = self._column & 0xF0 | code
        elif code <= 0x1F:
            self._column = self._column & 0x0F | (code & 0x0F) << 4
        elif 0xB0 <= code <= 0xB7:
            self._page = code & 0x07

    def _store(self, run: bytes) -> None:
        """Writes along the current page. The remap applies now, not to what is already stored."""
        start = self._column
        if self.segments_remapped:
            start, run = self.COLUMNS - start - len(run), run[::-1]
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


class _Solomon(Controller):
    """128 columns. Column and page ranges count only outside page addressing, the default."""

    COLUMNS = 128
    ARGUMENTS: ClassVar = Controller.ARGUMENTS | {0x20: 1, 0x21: 2, 0x22: 2, 0xA3: 2}

    def __init__(self) -> None:
        super().__init__()
        self._mode = _PAGED
        self._columns, self._pages = (0, 127), (0, 7)

    def _obey(self, code: int, *arguments: int) -> None:
        if code == 0x20 and arguments[0] & 3 != 3:
            self._mode = arguments[0] & 3
        elif self._mode == _PAGED:
            self._point(code)
            self._column &= 0x7F
        elif code == 0x21:
            self._columns = arguments[0] & 0x7F, arguments[1] & 0x7F
            self._column = self._columns[0]
        elif code == 0x22:
            self._pages = arguments[0] & 7, arguments[1] & 7
            self._page = self._pages[0]
        super()._obey(code, *arguments)

    def _write(self, data: bytes) -> None:
        first, last = (0, 127) if self._mode == _PAGED else self._columns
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


class Ssd1309(_Solomon):
    """It has no charge pump, so luma's 0x8D 0x14 reads as nothing and a column address."""

    ARGUMENTS: ClassVar = (
        _Solomon.ARGUMENTS | {0xFD: 1} | dict.fromkeys((0x26, 0x27, 0x29, 0x2A), 7)
    )


CONTROLLERS: dict[str, type[Controller]] = {
    "ssd1306": Ssd1306,
    "ssd1309": Ssd1309,
    "sh1106": Sh1106,
}


class DisplayModule:
    """Owns one controller, and turns its memory into what the glass shows."""

    def __init__(self, chip: str, address: int = 0x3C, upside_down: bool = False) -> None:
        self.address = address
        self.plugged_in, self.hanging = True, False
        self.controller = CONTROLLERS[chip]()
        self.changes = 0  # counts up, so that a watcher need not compare pictures
        self._upside_down = upside_down

    def receive(self, data: bytes) -> None:
        self.controller.receive(data)
        self.changes += 1

    def lose_power(self) -> None:
        self.controller = type(self.controller)()
        self.changes += 1

    @property
    def brightness(self) -> float:
        """0 when dark. Even the lowest contrast gives some light."""
        chip = self.controller
        return 0.3 + 0.7 * chip.contrast / 255 if chip.on and chip.supplied else 0

    def picture(self) -> Image.Image:
        """What someone in front of the display sees."""
        chip = self.controller
        if not self.brightness:
            return Image.new("1", SIZE)
        if chip.all_lit:
            return Image.new("1", SIZE, 255)
        columns = b"".join(chip.memory[x :: chip.COLUMNS] for x in range(chip.COLUMNS))
        image = Image.frombytes("1", (PAGES * 8, chip.COLUMNS), columns, "raw", "1;R")
        margin = (chip.COLUMNS - 128) // 2
        image = image.transpose(Image.Transpose.TRANSPOSE).crop((margin, 0, margin + 128, 64))
        image = ImageChops.offset(image, 0, -(chip.start_line + chip.offset))
        if chip.inverse:
            image = ImageChops.invert(image)
        image.paste(0, (0, chip.rows, *SIZE))
        # Modules bond the glass with segment 0 on the right and row 0 at the bottom.
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if not chip.rows_reversed:
            image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return image.transpose(Image.Transpose.ROTATE_180) if self._upside_down else image
