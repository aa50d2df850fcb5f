"""Finds the few rectangles of display memory that a new frame changes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# Opening a window costs ten bytes on the bus, so a shorter gap is cheaper to send than to skip.
_OVERHEAD = 10
# No possessive quantifiers: Python 3.11.2 lets them take in the gap after a run.
_RUN = re.compile(rb"[^\0]+(?:\0{1,%d}[^\0]+)*" % _OVERHEAD)
MAX_WINDOW = 128  # bytes, about 12 ms at 100 kHz: the longest that an urgent change waits


class Window(NamedTuple):
    """A rectangle of display memory, in columns and pages."""

    left: int
    right: int  # one past the last column
    top: int
    bottom: int  # one past the last page
    columns: int = 128  # in a whole page

    @property
    def size(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)

    def rows(self) -> Iterator[slice]:
        for page in range(self.top, self.bottom):
            yield slice(page * self.columns + self.left, page * self.columns + self.right)


EVERYTHING = Window(0, 128, 0, 8)


def changed_windows(
    shown: bytes | bytearray, wanted: bytes, within: Window = EVERYTHING, tall: bool = True
) -> list[Window]:
    """Windows that cover every difference. Only `tall` ones may span pages."""
    changes = (int.from_bytes(shown) ^ int.from_bytes(wanted)).to_bytes(len(wanted))
    windows: list[Window] = []
    for page, row in enumerate(within.rows(), within.top):
        for run in _RUN.finditer(changes[row]):
            left = within.left + run.start()
            right = within.left + run.end()
            window = Window(left, right, page, page + 1, within.columns)
            if not (tall and _grow(windows, window)):
                windows.append(window)
    return windows


def _grow(windows: list[Window], new: Window) -> bool:
    """Stretches a window on the page above over `new`, if that saves bytes."""
    for i, old in enumerate(windows):
        left = min(old.left, new.left)
        right = max(old.right, new.right)
        both = Window(left, right, old.top, new.bottom, new.columns)
        if old.bottom == new.top and both.size <= min(MAX_WINDOW, old.size + new.size + _OVERHEAD):
            windows[i] = both
            return True
    return False
