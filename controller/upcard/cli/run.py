import logging
from contextlib import closing
from pathlib import Path

import click

from upcard.blackjack.shoe import Shoe
from upcard.cli import places
from upcard.cli.options import config_option, data_option, start_log
from upcard.config.load import load_config
from upcard.devices.pi import pi_wires
from upcard.service.live import Live
from upcard.service.program import Program
from upcard.storage.store import Store


@click.command()
@config_option
@data_option
def run(config_path: Path | None, data: Path | None) -> None:
    """Run the table on a Raspberry Pi's buttons and displays."""
    config = load_config(config_path)
    store = Store((data or places.table_data()).resolve())
    start_log(logging.INFO)
    live = Live()
    live.stop_on_signals()
    shoe = Shoe(config.settings.rules.decks)
    with (
        closing(pi_wires(config.wiring)) as wires,
        closing(Program(config, wires, store, live, shoe)),
    ):
        live.wait()
