"""`upcard sim --script`."""

import json
from pathlib import Path

import click

from upcard.errors import InputError
from upcard.service.rehearsal import rehearse
from upcard.service.rig import Rig
from upcard.service.script import Step
from upcard.service.virtual_time import VirtualTime
from upcard.table.view import DEALER


def play_script(rig: Rig, time: VirtualTime, steps: list[Step], frames: Path | None) -> None:
    rehearse(steps, rig, time)
    click.echo(json.dumps(rig.program.game.view.as_json()))
    if frames is None:
        return
    try:
        frames.mkdir(parents=True, exist_ok=True)
        for number in rig.bench.displays:
            name = "dealer" if number == DEALER else f"seat-{number}"
            rig.bench.picture(number).save(frames / f"{name}.png")
    except OSError as error:
        raise InputError(
            f"Cannot save frames in {frames}: {error.strerror}. Choose another folder."
        ) from None
