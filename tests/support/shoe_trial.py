"""Deals from the modelled shoe over a bad line, with resets, and checks every card."""

import random
from collections import Counter
from contextlib import closing

from support.helpers import Evening
from upcard.blackjack.record import read_cards, write_record
from upcard.blackjack.requests import Move
from upcard.sim.hardware.faults import POWER, Fault
from upcard.sim.hardware.packs import TAGS
from upcard.table.dealing.pauses import SHUFFLE

SHOE = 'table = {cards = "shoe", results_pause = 0}\ndealer.display = false\nrules.decks = 2'


def bad_line(rng, share):
    sent = []

    def garble(line):
        sent[:] = [*sent[-7:], line]
        if rng.random() > share:
            return [line]
        at = rng.randrange(len(line))
        corrupt = line[:at] + bytes([line[at] ^ 1 << rng.randrange(8)]) + line[at + 1 :]
        return rng.choice([[], [line, line], [corrupt], [line[:at]], [line, rng.choice(sent)]])

    return garble


def upset(evening, kind):
    """Resets the shoe, the host with it, or the host alone."""
    if kind == "shoe":
        evening.set_fault(Fault("shoe", "reset"), True)
    elif kind == "host":
        evening.app.close()
        evening.app = evening._start(())
    else:
        evening.set_fault(POWER, True)
        evening.set_fault(POWER, False)


def assert_felt_agrees(evening):
    """Every card that has left is counted, but for the one that the host is still settling."""
    table, left = evening.app.loop.table, evening.hardware.shoe.left
    dealer, pending = table.dealer, table.dealer.dispenser.pending
    if table.shown_pause is SHUFFLE:
        return
    if pending and left[-1:] == [pending.tag]:
        left = left[:-1]
    assert len(left) == 52 * dealer.decks - dealer.cards_left
    assert left[len(left) - len(dealer.felt) :] == dealer.felt
    if table.last_round and dealer.felt:
        assert read_cards(write_record(table.last_round)["cards"]) == [TAGS[t] for t in dealer.felt]


def keep_playing(table, tally):
    """A player who hits below 17, and a dealer who answers truly."""
    if (pause := table.shown_pause) and pause.yes:
        tally[pause.title] += 1
        table.reply(True)
    elif table.betting_open:
        table.seats[1].ready_at = table.now
        table.seats[1].chips = 100_000
    elif table.play and table.play.asked and not pause:
        moves = getattr(table.round.request, "moves", None)
        hit = table.round.boxes[1].hands[0].total < 17
        table.play.decide(
            1, Move.DECLINE if not moves else Move.HIT if hit else Move.STAND, table.now
        )


def trial(seed, cards, upsets=0.03):
    rng, tally = random.Random(seed), Counter()
    with closing(Evening(SHOE, seed=seed)) as evening:
        shoe, counted, stalled = evening.hardware.shoe, 0, 0
        shoe.garble = bad_line(rng, 0.15)
        while tally["cards"] < cards:
            evening.app.loop.ask(lambda table: keep_playing(table, tally))
            evening.time.wait(rng.randrange(1, 400))
            if rng.random() < upsets:
                tally[kind := rng.choice(["shoe", "shoe", "host", "power"])] += 1
                upset(evening, kind)
            assert_felt_agrees(evening)
            new, counted = max(0, len(shoe.left) - counted), len(shoe.left)
            tally["cards"], stalled = tally["cards"] + new, 0 if new else stalled + 1
            assert stalled < 500, f"stalled at {evening.view.pause}"
    return tally
