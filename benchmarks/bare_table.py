"""`upcard run` itself, on mock wires. Prints a line once a display is lit."""

import sys
import threading
import time

import upcard.cli.run
from upcard.cli import main
from upcard.config.wiring import Wiring
from upcard.devices.wires import Wires
from upcard.table.debounce import Button
from upcard.virtual.bench import Bench


def watch(bench: Bench) -> None:
    while not any(module.brightness for module in bench.displays.values()):
        time.sleep(0.001)
    print("lit", flush=True)
    for seat in sys.stdin:  # a seat's number taps its STAND button
        for down in (True, False):
            bench.press(int(seat), Button.STAND, down)
            time.sleep(0.05)


def mock_wires(wiring: Wiring) -> Wires:
    bench = Bench(wiring)
    threading.Thread(target=watch, args=[bench], daemon=True).start()
    return bench.wires


if __name__ == "__main__":
    vars(upcard.cli.run)["pi_wires"] = mock_wires
    main(["run", *sys.argv[1:]])
