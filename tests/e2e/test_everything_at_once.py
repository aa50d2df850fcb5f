"""Random walks through every feature together: the faults that live where two of them meet."""

import contextlib
import os
import random
from dataclasses import replace

import pytest

from support.books import assert_books_balance
from support.helpers import scratch
from support.tables import Evening
from upcard.blackjack.rules import Rules
from upcard.contract.commands import (
    ChangeKind,
    ChangeSettings,
    DeferredCommand,
    Keypad,
    SetCoaching,
    SetPaused,
    VoidRound,
)
from upcard.contract.settings import Coaching
from upcard.errors import UpcardError
from upcard.sim.hardware.faults import SHOE_FAULTS

KINDS = ("virtual", "keyed", "shoe")


def a_table(rng, kind, data):
    toml = f"""table = {{cards = "{kind}", bots = {rng.choice([0, 0, 1])}, turn_timeout = 9}}
    chips = {{mode = "{rng.choice(["virtual", "virtual", "felt"])}", start = 60}}
    rules = {{decks = 1, hole_card = "{rng.choice(["peek", "none"])}"}}
    shoe.reader = {rng.choice(["true", "false"])}"""
    return Evening(toml, seats=rng.choice([2, 3]), seed=rng.random(), data=data)


def the_obvious(rng, view):
    if view.awaits_key:
        return f"key {rng.choice('AATT8856')}"
    asked = [
        seat.seat
        for seat in view.seats
        if any(not offer.gesture.held for offer in seat.prompt.offers)
    ]
    taps = (f"tap {seat} {rng.choice(['hit', 'stand', 'stand'])}" for seat in asked)
    return f"wait 0.8; {'; '.join(taps)}"


def a_command(rng, evening, seat):
    settings = evening.view.settings
    new = replace(
        settings, bots=rng.randrange(2), rules=Rules(rng.choice([1, 2])), bets=(500, 5000)
    )
    order = DeferredCommand(
        rng.choice(list(ChangeKind)), seat, rng.choice(["", "Ann", "Bo"]), rng.choice([-4000, 500])
    )
    return rng.choice(
        [
            *[order, Keypad("undo")] * 3,
            VoidRound(evening.view.round),
            SetPaused(True),
            SetCoaching(seat, rng.choice(list(Coaching))),
            ChangeSettings(new),
        ]
    )


@pytest.mark.parametrize("seed", range(int(os.environ.get("UPCARD_WALKS", 6))))
def test_nothing_crashes_and_the_books_balance(seed):
    rng, data, kind = random.Random(seed), scratch(), KINDS[seed % 3]
    evening = a_table(rng, kind, data)
    for _ in range(150):
        chance, seat = rng.random(), rng.randint(1, len(evening.view.seats))
        if chance < 0.6:
            evening.do(the_obvious(rng, evening.view))
        elif chance < 0.7:
            evening.do(f"hold {seat} {rng.choice(['hit', 'stand', 'both'])}")
        elif chance < 0.88:
            with contextlib.suppress(UpcardError):
                evening.ask(a_command(rng, evening, seat))
        elif chance < 0.98:
            faults = [f"shoe {fault}" for fault in SHOE_FAULTS if evening.hardware.shoe]
            fault = rng.choice(["disk", "power", *faults])
            evening.do(f"fault {fault}; {the_obvious(rng, evening.view)}; mend {fault}; wait 2")
        else:
            evening.close()
            if rng.random() < 0.3:
                (data / "upcard.db").write_bytes(b"rubbish" * 999)
            evening = a_table(rng, rng.choice([kind, kind, *KINDS]), data)
        assert all((seat.chips or 0) >= 0 for seat in evening.view.seats)
    assert evening.view.round > 0
    assert_books_balance(data)
