"""Deals from the modelled shoe over a bad line, with resets, and checks every card."""

import random
from collections import Counter
from contextlib import closing

from support.records import record_of
from support.tables import Evening
from upcard.blackjack.record import read_cards
from upcard.contract.commands import Keypad
from upcard.contract.prompt import TAP_HIT, TAP_STAND
from upcard.contract.records import from_plain
from upcard.sim.hardware.faults import POWER, Fault
from upcard.sim.hardware.packs import TAGS
from upcard.table.saved_round import SavedRound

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
    view, flow, left = evening.view, evening.saved["flow"], evening.hardware.shoe.left
    count, pending = flow["cards"]["count"], flow["cards"]["pending"]
    if view.shoe.shuffle_asked or count["returned"]:
        return
    if pending and left[-1:] == [pending["tag"]]:
        left = left[:-1]
    assert len(left) == 52 * count["decks"] - view.shoe.cards_left
    assert left[len(left) - len(count["out"]) :] == count["out"]
    if flow["last_round"] and count["out"]:
        played = record_of(from_plain(flow["last_round"], SavedRound).rebuilt())["cards"]
        assert read_cards(played) == [TAGS[tag] for tag in count["out"]]


def next_button(view):
    """Of a player who hits below 17, and of a dealer who answers truly."""
    seat = view.seats[0]
    hits = seat.prompt.topic == "move" and seat.hands[0].total < 17
    wanted = TAP_HIT if hits or seat.prompt.topic in ("pause", "buy_in") else TAP_STAND
    return min(wanted.buttons) if seat.prompt.offer(wanted) else None


def trial(seed, cards, upsets=0.03):
    rng, tally = random.Random(seed), Counter()
    with closing(Evening(SHOE, seed=seed)) as evening:
        shoe, counted, stalled = evening.hardware.shoe, 0, 0
        shoe.garble = bad_line(rng, 0.15)
        while tally["cards"] < cards:
            if (pause := evening.view.pause) and pause.yes:
                tally[str(pause.title)] += 1
                evening.app.loop.ask(Keypad("yes"))
            elif button := next_button(evening.view):
                evening.do(f"down 1 {button}; wait 0.03; up 1 {button}")
            evening.time.wait(rng.randrange(1, 400))
            if rng.random() < upsets:
                tally[kind := rng.choice(["shoe", "shoe", "host", "power"])] += 1
                upset(evening, kind)
            assert_felt_agrees(evening)
            new, counted = max(0, len(shoe.left) - counted), len(shoe.left)
            tally["cards"], stalled = tally["cards"] + new, 0 if new else stalled + 1
            assert stalled < 500, f"stalled at {evening.view.pause}"
    return tally
