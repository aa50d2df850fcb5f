"""The program on mock hardware, with a plug that can be pulled."""

import random
import threading
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from upcard.blackjack.shoe import Shoe
from upcard.cards import Card
from upcard.config.load import Config
from upcard.service.doorman import Doorman
from upcard.service.program import Program
from upcard.service.worker import Runner
from upcard.storage.store import Store
from upcard.virtual.bench import Bench
from upcard.virtual.disk import ModelDisk
from upcard.virtual.faults import POWER, Fault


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
        self.program = self._start(cards)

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
        with self._lock:
            self.program.close()

    def _start(self, cards: Sequence[Card]) -> Program:
        shoe = Shoe(self.config.settings.rules.decks, self._rng, cards)
        store = Store(self.data, self.bench.disk.connect)
        return Program(self.config, self.bench.wires, store, self._runner, shoe, self._doorman)
