"""`upcard sim --script`."""

import json
from pathlib import Path

import click

from upcard.contract.view import DEALER
from upcard.errors import InputError
from upcard.sim.rig import Rig
from upcard.sim.run_script import run_script
from upcard.sim.script import Step
from upcard.sim.virtual_time import VirtualTime


def play_script(rig: Rig, time: VirtualTime, steps: list[Step], frames: Path | None) -> None:
    run_script(steps, rig, time)
    click.echo(json.dumps(rig.app.loop.view.as_json()))
    if frames is None:
        return
    try:
        frames.mkdir(parents=True, exist_ok=True)
        for number in rig.hardware.displays:
            name = "dealer" if number == DEALER else f"seat-{number}"
            rig.hardware.picture(number).save(frames / f"{name}.png")
    except OSError as error:
        raise InputError(
            f"Cannot save frames in {frames}: {error.strerror}. Choose another folder."
        ) from None
