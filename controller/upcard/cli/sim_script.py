"""`upcard sim --script`."""

import json
import random
import tempfile
from contextlib import closing
from pathlib import Path

import click

from upcard.cards import Card
from upcard.config.load import Config
from upcard.errors import InputError
from upcard.service.rehearsal import rehearse
from upcard.service.rig import Rig
from upcard.service.script import MAX_BYTES, parse_script
from upcard.service.virtual_time import VirtualTime
from upcard.table.view import DEALER
from upcard.textfile import read_text
from upcard.virtual.bench import Bench


def play_script(
    config: Config,
    data: Path | None,
    rng: random.Random | None,
    cards: list[Card],
    script: Path,
    frames: Path | None,
) -> None:
    steps = parse_script(read_text(script, MAX_BYTES), str(script), config.wiring)
    time = VirtualTime()
    with tempfile.TemporaryDirectory() as scratch:
        rig = Rig(config, time, data or Path(scratch), rng=rng, cards=cards, durable=bool(data))
        with closing(rig):
            rehearse(steps, rig, time)
            click.echo(json.dumps(rig.program.game.view.as_json()))
            if frames:
                _save_frames(rig.bench, frames)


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
