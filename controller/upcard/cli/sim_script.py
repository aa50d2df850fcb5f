"""`upcard sim --script`."""

import json
from contextlib import closing
from pathlib import Path

import click

from upcard.blackjack.shoe import Shoe
from upcard.config.load import Config
from upcard.errors import InputError
from upcard.service.rehearsal import Rehearsal
from upcard.service.script import MAX_BYTES, parse_script
from upcard.table.view import DEALER
from upcard.textfile import read_text
from upcard.virtual.bench import Bench


def play_script(config: Config, shoe: Shoe, script: Path, frames: Path | None) -> None:
    steps = parse_script(read_text(script, MAX_BYTES), str(script), config.wiring)
    with closing(Rehearsal(config, shoe)) as rehearsal:
        rehearsal.play(steps)
        click.echo(json.dumps(rehearsal.view.as_json()))
        if frames:
            _save_frames(rehearsal.bench, frames)


def _save_frames(bench: Bench, folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number in bench.displays:
            name = "dealer" if number == DEALER else f"seat-{number}"
            bench.picture(number).save(folder / f"{name}.png")
    except OSError as error:
        raise InputError(
            f"Cannot save frames in {folder}: {error.strerror}. Choose another folder."
        ) from None
