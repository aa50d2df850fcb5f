"""Brings one display to the frame that it should show, one short transfer at a time.

A `Display` keeps a copy of what the display's memory holds. A new frame is compared with that, and
the windows that differ are queued, the urgent rectangle first. Setting the chip up and writing its
whole memory is a queue of chores. Each call sends one window or does one chore, so that the
scheduler can turn to a more urgent display in between.
"""

from collections import deque
from collections.abc import Callable
from functools import cached_property, partial
from typing import NamedTuple

from PIL import Image

from upcard.config.wiring import DisplayWiring
from upcard.devices.displays.driver import Driver, Rectangle, memory_of
from upcard.devices.displays.link import Link
from upcard.devices.displays.windows import EVERYTHING, Window, changed_windows

_MOST = EVERYTHING.size * 2 // 3


class Frame(NamedTuple):
    """A picture for one display, and the rectangle of it to send first."""

    image: Image.Image
    urgent: Rectangle | None = None


class Display:
    """Tracks what one display's memory holds, and the transfers that it still needs."""

    def __init__(self, wiring: DisplayWiring, link: Link) -> None:
        self.wiring = wiring
        self._link = link
        self._memory = memory_of(wiring)
        self.contrast: int | None = None  # None is off
        self._frame: Frame | None = None
        self._wanted = bytes(self._memory.size)
        self._shown = bytearray(self._wanted)  # what the display's memory holds
        self._contrast_sent: int | None = None
        self._windows: deque[Window] = deque()
        self._urgent = False  # those windows are only the first part of the change
        self._chores: deque[Callable[[], None]] = deque()
        self.starting = False
        self._rewriting = False
        self.restart()

    @cached_property
    def driver(self) -> Driver:
        """Built at its first use, so that the first display need not wait for all eight."""
        return Driver(self.wiring, self._link)

    def show(self, frame: Frame, contrast: int | None) -> None:
        self.contrast = contrast
        if frame is not self._frame:
            self._frame = frame
            self._wanted = self.driver.pack(frame.image)
            self._rewriting = False  # what is left of it can wait for this change
            self._plan()

    def restart(self) -> None:
        """Sets the display up afresh. It stays dark until its whole memory is written."""
        self.starting = True
        self._queue_chores(keep_lit=False)

    def refresh(self) -> bool:
        """The same without a flicker, for a display that may have lost power unnoticed."""
        self._rewriting = False
        self._queue_chores(keep_lit=True)
        return self.do_chore()

    def rewrite(self) -> None:
        """Sends the change that is waiting as a refresh."""
        self._rewriting = True
        self._queue_chores(keep_lit=True)

    @property
    def is_mostly_stale(self) -> bool:
        waiting = sum(window.size for window in self._windows)
        return waiting > _MOST and not (self._urgent or self._chores)

    def probe(self) -> bool:
        self.driver.probe()
        return True

    @property
    def has_chores(self) -> bool:
        return bool(self._chores)

    def send_change(self) -> bool:
        """Sends one piece of whatever has changed. Returns whether there was any."""
        if self.starting or (self._rewriting and self._chores):
            return self.do_chore()
        if self._windows:
            self._send(self._windows.popleft())
            if self._urgent and not self._windows:
                self._plan()
            if not self._windows:
                self.driver.check_bus()
        elif self.contrast != self._contrast_sent:
            self._shine()
        else:
            return False
        return True

    def do_chore(self) -> bool:
        chore = self._chores.popleft()
        chore()
        self.starting = self.starting and bool(self._chores)
        return True

    def _queue_chores(self, keep_lit: bool) -> None:
        self._chores = deque([partial(self._set_up, keep_lit)])
        for page in range(self._memory.bottom):
            whole_page = self._memory._replace(top=page, bottom=page + 1)
            self._chores.append(partial(self._send, whole_page))
        self._chores.append(self._plan)
        self._chores.append(self._shine)

    def _set_up(self, keep_lit: bool) -> None:
        self.driver.set_up(keep_lit=keep_lit)
        self.driver.check_bus()

    def _plan(self) -> None:
        """The urgent rectangle if it has changed, or else all the rest."""
        windows = []
        if self._frame and self._frame.urgent:
            windows = self._changes_within(self.driver.window_over(self._frame.urgent))
        self._urgent = bool(windows)
        if not self._urgent:
            windows = self._changes_within(self._memory)
        self._windows = deque(windows)

    def _changes_within(self, window: Window) -> list[Window]:
        return changed_windows(self._shown, self._wanted, window, tall=self.driver.spans_pages)

    def _send(self, window: Window) -> None:
        self.driver.send(window, self._wanted)
        for row in window.rows():
            self._shown[row] = self._wanted[row]

    def _shine(self) -> None:
        self.driver.shine(self.contrast)
        self._contrast_sent = self.contrast
