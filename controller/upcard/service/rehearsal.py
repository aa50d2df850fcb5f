"""Plays a script's steps on a rig, in virtual time."""

from collections.abc import Iterable

from upcard.service.rig import Rig
from upcard.service.script import Press, SetFault, Step, Wait
from upcard.service.virtual_time import VirtualTime
from upcard.table.gestures import hold_lasts
from upcard.table.timing import Millis

TAP: Millis = 100
AFTER_RELEASE: Millis = 200


def rehearse(steps: Iterable[Step], rig: Rig, time: VirtualTime) -> None:
    time.wait(0)
    for step in steps:
        match step:
            case Press():
                _press(step, rig, time)
            case Wait(span):
                time.wait(span)
            case SetFault(fault, present):
                rig.set_fault(fault, present)
        time.wait(0)


def _press(press: Press, rig: Rig, time: VirtualTime) -> None:
    def move(down: bool) -> None:
        for button in press.buttons:
            rig.bench.press(press.seat, button, down)

    move(down=press.how != "up")
    if press.how in ("tap", "hold"):
        slow = rig.program.game.view.seats[press.seat - 1].slow
        time.wait(TAP if press.how == "tap" else hold_lasts(slow) + TAP)
        move(down=False)
        time.wait(AFTER_RELEASE)
