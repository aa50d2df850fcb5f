import logging
from contextlib import closing
from pathlib import Path

import click

from upcard.blackjack.shoe import Shoe
from upcard.cli.options import config_option, start_log
from upcard.config.load import load_config
from upcard.devices.pi import pi_wires
from upcard.service.live import Live, real_clock
from upcard.service.program import Program


@click.command()
@config_option
def run(config_path: Path | None) -> None:
    """Run the table on a Raspberry Pi's buttons and displays."""
    config = load_config(config_path)
    start_log(logging.INFO)
    live = Live()
    live.stop_on_signals()
    shoe = Shoe(config.settings.rules.decks)
    with (
        closing(pi_wires(config.wiring)) as wires,
        closing(Program(config, wires, real_clock, shoe)) as program,
        live.running(program.workers),
    ):
        live.wait()
