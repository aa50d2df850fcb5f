import logging
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import click

from upcard.blackjack.shoe import Shoe
from upcard.cli import places
from upcard.cli.log import start_log
from upcard.cli.options import config_option, data_option
from upcard.config.load import BadConfigError, load_config
from upcard.devices.pi import pi_wires
from upcard.errors import UpcardError
from upcard.service.last_words import show_mistake
from upcard.service.live import Live
from upcard.service.notify import notify
from upcard.service.program import Program
from upcard.storage.store import Store


@click.command()
@config_option
@data_option
def run(config_path: Path | None, data: Path | None) -> None:
    """Run the table on a Raspberry Pi's buttons and displays."""
    try:
        config = load_config(config_path or places.table_config())
    except BadConfigError as error:
        with suppress(UpcardError), closing(pi_wires(error.wiring)) as wires:
            show_mistake(error, replace(error.wiring, reset_pin=None), wires)
        raise
    store = Store((data or places.table_data()).resolve())
    start_log(logging.INFO)
    places.become_owner_of(store.folder)
    live = Live()
    live.stop_on_signals()
    shoe = Shoe(config.settings.rules.decks)
    with (
        closing(pi_wires(config.wiring)) as wires,
        closing(Program(config, wires, store, live, shoe)),
    ):
        notify("READY=1")
        live.wait()
