import logging
import random
from pathlib import Path

import click

from upcard.blackjack.box import MAX_SEATS
from upcard.blackjack.record import read_cards
from upcard.cards import Deck
from upcard.cli import places
from upcard.cli.log import start_log
from upcard.cli.options import config_option, data_option
from upcard.config.load import load_config
from upcard.errors import InputError

_PATH = click.Path(path_type=Path, readable=False)


@click.command()
@config_option
@data_option
@click.option(
    "--seats", type=click.IntRange(1, MAX_SEATS), metavar="N", help="Override the config."
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="P",
    help="Default: 8021, or any if it is taken.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--seed", type=int, metavar="N", help="Shuffle the same way every time.")
@click.option("--cards", default="", metavar='"AS TD ..."', help="Stack the top of the shoe.")
@click.option("--script", type=_PATH, metavar="FILE", help="Play a script and print the view.")
@click.option("--frames", type=_PATH, metavar="DIR", help="With --script: save each display's PNG.")
def sim(
    config_path: Path | None,
    data: Path | None,
    seats: int | None,
    port: int | None,
    no_browser: bool,
    seed: int | None,
    cards: str,
    script: Path | None,
    frames: Path | None,
) -> None:
    """Play on mock hardware, in the browser."""
    if frames and not script:
        raise click.UsageError("--frames saves the displays at the end of a script. Add --script.")
    config = load_config(config_path, seats)
    rng = None if seed is None else random.Random(seed)
    try:
        stack = read_cards(cards)
        Deck(config.settings.rules.decks).stack(stack)
    except InputError as error:
        raise InputError(f"--cards: {error}") from None
    start_log(logging.WARNING)
    # Each way of playing loads only the libraries that it needs.
    if script:
        from upcard.cli.sim_script import play_script

        play_script(config, data, rng, stack, script, frames)
    else:
        from upcard.cli.sim_browser import play_in_browser

        play_in_browser(
            config, data or places.simulator_data(), rng, stack, port, open_browser=not no_browser
        )
