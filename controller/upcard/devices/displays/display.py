"""Brings one display to the screen it should show, one short transfer at a time."""

from collections import deque
from collections.abc import Callable
from functools import cached_property, partial

from upcard.config.wiring import DisplayWiring
from upcard.devices.displays.driver import Driver
from upcard.devices.displays.i2c import Bus
from upcard.devices.displays.windows import COLUMNS, EVERYTHING, PAGES, Window, changed_windows
from upcard.screens.model import BLANK, Screen
from upcard.screens.render.paint import newest_card, paint


class Display:
    def __init__(self, wiring: DisplayWiring, bus: Bus) -> None:
        self.wiring = wiring
        self._bus = bus
        self.screen: Screen = BLANK
        self.contrast: int | None = None  # None is off
        self._painted: Screen = BLANK
        self._frame = bytes(COLUMNS * PAGES)
        self._shown = bytearray(self._frame)  # what the display's memory holds
        self._contrast_sent: int | None = None
        self._card_windows: deque[Window] = deque()
        self._windows: deque[Window] = deque()
        self._chores: deque[Callable[[], None]] = deque()
        self.starting = False
        self.restart()

    @cached_property
    def oled(self) -> Driver:
        """Built at its first use, so that the first display need not wait for all eight."""
        return Driver(self.wiring, self._bus)

    def restart(self) -> None:
        """Sets the display up afresh. It stays dark until its whole memory is written."""
        self.starting = True
        self._queue_chores(keep_lit=False)

    def refresh(self) -> bool:
        """The same without a flicker, for a display that may have lost power unnoticed."""
        self._queue_chores(keep_lit=True)
        return self.do_chore()

    def probe(self) -> bool:
        self.oled.probe()
        return True

    @property
    def has_chores(self) -> bool:
        return bool(self._chores)

    def send_card(self) -> bool:
        """Sends one window of the newest card, if it has changed. Returns whether it did."""
        self._repaint()
        if self.starting or not self._card_windows:
            return False
        self._send(self._card_windows.popleft())
        return True

    def send_news(self) -> bool:
        """Sends one piece of whatever has changed. Returns whether there was any."""
        if self.send_card():
            return True
        if self.starting:
            return self.do_chore()
        if self._windows:
            self._send(self._windows.popleft())
        elif self.contrast != self._contrast_sent:
            self._shine()
        else:
            return False
        return True

    def do_chore(self) -> bool:
        self._chores.popleft()()
        self.starting = self.starting and bool(self._chores)
        return True

    def _queue_chores(self, keep_lit: bool) -> None:
        pages = (partial(self._send, Window(0, COLUMNS, page, page + 1)) for page in range(PAGES))
        self._chores = deque(
            [lambda: self.oled.set_up(keep_lit=keep_lit), *pages, self._plan, self._shine]
        )

    def _repaint(self) -> None:
        if self.screen is not self._painted:
            changed, self._painted = self.screen != self._painted, self.screen
            if changed:
                self._frame = self.oled.pack(paint(self.screen))
                self._plan()

    def _plan(self) -> None:
        tall, card = self.oled.spans_pages, newest_card(self._painted)
        within = self.oled.window_over(card) if card else Window(0, 0, 0, 0)
        self._card_windows = deque(changed_windows(self._shown, self._frame, within, tall))
        after_card = self._shown.copy()
        for row in within.rows():
            after_card[row] = self._frame[row]
        self._windows = deque(changed_windows(after_card, self._frame, EVERYTHING, tall))

    def _send(self, window: Window) -> None:
        self.oled.send(window, self._frame)
        for row in window.rows():
            self._shown[row] = self._frame[row]

    def _shine(self) -> None:
        self.oled.shine(self.contrast)
        self._contrast_sent = self.contrast
