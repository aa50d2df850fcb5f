"""The program on mock hardware, with a plug that can be pulled."""

import random
import threading
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from upcard.cards import Card
from upcard.config.load import Config
from upcard.contract.view import View
from upcard.runtime.app import App
from upcard.runtime.dealers import dealer_for
from upcard.runtime.pairing import PairingCodes
from upcard.runtime.threads import Runner
from upcard.sim.hardware.disk import ModelDisk
from upcard.sim.hardware.faults import POWER, Fault
from upcard.sim.hardware.packs import TAGS, shuffled_tags
from upcard.sim.hardware.platform import MockPlatform
from upcard.storage.store import Store
from upcard.table.dealing.physical import RealDealer


class Rig:
    def __init__(
        self,
        config: Config,
        runner: Runner,
        data: Path,
        *,
        rng: random.Random | None = None,
        cards: Sequence[Card] = (),
        durable: bool = True,
        codes: PairingCodes | None = None,
    ) -> None:
        self.config, self.data = config, data
        self.hardware = MockPlatform(config.wiring, ModelDisk(durable))
        self._runner, self._rng, self._codes = runner, rng, codes
        self._lock = threading.Lock()
        self._shuffling = False
        with ExitStack() as parts:
            if self.hardware.shoe:
                parts.enter_context(runner.running({"modelled shoe": self.hardware.shoe}))
            self.app = self._start(cards)
            self._fill_hopper(cards)
            self._parts = parts.pop_all()

    @property
    def powered(self) -> bool:
        return POWER not in self.hardware.faults

    def set_fault(self, fault: Fault, present: bool) -> None:
        with self._lock:
            was_powered = self.powered
            self.hardware.set_fault(fault, present)
            if was_powered and not self.powered:
                self.app.close()  # into dead wires and a dead disk
            elif self.powered and not was_powered:
                table = self.app.loop.table  # its settings are those in the file by now
                self.config = replace(self.config, settings=table.next_settings or table.settings)
                self.app = self._start(())

    def close(self) -> None:
        with self._lock, self._parts:
            self.app.close()

    def _start(self, cards: Sequence[Card]) -> App:
        dealer = dealer_for(self.config, TAGS, self._rng, cards)
        store = Store(self.data, self.hardware.disk.connect)
        platform = self.hardware
        return App(self.config, platform, store, self._runner, dealer, self._codes, self._watch)

    def _fill_hopper(self, cards: Sequence[Card]) -> None:
        """With what a real one would still hold, since the model was not saved."""
        dealer = self.app.loop.table.dealer
        if self.hardware.shoe and isinstance(dealer, RealDealer) and not self._shuffling:
            pending = dealer.dispenser and dealer.dispenser.pending
            gone = dealer.seen | {pending.tag if pending else ""}
            self.hardware.shoe.load(shuffled_tags(dealer.decks, self._rng, cards, gone))

    def _watch(self, view: View) -> None:
        """A mock pair of hands shuffles when the table asks."""
        if view.shuffle_asked and not self._shuffling and self.hardware.shoe:
            self.hardware.shoe.load(shuffled_tags(view.rules.decks, self._rng))
        self._shuffling = view.shuffle_asked
