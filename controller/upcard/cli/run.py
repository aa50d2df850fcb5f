import logging
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from upcard.cli import places
from upcard.cli.log import start_log
from upcard.cli.options import config_option, data_option
from upcard.config.load import BadConfigError, load_config
from upcard.devices.pi import pi_wires
from upcard.errors import UpcardError
from upcard.service.config_file import ConfigFile
from upcard.service.dealers import dealer_for
from upcard.service.doorman import Doorman
from upcard.service.last_words import show_mistake
from upcard.service.live import Live
from upcard.service.network import address_for_phones
from upcard.service.notify import notify
from upcard.service.program import Program
from upcard.storage.store import Store
from upcard.storage.tags import Tags


@click.command()
@config_option
@data_option
def run(config_path: Path | None, data: Path | None) -> None:
    """Run the table on a Raspberry Pi's buttons and displays."""
    config_path = config_path or places.table_config()
    try:
        config = load_config(config_path)
    except BadConfigError as error:
        with suppress(UpcardError), closing(pi_wires(error.wiring)) as wires:
            show_mistake(error, replace(error.wiring, reset_pin=None), wires)
        raise
    store = Store((data or places.table_data()).resolve())
    places.become_owner_of(store.folder)
    start_log(logging.INFO)
    live = Live()
    live.stop_on_signals()
    panel = config.file.panel
    dealer = dealer_for(config, Tags(store.folder).cards if config.wiring.shoe else {})
    address = partial(address_for_phones, panel.host, panel.port)
    doorman = Doorman(address) if config.file.panel.enabled else None
    with ExitStack() as parts:
        wires = parts.enter_context(closing(pi_wires(config.wiring)))
        program = parts.enter_context(closing(Program(config, wires, store, live, dealer, doorman)))
        if doorman and config_path:
            _open_panel(parts, program, ConfigFile(config_path.resolve()), doorman, live)
        notify("READY=1")
        live.wait()


def _open_panel(
    parts: ExitStack, program: Program, file: ConfigFile, doorman: Doorman, live: Live
) -> None:
    from upcard.web.app import panel_app  # a table with no panel never loads the web libraries
    from upcard.web.server import listen, serving

    panel, log = program.config.file.panel, logging.getLogger(__name__)
    try:
        listener = parts.enter_context(listen(panel.host, panel.port))
    except UpcardError as error:
        log.warning("Playing on with no panel. %s", error)
        return
    parts.enter_context(serving(panel_app(program, file, doorman), listener, live))
    log.info("The panel is at http://%s/panel", address_for_phones(panel.host, panel.port))
