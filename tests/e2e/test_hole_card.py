"""Two tables that differ only in the hole card must look the same until it is turned over."""

import logging
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from support.samples import sample
from support.tables import Evening
from upcard.blackjack.round import makes_blackjack
from upcard.cards import PACK
from upcard.sim.state import StateReader


class Notebook(logging.Handler):
    def __init__(self):
        super().__init__()
        self.lines = []

    def emit(self, record):
        self.lines.append(record.getMessage())


def all_that_shows(cards, seed):
    """Every view, web message (with the frames in it) and log line, up to the reveal and at it."""
    rng, notebook, log = random.Random(seed), Notebook(), logging.getLogger("upcard")
    log.setLevel(logging.INFO)
    log.addHandler(notebook)
    evening = Evening('rules.surrender = "late"', " ".join(map(str, cards)), seats=2)
    page, seen = StateReader(evening), []
    evening.do("tap 1 stand; tap 2 stand")
    while len([card for card in evening.view.felt.dealer.cards if card]) < 2:
        seen.append((evening.view, page.read(), evening.hardware.bus.bytes_sent, [*notebook.lines]))
        how, button = rng.choice(["tap", "tap", "hold"]), rng.choice(["hit", "stand", "both"])
        evening.do(rng.choice(["wait 0.3", f"{how} {rng.randint(1, 2)} {button}"]))
    log.removeHandler(notebook)
    return seen, page.read()


@settings(max_examples=sample(6, 15))
@given(st.integers(0, 10**6), st.sampled_from(PACK[:1] + PACK[5:13]))
def test_nothing_shows_the_hole_card_early(seed, up):
    rng = random.Random(seed)
    cards = rng.sample(PACK, 40)
    cards[2] = up
    holes = rng.sample([card for card in PACK if not makes_blackjack(up, card)], 2)
    one, other = (all_that_shows([*cards[:5], hole, *cards[5:]], seed) for hole in holes)
    assert one[0] == other[0]
    assert one[0][-1][3], "the log was being read"
    assert one[1] != other[1]


def test_a_view_gives_no_way_to_the_deck():
    view = Evening(cards="9 T 8 7").do("tap 1 stand; wait 3").view
    assert [card.deck for card in (*view.seats[0].hands[0].cards, view.felt.dealer.cards[0])] == [
        None
    ] * 3
