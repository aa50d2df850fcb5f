from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from upcard.cards import PACK_SIZE
from upcard.cli.mock_options import fault_option, faulty_machine, sim_option
from upcard.cli.options import become_owner_of, config_option, data_option, table_config, table_data
from upcard.config.load import Config, load_config
from upcard.config.wiring import ShoeWiring
from upcard.devices.shoe.link import find_port, open_port
from upcard.diagnostics.machine import check_unoccupied
from upcard.diagnostics.shoe import ShoeSession, enrol_pack, greet, try_cards
from upcard.errors import UpcardError
from upcard.sim.hardware.packs import TAGS
from upcard.storage.tags import Tags

ORDER = "clubs, diamonds, hearts, then spades, each from the ace to the king"


@click.group()
def shoe() -> None:
    """Set up the motorised card shoe."""


@shoe.command()
@config_option
def flash(config_path: Path | None) -> None:
    """Copy the firmware to a Pico that has MicroPython on it."""
    config = load_config(config_path or table_config())
    check_unoccupied(table_data())
    try:
        port = find_port(config.file.shoe.port)
    except OSError:
        raise UpcardError(
            "No Pico with MicroPython is plugged in. Hold its BOOTSEL button while you plug it "
            "in, and copy MicroPython's .uf2 file onto it. Or set port under [shoe]."
        ) from None
    from upcard.devices.shoe import flashing  # here, so that `upcard --help` loads no pyserial

    flashing.flash(port)
    click.echo("The firmware is on the shoe. Next: upcard shoe test")


@shoe.command()
@config_option
@data_option
@click.option("--restart", is_flag=True, help="Forget an unfinished pack, and begin it again.")
@sim_option
@fault_option
def enrol(
    config_path: Path | None, data: Path | None, restart: bool, sim: bool, faults: tuple[str, ...]
) -> None:
    """Learn the tags of one pack. Run it again for each pack, or to finish one."""
    with _shoe(config_path, data, sim, faults) as (_, session, tags):
        greet(session, wants_reader=True)
        if restart:
            tags.forget_unfinished_pack()
        click.echo(f"Load one pack to come out in this order: {ORDER}.")
        click.echo(f"The first card out must be {tags.next_card}.")
        click.pause("Press any key when it is loaded.")
        for line in enrol_pack(session, tags):
            click.echo(line)
        click.echo(f"Packs enrolled: {len(tags.cards) // PACK_SIZE}.")


@shoe.command()
@config_option
@data_option
@click.option("--count", type=click.IntRange(0, 500), default=3, metavar="N", help="Default: 3.")
@sim_option
@fault_option
def test(
    config_path: Path | None, data: Path | None, count: int, sim: bool, faults: tuple[str, ...]
) -> None:
    """Deal a few cards, and say what was read."""
    with _shoe(config_path, data, sim, faults) as (config, session, tags):
        click.echo(f"The shoe {greet(session, config.file.shoe.reader)}.")
        for line in try_cards(session, TAGS if sim or faults else tags.cards, count):
            click.echo(line)


@contextmanager
def _shoe(
    config_path: Path | None, data: Path | None, sim: bool, faults: tuple[str, ...]
) -> Iterator[tuple[Config, ShoeSession, Tags]]:
    sim = sim or bool(faults)
    config = load_config(config_path or table_config(sim))
    data = (data or table_data(sim)).resolve()
    if not sim:
        check_unoccupied(data)
    become_owner_of(data)
    tags = Tags(data)
    own = config.file.shoe
    if not sim:
        session = ShoeSession(partial(open_port, own.port))
    else:
        wiring = replace(config.wiring, shoe=ShoeWiring("", own.reader))
        model = faulty_machine(wiring, faults).hardware.shoe
        assert model is not None
        model.load(_new_packs(tags))
        session = ShoeSession(model.open_port, model)
    with closing(session):
        yield config, session, tags


def _new_packs(tags: Tags) -> list[str]:
    return [tag for tag in TAGS if tag not in tags.cards]
