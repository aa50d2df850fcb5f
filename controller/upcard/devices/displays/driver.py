"""One OLED, spoken to through luma.oled's driver for its chip."""

import copy
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, TypeAlias

import luma.oled.device
from PIL import Image

from upcard.config.wiring import DisplayWiring
from upcard.devices.displays.i2c import Bus
from upcard.devices.displays.windows import COLUMNS, PAGES, Window

Rectangle: TypeAlias = tuple[int, int, int, int]  # in pixels, as Pillow gives a box
_ROWS = 8 * PAGES
_COMMANDS, _DATA = b"\x00", b"\x40"  # control bytes
_DISPLAY_OFF, _NO_OPERATION = 0xAE, 0xE3
_COLUMN_RANGE, _PAGE_RANGE = 0x21, 0x22
_PAGE, _COLUMN_LOW, _COLUMN_HIGH = 0xB0, 0x00, 0x10
_SH1106_OFFSET = 2  # its 132 columns are centred behind 128 of glass


class _Link:
    """The serial interface that luma writes to."""

    def __init__(self, send: Callable[[bytes], None]) -> None:
        self._send = send

    def command(self, *codes: int) -> None:
        self._send(_COMMANDS + bytes(codes))

    def data(self, data: Sequence[int]) -> None:
        self._send(_DATA + bytes(data))

    def cleanup(self) -> None:
        pass


@cache
def _luma_driver(chip: str, rotate: int) -> tuple[Any, tuple[int, ...]]:
    """Built off the bus, where it cannot fail, and the set-up bytes that it sent.

    luma's exit hook keeps each driver that it builds in memory for good, so displays get copies.
    """
    sent: list[bytes] = []
    driver = getattr(luma.oled.device, chip)(_Link(sent.append), rotate=rotate // 90)
    driver.persist = True  # or that hook would blank a display
    return driver, tuple(sent[0][1:])


class Driver:
    """Owns luma's driver for one display, and knows how its chip is addressed."""

    def __init__(self, wiring: DisplayWiring, bus: Bus) -> None:
        built, self._set_up = _luma_driver(wiring.driver, wiring.rotate)
        self._driver = copy.copy(built)
        self._driver._serial_interface = _Link(partial(bus.write, wiring.channel, wiring.address))
        self.check_bus = partial(bus.check, wiring.channel)  # a write may seem to succeed, unheard
        self._upside_down = wiring.rotate == 180
        self.spans_pages = wiring.driver != "sh1106"

    def set_up(self, *, keep_lit: bool) -> None:
        first = 1 if keep_lit and self._set_up[0] == _DISPLAY_OFF else 0
        self._driver.command(*self._set_up[first:])

    def probe(self) -> None:
        self.check_bus()
        self._driver.command(_NO_OPERATION)

    def shine(self, contrast: int | None) -> None:
        """None switches the display off."""
        if contrast is None:
            self._driver.hide()
        else:
            self._driver.contrast(contrast)
            self._driver.show()

    def pack(self, image: Image.Image) -> bytes:
        """The image as the display stores it: eight pages, each a byte for every column."""
        columns = self._driver.preprocess(image).transpose(Image.Transpose.ROTATE_270).tobytes()
        return b"".join(columns[PAGES - 1 - page :: PAGES] for page in range(PAGES))

    def window_over(self, rectangle: Rectangle) -> Window:
        left, top, right, bottom = rectangle
        if self._upside_down:
            left, right, top, bottom = COLUMNS - right, COLUMNS - left, _ROWS - bottom, _ROWS - top
        return Window(left, right, top // 8, (bottom + 7) // 8)

    def send(self, window: Window, frame: bytes) -> None:
        if self.spans_pages:
            self._driver.command(
                *(_COLUMN_RANGE, window.left, window.right - 1),
                *(_PAGE_RANGE, window.top, window.bottom - 1),
            )
        else:
            high, low = divmod(window.left + _SH1106_OFFSET, 16)
            self._driver.command(_PAGE | window.top, _COLUMN_LOW | low, _COLUMN_HIGH | high)
        self._driver.data(b"".join(frame[row] for row in window.rows()))
