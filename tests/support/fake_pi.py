"""A Pi at the edge of lgpio and of the kernel's I2C calls. gpiozero and smbus2 are the real ones.

The functions follow lgpio 0.2.2's signatures and errors.
"""

import ctypes
import errno
import os
import sys
from collections import defaultdict
from types import ModuleType, SimpleNamespace

import smbus2.smbus2
from gpiozero.pins import local

from upcard.devices import pi
from upcard.sim.hardware.platform import MockPlatform

UPTIME = 500  # seconds. The clock stands still, so that an edge is as old as a test says.


class LgpioError(Exception):
    def __str__(self):
        return repr(self.args[0])


class Lgpio(ModuleType):
    error = LgpioError
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3

    def __init__(self, labels):
        super().__init__("lgpio")
        self.labels, self.open, self.busy = labels, [], set()
        self.modes, self.levels, self.callbacks, self.debounce = {}, {}, {}, {}
        self.spi, self.spi_handles, self.tones = None, [], {}
        self.on_write = lambda gpio, level: None

    def gpiochip_open(self, gpiochip):
        if self.labels.get(gpiochip) is None:
            raise LgpioError("can not open gpiochip")
        self.open.append(gpiochip)
        return gpiochip << 16

    def gpiochip_close(self, handle):
        self.open.remove(handle >> 16)

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle >> 16}", self.labels[handle >> 16]]

    def gpio_claim_input(self, handle, gpio, lFlags=0):  # noqa: N803
        if gpio in self.busy:
            raise LgpioError("GPIO busy")
        self.modes[gpio] = lFlags

    def gpio_claim_output(self, handle, gpio, level=0, lFlags=0):  # noqa: N803
        self.modes[gpio] = 2
        self.gpio_write(handle, gpio, level)

    def gpio_claim_alert(self, handle, gpio, eFlags, lFlags=0):  # noqa: N803
        self.modes[gpio] = lFlags

    def gpio_free(self, handle, gpio):
        del self.modes[gpio]

    def gpio_get_mode(self, handle, gpio):
        return self.modes[gpio]

    def gpio_read(self, handle, gpio):
        return self.levels.get(gpio, int(self.modes[gpio] == self.SET_PULL_UP))

    def gpio_write(self, handle, gpio, level):
        self.levels[gpio] = int(level)
        self.on_write(gpio, int(level))

    def tx_pwm(self, handle, gpio, pwm_frequency, pwm_duty_cycle):
        if pwm_frequency:
            self.tones[gpio] = pwm_frequency, pwm_duty_cycle
        elif self.tones.pop(gpio, None) is None:
            raise LgpioError("bad PWM micros")

    def spi_open(self, spi_device, spi_channel, baud=0, spi_flags=0):
        assert (spi_device, spi_flags) == (0, 0)
        if self.spi is None:
            raise LgpioError("can not open SPI device")
        self.spi.open(baud)
        self.spi_handles.append(handle := 100 + spi_channel)
        return handle

    def spi_write(self, handle, data):
        assert handle in self.spi_handles
        self.spi.write(handle - 100, bytes(data))

    def spi_close(self, handle):
        self.spi_handles.remove(handle)

    def gpio_set_debounce_micros(self, handle, gpio, debounce_micros):
        self.debounce[gpio] = debounce_micros

    def callback(self, handle, gpio, edge=RISING_EDGE, func=None):
        self.callbacks[gpio] = func
        return SimpleNamespace(cancel=lambda: self.callbacks.pop(gpio))

    def set_level(self, gpio, level, ms_ago=0):
        self.levels[gpio] = level
        self.callbacks[gpio](self.open[0], gpio, level, (UPTIME * 1000 - ms_ago) * 1_000_000)


class FakePi:
    def __init__(self, monkeypatch, dev, wiring):
        self.lgpio = Lgpio({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1", 10: "other"})
        self.hardware, self.transfers, self.i2c_error = MockPlatform(wiring), [], None
        for number in self.lgpio.labels:
            (dev / f"gpiochip{number}").touch()
        monkeypatch.setattr(pi, "DEV", dev)
        monkeypatch.setattr(local, "get_pi_revision", lambda: 0xD04170)
        monkeypatch.setattr(local, "monotonic", lambda: UPTIME)
        monkeypatch.setattr(local.LocalPiFactory, "pins", {})
        monkeypatch.setattr(local.LocalPiFactory, "_reservations", defaultdict(list))
        monkeypatch.setitem(sys.modules, "lgpio", self.lgpio)
        sys.modules.pop("gpiozero.pins.lgpio", None)
        kernel = SimpleNamespace(open=self._open, close=os.close, O_RDWR=os.O_RDWR)
        monkeypatch.setattr(smbus2.smbus2, "os", kernel)
        monkeypatch.setattr(smbus2.smbus2, "ioctl", self._ioctl)

    def turn_spi_on(self, clock):
        """Then the displays hear the pins and the bus."""

        def drive(gpio, level):
            pin = self.hardware.pins.pin(gpio)
            pin.function, pin.state = "output", level

        self.hardware = MockPlatform(self.hardware.wiring, clock=clock)
        self.lgpio.spi, self.lgpio.on_write = self.hardware.spi, drive
        for name in ("spidev0.0", "spidev0.1"):
            (pi.DEV / name).touch()

    def _open(self, path, flags):
        if self.i2c_error or path != "/dev/i2c-1":
            raise OSError(self.i2c_error or errno.ENOENT, "")
        return os.open(os.devnull, flags)

    def _ioctl(self, fd, request, argument):
        if request != smbus2.smbus2.I2C_FUNCS:
            assert (request, argument.nmsgs) == (0x0707, 1)  # I2C_RDWR, with one message
            message = argument.msgs[0]
            if (message.flags, message.len) == (smbus2.smbus2.I2C_M_RD, 1):
                message.buf[0] = self.hardware.bus.read(message.addr)
                return
            assert message.flags == 0
            self.transfers.append((message.addr, ctypes.string_at(message.buf, message.len)))
            self.hardware.bus.write(*self.transfers[-1])
