"""Plays a script's steps on a rig, in virtual time."""

import logging
from collections.abc import Iterable

from upcard.contract.commands import Keypad
from upcard.contract.prompt import hold_lasts
from upcard.contract.timing import Millis
from upcard.sim.rig import Rig
from upcard.sim.script import Press, SetFault, Step, Wait
from upcard.sim.virtual_time import VirtualTime

TAP: Millis = 100
AFTER_RELEASE: Millis = 200


def run_script(steps: Iterable[Step], rig: Rig, time: VirtualTime) -> None:
    time.wait(0)
    for step in steps:
        match step:
            case Press():
                _press(step, rig, time)
            case Wait(span):
                time.wait(span)
            case SetFault(fault, present):
                rig.set_fault(fault, present)
            case Keypad():
                _key(step, rig, time)
        time.wait(0)


def _key(key: Keypad, rig: Rig, time: VirtualTime) -> None:
    done = rig.app.loop.ask(key)
    time.wait(TAP + AFTER_RELEASE)
    if done.done() and done.exception():
        logging.getLogger(__name__).warning("key %s did nothing. %s", key.key, done.exception())


def _press(press: Press, rig: Rig, time: VirtualTime) -> None:
    def move(down: bool) -> None:
        for button in press.buttons:
            rig.hardware.press(press.seat, button, down)

    move(down=press.how != "up")
    if press.how in ("tap", "hold"):
        slow = rig.app.loop.view.seats[press.seat - 1].slow
        time.wait(TAP if press.how == "tap" else hold_lasts(slow) + TAP)
        move(down=False)
        time.wait(AFTER_RELEASE)
