"""Plays a script's steps on a rig, in virtual time."""

import logging
from collections.abc import Iterable
from functools import partial

from upcard.cards import Card
from upcard.contract.timing import Millis
from upcard.sim.rig import Rig
from upcard.sim.script import Key, Press, SetFault, Step, Wait
from upcard.sim.virtual_time import VirtualTime
from upcard.table import keying
from upcard.table.input.gestures import hold_lasts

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
            case Key(what):
                _key(what, rig, time)
        time.wait(0)


def _key(what: Card | str, rig: Rig, time: VirtualTime) -> None:
    if isinstance(what, Card):
        deed = partial(keying.key_card, card=what)
    else:
        deed = partial(keying.undo) if what == "undo" else partial(keying.answer, yes=what == "yes")
    done = rig.app.loop.ask(deed)
    time.wait(TAP + AFTER_RELEASE)
    if done.done() and done.exception():
        logging.getLogger(__name__).warning("key %s did nothing. %s", what, done.exception())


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
