"""Fills a data folder with a long evening, which the real table plays and the real store saves.

Only the displays are left out, and the saves between one round's end and the next.
"""

from contextlib import closing
from itertools import cycle
from pathlib import Path

from upcard.config.load import parse_config
from upcard.contract.commands import Edge
from upcard.contract.events import Fact, RoundSettled
from upcard.contract.prompt import Button
from upcard.contract.timing import Millis
from upcard.runtime.persistence import Persistence
from upcard.sim.hardware.disk import ModelDisk
from upcard.storage.store import Store
from upcard.table.table import Table

SEATS = 7
CONFIG = f"""
table = {{seats = {SEATS}, card_pace = 0, results_pause = 0}}
chips.start = 100_000_000
rules.insurance = false
"""
_DOWN_FOR: Millis = 100
_UP_FOR: Millis = 400  # past the guard against double taps
_BACK_UP_EVERY = 100  # rounds


def play_evening(data: Path, rounds: int) -> None:
    """The seats tap STAND in turn, which means READY between rounds."""
    config = parse_config(CONFIG)
    table = Table(config.settings, config.card_supply({}), config.admission, 0)
    with closing(Store(data, ModelDisk(durable=False).connect)) as store:
        persistence = Persistence(store)
        saved, recovery = persistence.load()
        table.restore(saved, recovery, 0)
        seats = cycle(range(1, SEATS + 1))
        now = 0
        played = 0
        while played < rounds:
            now = _tap_stand(table, next(seats), now)
            events = table.take_events()
            if not any(isinstance(event, Fact) for event in events):
                continue
            persistence.save(table.snapshot(), events)
            played += sum(isinstance(event, RoundSettled) for event in events)
            if played % _BACK_UP_EVERY == 0:
                persistence.back_up()
        persistence.back_up()


def _tap_stand(table: Table, seat: int, now: Millis) -> Millis:
    """Returns the time after it."""
    for down, span in (True, _DOWN_FOR), (False, _UP_FOR):
        table.handle(Edge(seat, Button.STAND, down, now), now)
        end = now + span
        while table.deadline() <= end:
            now = max(now, table.deadline())
            table.step(now)
            table.shown(now)
        now = end
    return now
