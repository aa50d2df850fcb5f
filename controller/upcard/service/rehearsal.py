"""The program on mock hardware and virtual time: what scripts and tests play on."""

from collections.abc import Iterable

from upcard.blackjack.shoe import Shoe
from upcard.config.load import Config
from upcard.service.program import Program
from upcard.service.script import Fault, Press, Step, Wait
from upcard.service.virtual_time import VirtualTime
from upcard.table.gestures import HOLD_FIRES, SLOWER
from upcard.table.timing import Millis
from upcard.table.view import View
from upcard.virtual.bench import Bench

TAP: Millis = 100
AFTER_RELEASE: Millis = 200


class Rehearsal:
    def __init__(self, config: Config, shoe: Shoe) -> None:
        self.time = VirtualTime()
        self.bench = Bench(config.wiring)
        self.program = Program(config, self.bench.wires, self.time.clock, shoe)
        self.time.run(self.program.workers.values())

    @property
    def view(self) -> View:
        return self.program.game.view

    def play(self, steps: Iterable[Step]) -> None:
        for step in steps:
            match step:
                case Press():
                    self._press(step)
                case Wait(span):
                    self.time.wait(span)
                case Fault(display, mend):
                    self.bench.plug(display, mend)
            self.time.wait(0)

    def close(self) -> None:
        self.program.close()

    def _press(self, press: Press) -> None:
        self._set(press, down=press.how != "up")
        if press.how in ("tap", "hold"):
            slow = self.view.seats[press.seat - 1].slow
            hold = HOLD_FIRES * (SLOWER if slow else 1) + TAP
            self.time.wait(TAP if press.how == "tap" else hold)
            self._set(press, down=False)
            self.time.wait(AFTER_RELEASE)

    def _set(self, press: Press, down: bool) -> None:
        for button in press.buttons:
            self.bench.press(press.seat, button, down)
