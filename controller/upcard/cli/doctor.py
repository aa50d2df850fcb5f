from itertools import chain
from pathlib import Path

import click

from upcard.cli import places
from upcard.cli.mock_options import fault_option, faulty_platform, sim_option
from upcard.cli.options import config_option, data_option
from upcard.config.load import BadConfigError, load_config
from upcard.diagnostics.doctor import examine
from upcard.diagnostics.finding import Finding, Verdict
from upcard.diagnostics.machines import Pi
from upcard.errors import InputError, UpcardError
from upcard.sim.machine import MockMachine


@click.command()
@config_option
@data_option
@sim_option
@fault_option
def doctor(config_path: Path | None, data: Path | None, sim: bool, faults: tuple[str, ...]) -> None:
    """Check the set-up, and say how to fix each fault."""
    sim = sim or bool(faults)
    config_path = config_path or (None if sim else places.table_config())
    try:
        wiring = load_config(config_path).wiring
        config = Finding(Verdict.OK, "config", str(config_path or "none, so the defaults"))
    except InputError as error:
        wiring = error.wiring if isinstance(error, BadConfigError) else load_config(None).wiring
        config = Finding(Verdict.FAIL, "config", str(error))
    machine = MockMachine(faulty_platform(wiring, faults)) if sim else Pi(wiring)
    data = data or (places.simulator_data() if sim else places.table_data())
    failures = 0
    for finding in chain([config], examine(machine, wiring, data)):
        click.echo(finding)
        failures += finding.verdict is Verdict.FAIL
    if failures:
        raise UpcardError(f"Checks that failed: {failures}. Start with the first.")
    click.echo("All is well. Next, try the buttons and displays: upcard selftest")
