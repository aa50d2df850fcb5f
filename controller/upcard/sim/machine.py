"""Mock hardware as a computer for `doctor` to examine."""

from collections.abc import Callable

from gpiozero import Factory

from upcard.config.wiring import ShoeWiring
from upcard.devices.platform import I2c
from upcard.diagnostics.machine import Machine
from upcard.diagnostics.shoe import ShoeSession
from upcard.sim.hardware.faults import LOW_SUPPLY
from upcard.sim.hardware.platform import MockPlatform


class MockMachine(Machine):
    """Answers the doctor's questions from a mock platform."""

    is_real = False

    def __init__(self, hardware: MockPlatform) -> None:
        self.hardware = hardware

    def identify(self) -> str:
        return "mock hardware"

    def software_checks(self) -> dict[str, Callable[[], str]]:
        return {}

    def open_pins(self) -> Factory:
        return self.hardware.pins

    def open_i2c(self) -> I2c:
        return self.hardware.i2c

    def open_shoe(self, shoe: ShoeWiring) -> ShoeSession:
        assert self.hardware.shoe is not None
        return ShoeSession(self.hardware.shoe.open_port, self.hardware.shoe)

    def under_voltage(self) -> bool | None:
        return LOW_SUPPLY in self.hardware.faults
