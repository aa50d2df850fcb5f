"""A Pico's `machine` for desktop MicroPython, wired to the simulator's track and reader."""

import os
import sys

from reader import ModelReader
from track import Track

SENSORS = (10, 11, 12)
SPI0 = {"sck": 18, "mosi": 19, "miso": 16}
CS, RST = 17, 20

track = Track()
track.load(os.getenv("HOPPER").split())
levels = {}


class Pin:
    IN, OUT, PULL_UP = "in", "out", "up"

    def __init__(self, number, mode=None, pull=None, value=None):
        self.number, self.mode = number, mode
        assert number not in SENSORS or (mode, pull) == (Pin.IN, Pin.PULL_UP)
        if value is not None:
            self(value)

    def __call__(self, value=None):
        if value is None:
            return track.level(self.number)
        assert self.mode == Pin.OUT
        (track.pins if self.number in track.pins else levels)[self.number] = value
        return None


class SPI:
    def __init__(self, bus, baudrate, **pins):
        assert (bus, {name: pin.number for name, pin in pins.items()}) == (0, SPI0)
        assert baudrate <= 10_000_000
        self.reader = ModelReader(track.tags)

    def write_readinto(self, data, reply):
        if (levels[CS], levels[RST]) == (0, 1):
            reply[:] = self.reader.transfer(data)


class WDT:
    running = None

    def __init__(self, timeout):
        assert timeout <= 8388  # the RP2040's longest
        self.timeout = timeout
        self.feed()
        WDT.running = self

    def feed(self):
        self.hungry = 0


def pass_a_millisecond():
    track.advance(1)
    if WDT.running:
        WDT.running.hungry += 1
        assert WDT.running.hungry < WDT.running.timeout, "the watchdog bit"


def reset():
    """It ends the process, leaving any exception that led here to be printed."""
    if error := sys.exc_info()[1]:
        sys.print_exception(error, sys.stderr)
    print("reset", file=sys.stderr)
    sys.exit()
