"""The whole program, on whichever wires and clock it is handed."""

from upcard.blackjack.shoe import Shoe
from upcard.config.load import Config
from upcard.devices.buttons import Buttons
from upcard.devices.wires import Wires
from upcard.devices.writer import DisplayWriter
from upcard.screens.scene import Scene, scene_of
from upcard.service.game import Game
from upcard.service.worker import Worker
from upcard.table.table import Table
from upcard.table.timing import Clock
from upcard.table.view import View


class Program:
    def __init__(self, config: Config, wires: Wires, clock: Clock, shoe: Shoe) -> None:
        self.config = config
        self.scene = Scene({})
        self.writer = DisplayWriter(config.wiring, wires)
        table = Table(config.settings, shoe, clock())
        self.game = Game(table, self._show)
        self._buttons = Buttons(config.wiring, wires.pins, clock, self.game.post)
        for seat, button in self._buttons.held_down():
            table.found_down(seat, button)
        self.workers: dict[str, Worker] = {"game": self.game, "displays": self.writer}

    def close(self) -> None:
        """Once the workers have stopped."""
        self._buttons.close()
        self.writer.close()

    def _show(self, view: View) -> None:
        self.scene = scene_of(view, self.config.wiring.displays)
        self.writer.show(self.scene)
