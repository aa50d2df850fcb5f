"""Keys as they are typed, with no Enter."""

import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from upcard.errors import InputError

_ESCAPES = re.compile(r"\x1b[\[O][\d;]*.")  # an arrow key ends in a capital that would be a hold


@contextmanager
def keyboard() -> Iterator[Callable[[float], str]]:
    """Gives a function that waits so many seconds for keys."""
    if not sys.stdin.isatty():
        raise InputError("--terminal needs a keyboard. Over SSH use ssh -t; or try --script.")
    if sys.platform == "win32":
        import msvcrt

        def read_console(seconds: float) -> str:
            time.sleep(seconds)
            return msvcrt.getwch() if msvcrt.kbhit() else ""

        yield read_console
    else:
        import select
        import termios
        import tty

        def read_tty(seconds: float) -> str:
            if not select.select([sys.stdin], [], [], seconds)[0]:
                return ""
            typed = os.read(sys.stdin.fileno(), 64).decode(errors="ignore") or "q"  # it hung up
            return _ESCAPES.sub("", typed)

        before = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin)
        try:
            yield read_tty
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)
