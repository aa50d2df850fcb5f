"""`upcard run` itself, on mock wires. Prints a line once a display is lit."""

import sys
import threading
import time

import upcard.cli.run
from upcard.cli import main
from upcard.config.wiring import Wiring
from upcard.contract.prompt import Button
from upcard.devices.platform import Platform
from upcard.sim.hardware.platform import MockPlatform


def watch(hardware: MockPlatform) -> None:
    while not any(module.brightness for module in hardware.displays.values()):
        time.sleep(0.001)
    print("lit", flush=True)
    for seat in sys.stdin:  # a seat's number taps its STAND button
        for down in (True, False):
            hardware.press(int(seat), Button.STAND, down)
            time.sleep(0.05)


def mock_wires(wiring: Wiring) -> Platform:
    hardware = MockPlatform(wiring)
    threading.Thread(target=watch, args=[hardware], daemon=True).start()
    return hardware


if __name__ == "__main__":
    vars(upcard.cli.run)["pi_platform"] = mock_wires
    main(["run", *sys.argv[1:]])
