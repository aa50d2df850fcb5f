"""The whole program, on whichever platform, disk and clock it is handed."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from upcard.config.broker import Broker
from upcard.config.load import Config
from upcard.contract.commands import FoundDown, PhonesConnected
from upcard.contract.events import Subscriber
from upcard.contract.settings import CardSupply
from upcard.devices.buttons import Buttons
from upcard.devices.platform import Platform
from upcard.devices.shoe.link import ShoeLink
from upcard.devices.signals import Signals
from upcard.runtime.audit import Auditor
from upcard.runtime.displays import Displays
from upcard.runtime.log import GameLog, Health
from upcard.runtime.loop import GameLoop
from upcard.runtime.odds_worker import OddsWorker
from upcard.runtime.pairing import Address
from upcard.runtime.persistence import Persistence
from upcard.runtime.threads import Runner
from upcard.storage.starts import note_start_off_the_broker
from upcard.storage.store import Store
from upcard.table.table import Table

if TYPE_CHECKING:
    from upcard.mqtt.link import BrokerLink


class App:
    """Owns the game loop and its devices, which run from when it is made until it is closed."""

    def __init__(
        self,
        config: Config,
        platform: Platform,
        store: Store,
        runner: Runner,
        supply: CardSupply,
        address: Address | None = None,
        subscribers: Sequence[Subscriber] = (),
        connected: frozenset[str] = frozenset(),
    ) -> None:
        self.running, self.run = True, secrets.token_hex(4)  # which tells one start from another
        self.config, self.folder, wiring = config, store.folder, config.wiring
        self.on_broker: Callable[[], None] = lambda: None  # the floor or the connection has changed
        self.persistence, self.health, self.log = Persistence(store), Health(), GameLog()
        table = Table(config.settings, supply, config.admission, runner.clock())
        self.loop = loop = GameLoop(table, self.persistence, self.health, runner.clock)
        loop.post(PhonesConnected(connected))
        with ExitStack() as parts:
            parts.enter_context(closing(store))
            buttons = parts.enter_context(
                closing(Buttons(wiring, platform.pins, runner.clock, loop.post))
            )
            for seat, button in buttons.held_down():
                loop.post(FoundDown(seat, button))
            self.displays = parts.enter_context(
                closing(Displays(wiring, platform, loop.post, address))
            )
            outputs: dict[str, Displays | Signals | OddsWorker | ShoeLink] = {
                "displays": self.displays,
                "signals": parts.enter_context(closing(Signals(wiring, platform.pins))),
                "odds": OddsWorker(loop.post),
            }
            if platform.open_shoe:
                outputs["shoe"] = parts.enter_context(
                    closing(ShoeLink(platform.open_shoe, loop.post))
                )
            loop.subscribers += [one.on_update for one in (*outputs.values(), self.log)]
            loop.subscribers.append(self.health.on_update)
            loop.subscribers += subscribers
            loop.step(runner.clock())  # here, so that refused data is an error to our caller
            self.broker = config.broker and self._join(config.broker, parts)
            if not config.broker:
                note_start_off_the_broker(self.folder, self.run)
            auditor = Auditor(store.folder, self.health)
            parts.enter_context(runner.running({"game": loop, **outputs, "audit": auditor}))
            self._parts = parts.pop_all()

    def close(self) -> None:
        self.running = False
        self._parts.close()

    def _join(self, broker: Broker, parts: ExitStack) -> "BrokerLink":
        from upcard.mqtt.link import BrokerLink

        link = BrokerLink(broker, self.folder, self.run, self.loop.view, lambda: self.on_broker())
        self.loop.subscribers.append(parts.enter_context(closing(link)).updates.add)
        return link
