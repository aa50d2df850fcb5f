"""Options and set-up that several commands share."""

import logging
from pathlib import Path

import click

config_option = click.option(
    "--config",
    "config_path",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="A table.toml. Without one, the defaults.",
)


def start_log(level: int) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("upcard").setLevel(level)
