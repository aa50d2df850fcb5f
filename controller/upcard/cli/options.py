"""Options and set-up that several commands share."""

from pathlib import Path

import click

config_option = click.option(
    "--config",
    "config_path",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="A table.toml. Default: the installed service's; for sim, the one in its data folder.",
)
seed_option = click.option("--seed", type=int, metavar="N", help="Shuffle the same way every time.")
data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="Chips and history. Default: the installed service's, or in ~/.local/share/upcard.",
)
