"""The whole program, on whichever wires, disk and clock it is handed."""

from collections.abc import Callable
from contextlib import ExitStack, closing

from upcard.config.load import Config
from upcard.devices.buttons import Buttons
from upcard.devices.shoe_link import ShoeLink
from upcard.devices.signals import Signals
from upcard.devices.wires import Wires
from upcard.devices.writer import DisplayWriter
from upcard.screens.scene import Scene, scene_of
from upcard.service.adviser import Adviser
from upcard.service.doorman import Doorman
from upcard.service.game import Game
from upcard.service.worker import Runner, Worker
from upcard.storage.store import Store
from upcard.table.dealer import Dealer
from upcard.table.questions import Topic
from upcard.table.table import Table
from upcard.table.view import View


class Program:
    """It runs from when it is made until it is closed."""

    def __init__(
        self,
        config: Config,
        wires: Wires,
        store: Store,
        runner: Runner,
        dealer: Dealer,
        doorman: Doorman | None = None,
        watcher: Callable[[View], None] = lambda view: None,
    ) -> None:
        self.config, self.store = config, store
        self.scene = Scene({})
        self._doorman, self._watcher = doorman, watcher
        with ExitStack() as parts:
            parts.enter_context(closing(store))
            table = Table(config.settings, dealer, runner.clock(), pairs=doorman is not None)
            self.game = Game(table, store, self._show)
            buttons = Buttons(config.wiring, wires.pins, runner.clock, self.game.post)
            parts.enter_context(closing(buttons))
            for seat, button in buttons.held_down():
                table.controls.found_down(seat, button)
            self.writer = DisplayWriter(config.wiring, wires, self.game.post)
            parts.enter_context(closing(self.writer))
            self.signals = parts.enter_context(closing(Signals(config.wiring, wires.pins)))
            workers: dict[str, Worker] = {
                "game": self.game,
                "displays": self.writer,
                "signals": self.signals,
            }
            workers["odds"] = adviser = Adviser(self.game.post)
            self.game.want_advice = adviser.want
            if wires.open_shoe:
                link = parts.enter_context(closing(ShoeLink(wires.open_shoe, self.game.post)))
                self.game.command_shoe, workers["shoe"] = link.send, link
            self.game.step(runner.clock())  # here, so that refused data is an error to our caller
            parts.enter_context(runner.running(workers))
            self._parts = parts.pop_all()

    def close(self) -> None:
        self._parts.close()

    def _show(self, view: View) -> None:
        pairing = [seat.seat for seat in view.seats if seat.question.topic is Topic.PAIRING]
        invitations = self._doorman.invitations(pairing) if self._doorman else None
        self.scene = scene_of(view, self.config.wiring.displays, invitations)
        self.writer.show(self.scene)
        self.signals.show(view)
        self._watcher(view)
