"""One OLED, spoken to through luma.oled's driver for its chip."""

import copy
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple, TypeAlias

import luma.oled.device
from PIL import Image

from upcard.config.wiring import DisplayWiring
from upcard.devices.displays.link import Link
from upcard.devices.displays.windows import Window

Rectangle: TypeAlias = tuple[int, int, int, int]  # in pixels, as Pillow gives a box
# The chips' commands.
_DISPLAY_OFF = 0xAE
_SHOW_MEMORY = 0xA4
_COLUMN_RANGE = 0x21
_PAGE_RANGE = 0x22
_PAGE = 0xB0
_COLUMN_LOW = 0x00
_COLUMN_HIGH = 0x10


class _Chip(NamedTuple):
    spans_pages: bool  # it takes a range of columns and pages, and not only a place to start
    size: tuple[int, int] = (128, 64)  # as it is addressed
    more_set_up: bytes = b""
    less_set_up: bytes = b""


_CHIPS = {
    "ssd1305": _Chip(spans_pages=True),
    "ssd1306": _Chip(spans_pages=True),
    "ssd1309": _Chip(spans_pages=True),
    "ssd1315": _Chip(spans_pages=True),
    "sh1106": _Chip(spans_pages=False),
    # luma's set-up includes a contrast, which would flash a dim display at each refresh.
    "ch1115": _Chip(spans_pages=False, less_set_up=b"\x81\x7f"),
    # It lies on its side. luma leaves its mirroring and its start line to a reset.
    "sh1107": _Chip(spans_pages=False, size=(64, 128), more_set_up=b"\xa0\xc0\xdc\x00"),
}


class _Serial:
    """The interface that luma writes to."""

    def __init__(self, send: Callable[[bytes, bool], None]) -> None:
        self._send = send

    def command(self, *codes: int) -> None:
        self._send(bytes(codes), False)

    def data(self, data: Sequence[int]) -> None:
        self._send(bytes(data), True)

    def cleanup(self) -> None:
        pass


@cache
def _luma_driver(name: str, rotate: int) -> tuple[Any, bytes]:
    """Built off the bus, where it cannot fail, and the set-up bytes that it sent.

    luma's exit hook keeps each driver that it builds in memory for good, so displays get copies.
    """
    chip = _CHIPS[name]
    width, height = chip.size
    sent: list[bytes] = []
    serial = _Serial(lambda payload, _: sent.append(payload))
    turns = rotate // 90
    if height > width:  # the chip lies on its side
        turns += 1
    driver = getattr(luma.oled.device, name)(serial, width=width, height=height, rotate=turns)
    driver.persist = True  # or that hook would blank a display
    return driver, sent[0].replace(chip.less_set_up, b"") + chip.more_set_up


class Driver:
    """Sends one display its commands and windows, as its chip is addressed."""

    def __init__(self, wiring: DisplayWiring, link: Link) -> None:
        built, self._set_up = _luma_driver(wiring.driver, wiring.rotate)
        self._driver = copy.copy(built)
        self._driver._serial_interface = _Serial(partial(link.send, wiring))
        self.check_bus = partial(link.check, wiring)  # a write may seem to succeed, unheard
        self._first_column = wiring.first_column
        self.spans_pages = _CHIPS[wiring.driver].spans_pages
        self.memory = memory_of(wiring)

    def set_up(self, *, keep_lit: bool) -> None:
        first = 1 if keep_lit and self._set_up[0] == _DISPLAY_OFF else 0
        self._driver.command(*self._set_up[first:])

    def probe(self) -> None:
        self.check_bus()
        self._driver.command(_SHOW_MEMORY)  # it does already; not every chip documents a NOP

    def shine(self, contrast: int | None) -> None:
        """None switches the display off."""
        if contrast is None:
            self._driver.hide()
        else:
            self._driver.contrast(contrast)
            self._driver.show()

    def pack(self, image: Image.Image) -> bytes:
        """The image as the display stores it: page after page, each a byte for every column."""
        pages = self.memory.bottom
        columns = self._driver.preprocess(image).transpose(Image.Transpose.ROTATE_270).tobytes()
        return b"".join(columns[pages - 1 - page :: pages] for page in range(pages))

    def window_over(self, rectangle: Rectangle) -> Window:
        width, height = self._driver.size
        for _ in range(self._driver.rotate):
            rectangle = _turned_clockwise(rectangle, height)
            width, height = height, width
        left, top, right, bottom = rectangle
        return Window(left, right, top // 8, (bottom + 7) // 8, self.memory.columns)

    def send(self, window: Window, frame: bytes) -> None:
        left = window.left + self._first_column
        right = window.right + self._first_column
        if self.spans_pages:
            last_column = right - 1
            last_page = window.bottom - 1
            self._driver.command(
                _COLUMN_RANGE, left, last_column, _PAGE_RANGE, window.top, last_page
            )
        else:
            high, low = divmod(left, 16)
            self._driver.command(_PAGE | window.top, _COLUMN_LOW | low, _COLUMN_HIGH | high)
        self._driver.data(b"".join(frame[row] for row in window.rows()))


def _turned_clockwise(rectangle: Rectangle, height: int) -> Rectangle:
    """Where the rectangle is after a quarter turn of a picture of that height."""
    left, top, right, bottom = rectangle
    return height - bottom, left, height - top, right


def memory_of(wiring: DisplayWiring) -> Window:
    """All of the display's memory that is seen."""
    columns, rows = _CHIPS[wiring.driver].size
    return Window(0, columns, 0, rows // 8, columns)
