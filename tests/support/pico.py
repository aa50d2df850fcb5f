"""The firmware, main.py included, under the real MicroPython interpreter."""

import os
import pty
import subprocess
import tty
from contextlib import contextmanager

from support.helpers import ROOT, need, scratch

FIRMWARE = ROOT / "firmware"
MODULES = [
    ROOT / "tests/support/pico_stubs",
    ROOT / "controller/upcard/sim/hardware/shoe",
    FIRMWARE,
]


@contextmanager
def powered(uids, files):
    """The process and its port. `files` is the board's file system."""
    command = [need("micropython"), "-X", "heapsize=190k", FIRMWARE / "upcard_shoe/main.py"]
    env = {"MICROPYPATH": ":".join(map(str, MODULES)), "HOPPER": " ".join(uids)}
    board, host = pty.openpty()  # holding the host's end open lets a test reconnect
    try:
        tty.setraw(host)
        with subprocess.Popen(command, stdin=board, stdout=board, cwd=files, env=env) as process:
            try:
                yield process, os.ttyname(host)
            finally:
                process.kill()
    finally:
        os.close(board)
        os.close(host)


@contextmanager
def pico(uids):
    """The serial port of a shoe with these tags in its hopper, top first."""
    with powered(uids, scratch()) as (_, port):
        yield port
