"""The whole app, on whichever platform, disk and clock it is handed."""

from collections.abc import Callable
from contextlib import ExitStack, closing

from upcard.config.load import Config
from upcard.contract.prompt import Topic
from upcard.contract.view import View
from upcard.devices.buttons import Buttons
from upcard.devices.displays.scheduler import DisplayScheduler
from upcard.devices.platform import Platform
from upcard.devices.shoe.link import ShoeLink
from upcard.devices.signals import Signals
from upcard.runtime.loop import GameLoop
from upcard.runtime.odds_worker import OddsWorker
from upcard.runtime.pairing import PairingCodes
from upcard.runtime.threads import Runner, Worker
from upcard.screens.compose.scene import Scene, scene_of
from upcard.storage.store import Store
from upcard.table.dealing.source import Dealer
from upcard.table.table import Table


class App:
    """It runs from when it is made until it is closed."""

    def __init__(
        self,
        config: Config,
        platform: Platform,
        store: Store,
        runner: Runner,
        dealer: Dealer,
        codes: PairingCodes | None = None,
        watcher: Callable[[View], None] = lambda view: None,
    ) -> None:
        self.config, self.store = config, store
        self.scene = Scene({})
        self._codes, self._watcher = codes, watcher
        with ExitStack() as parts:
            parts.enter_context(closing(store))
            table = Table(config.settings, dealer, runner.clock(), pairs=codes is not None)
            self.loop = GameLoop(table, store, self._show)
            buttons = Buttons(config.wiring, platform.pins, runner.clock, self.loop.post)
            parts.enter_context(closing(buttons))
            for seat, button in buttons.held_down():
                table.controls.found_down(seat, button)
            self.writer = DisplayScheduler(config.wiring, platform, self.loop.post)
            parts.enter_context(closing(self.writer))
            self.signals = parts.enter_context(closing(Signals(config.wiring, platform.pins)))
            workers: dict[str, Worker] = {
                "game": self.loop,
                "displays": self.writer,
                "signals": self.signals,
            }
            workers["odds"] = adviser = OddsWorker(self.loop.post)
            self.loop.want_advice = adviser.want
            if platform.open_shoe:
                link = parts.enter_context(closing(ShoeLink(platform.open_shoe, self.loop.post)))
                self.loop.command_shoe, workers["shoe"] = link.send, link
            self.loop.step(runner.clock())  # here, so that refused data is an error to our caller
            parts.enter_context(runner.running(workers))
            self._parts = parts.pop_all()

    def close(self) -> None:
        self._parts.close()

    def _show(self, view: View) -> None:
        pairing = [seat.seat for seat in view.seats if seat.question.topic is Topic.PAIRING]
        invitations = self._codes.invitations(pairing) if self._codes else None
        self.scene = scene_of(view, self.config.wiring.displays, invitations)
        self.writer.show(self.scene)
        self.signals.show(view)
        self._watcher(view)
