"""The program on mock hardware, with a plug that can be pulled."""

import random
import threading
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from upcard.cards import Card
from upcard.config.load import Config
from upcard.service.dealers import dealer_for
from upcard.service.doorman import Doorman
from upcard.service.program import Program
from upcard.service.worker import Runner
from upcard.storage.store import Store
from upcard.table.real_dealer import RealDealer
from upcard.table.view import View
from upcard.virtual.bench import Bench
from upcard.virtual.disk import ModelDisk
from upcard.virtual.faults import POWER, Fault
from upcard.virtual.packs import TAGS, shuffled_tags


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
        doorman: Doorman | None = None,
    ) -> None:
        self.config, self.data = config, data
        self.bench = Bench(config.wiring, ModelDisk(durable))
        self._runner, self._rng, self._doorman = runner, rng, doorman
        self._lock = threading.Lock()
        self._shuffling = False
        with ExitStack() as parts:
            if self.bench.shoe:
                parts.enter_context(runner.running({"modelled shoe": self.bench.shoe}))
            self.program = self._start(cards)
            self._fill_hopper(cards)
            self._parts = parts.pop_all()

    @property
    def powered(self) -> bool:
        return POWER not in self.bench.faults

    def set_fault(self, fault: Fault, present: bool) -> None:
        with self._lock:
            was_powered = self.powered
            self.bench.set_fault(fault, present)
            if was_powered and not self.powered:
                self.program.close()  # into dead wires and a dead disk
            elif self.powered and not was_powered:
                table = self.program.game.table  # its settings are those in the file by now
                self.config = replace(self.config, settings=table.next_settings or table.settings)
                self.program = self._start(())

    def close(self) -> None:
        with self._lock, self._parts:
            self.program.close()

    def _start(self, cards: Sequence[Card]) -> Program:
        dealer = dealer_for(self.config, TAGS, self._rng, cards)
        store = Store(self.data, self.bench.disk.connect)
        wires = self.bench.wires
        return Program(self.config, wires, store, self._runner, dealer, self._doorman, self._watch)

    def _fill_hopper(self, cards: Sequence[Card]) -> None:
        """With what a real one would still hold, since the model was not saved."""
        dealer = self.program.game.table.dealer
        if self.bench.shoe and isinstance(dealer, RealDealer) and not self._shuffling:
            pending = dealer.dispenser and dealer.dispenser.pending
            gone = dealer.seen | {pending.tag if pending else ""}
            self.bench.shoe.load(shuffled_tags(dealer.decks, self._rng, cards, gone))

    def _watch(self, view: View) -> None:
        """A mock pair of hands shuffles when the table asks."""
        if view.shuffle_asked and not self._shuffling and self.bench.shoe:
            self.bench.shoe.load(shuffled_tags(view.rules.decks, self._rng))
        self._shuffling = view.shuffle_asked
