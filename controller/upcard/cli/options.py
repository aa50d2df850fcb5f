"""Options and set-up that several commands share."""

from pathlib import Path

import click

config_option = click.option(
    "--config",
    "config_path",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="A table.toml. Default: the installed service's (not for sim), or none.",
)
seed_option = click.option("--seed", type=int, metavar="N", help="Shuffle the same way every time.")
data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="The folder for chips and history. Default: in your data folder.",
)
