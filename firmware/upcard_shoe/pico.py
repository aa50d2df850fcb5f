"""The firmware on a real board: its pins, USB port, clock and watchdog."""

import os
import select
import sys
import time
from binascii import hexlify

import machine

from upcard_shoe import board
from upcard_shoe.dispenser import WATCHDOG_MS
from upcard_shoe.wire import Wire

BYTES_A_STEP = 32  # so that a flood from the host cannot keep the beams from being watched
READER_START_MS = 50


class Usb:
    """A byte at a time, as a poll promises no more than that."""

    def __init__(self) -> None:
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable.register(sys.stdout, select.POLLOUT)

    def read(self) -> bytes:
        data = b""
        for _ in range(BYTES_A_STEP):
            if not self._readable.poll(0):
                break
            data += sys.stdin.buffer.read(1)
        return data

    def write(self, data: bytes) -> int:
        for sent in range(len(data)):
            if not self._writable.poll(0):
                return sent
            sys.stdout.buffer.write(data[sent : sent + 1])
        return len(data)


class ReaderBus:
    """Owns the SPI pins to the reader."""

    def __init__(self) -> None:
        pin = machine.Pin
        self._select = pin(board.CS, pin.OUT, value=1)
        self._spi = machine.SPI(
            0, baudrate=1_000_000, sck=pin(board.SCK), mosi=pin(board.MOSI), miso=pin(board.MISO)
        )
        running = pin(board.RST, pin.OUT, value=0)
        sleep(1)
        running(1)
        sleep(READER_START_MS)

    def transfer(self, data: bytes) -> bytes:
        reply = bytearray(len(data))
        self._select(0)
        self._spi.write_readinto(data, reply)
        self._select(1)
        return bytes(reply)


def sleep(millis: int) -> None:
    time.sleep_ms(millis)  # type: ignore[attr-defined]


def serve() -> None:
    """Returns when the host asks to flash the board. However it ends, the motors are off."""
    pin = machine.Pin
    awake = pin(board.NSLEEP, pin.OUT, value=0)
    usb, bus = Usb(), ReaderBus()
    dispenser = board.assemble(
        hexlify(os.urandom(4)).decode(),
        lambda number: pin(number, pin.OUT, value=0),
        lambda number: pin(number, pin.IN, pin.PULL_UP),
        bus.transfer,
        Wire(usb.read, usb.write),
        machine.WDT(timeout=WATCHDOG_MS).feed,
    )
    try:
        while not dispenser.flash_wanted:
            dispenser.step(time.ticks_ms())  # type: ignore[attr-defined]
            sleep(1)
    finally:
        awake(0)
