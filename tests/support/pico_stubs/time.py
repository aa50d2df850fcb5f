"""A Pico's clock. It runs only in `sleep_ms`, so a busy computer cannot cause a jam."""

import machine
import utime

ticks = 2**30 - 250  # about to wrap


def ticks_ms():
    return ticks % 2**30


def sleep_ms(millis):
    global ticks
    for _ in range(millis):
        ticks += 1
        machine.pass_a_millisecond()
    utime.sleep_ms(millis)
