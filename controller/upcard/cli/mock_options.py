"""`--sim` and `--fault`, for the commands that examine hardware."""

import click

from upcard.config.wiring import Wiring
from upcard.errors import InputError
from upcard.sim.hardware.platform import MockPlatform
from upcard.sim.machine import MockMachine
from upcard.sim.script import SetFault, parse_line
from upcard.sim.virtual_time import VirtualTime

sim_option = click.option("--sim", is_flag=True, help="Use mock hardware.")
fault_option = click.option(
    "--fault",
    "faults",
    multiple=True,
    metavar="FAULT",
    help='Use mock hardware with a fault, like "display 2" or "shoe jam". May be repeated.',
)


def faulty_machine(wiring: Wiring, faults: tuple[str, ...]) -> MockMachine:
    time = VirtualTime()
    hardware = MockPlatform(wiring, clock=time.clock)
    for fault in faults:
        try:
            steps = parse_line(f"fault {fault}", wiring)
        except InputError as error:
            raise InputError(f"--fault: {error}") from None
        for step in steps:
            if isinstance(step, SetFault):
                hardware.set_fault(step.fault, present=True)
    return MockMachine(hardware, time)
