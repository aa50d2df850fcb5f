"""A shoe that runs out in mid-round, with each source of cards."""

import random
import re
from collections import Counter
from contextlib import closing

import pytest

from support.books import rounds_in
from support.printed import printed
from support.samples import sample
from support.tables import Evening, drawn, shoe_of, take_cards
from upcard.cards import PACK
from upcard.sim.hardware.packs import TAGS

pytestmark = pytest.mark.no_pixels

TO_THE_END = "rules = {decks = 1, penetration = 1}"


def test_the_virtual_shoe_says_that_it_goes_on_with_the_discards():
    evening = Evening(TO_THE_END)
    take_cards(shoe := shoe_of(evening.app.loop._table), 49)
    shoe.sweep(1)
    assert evening.do("tap 1 stand; wait 0.3").view.announcement is None
    view = evening.do("wait 0.4").view
    assert (view.shoe.cards_left, "ran out" in printed(view)["announcement"]) == (50 - 2, True)
    assert ["Discards shuffled" in drawn(evening, display) for display in (0, 1)] == [True, True]
    assert "Discards shuffled" in drawn(evening.do("fault power; mend power"), 0)


class Dealer:
    """Holds a real pack, and does only what the dealer's display says. Some keys are wrong."""

    def __init__(self, evening, rng):
        self.evening, self.rng = evening, rng
        self.shoe, self.felt, self.discards = rng.sample(PACK, 52), [], []
        self.dealt, self.told, self.hole = [], Counter(), None

    def act(self):
        view, said = self.evening.view, drawn(self.evening, 0).replace("\n", " ")
        if not view.in_play and self.felt:
            self.dealt.append(Counter(map(str, self.felt)))
            self.discards, self.felt, self.hole = self.discards + self.felt, [], None
        if not self.hole and re.search("Hole card(,| down first)|one hole card|then hole", said):
            self.discards += [self.shoe.pop()] if "First burn" in said else []
            self.hole = self.draw()
            return
        if "Shuffle all" in said or "Shuffle the discards" in said:
            self.told[str(view.pause.title)] += 1
            cards = self.discards + self.shoe * ("all" in said)
            self.shoe, self.discards = self.rng.sample(cards, len(cards)), []
            self.evening.do("key yes")
        elif "Is it a blackjack?" in said:
            blackjack = {self.hole.value, view.felt.dealer.cards[0].value} == {1, 10}
            self.evening.do("key yes" if blackjack else "key no")
        elif "Turn hole card" in said:
            self.evening.do(f"key {self.hole}")
        elif "Card for" in said or "For seat" in said:
            if "Burn a card first" in said:
                self.discards.append(self.shoe.pop())
            self.key(self.draw())
        else:
            assert view.pause is None
            assert view.in_play or view.shoe.cards_left == len(self.shoe)
            self.evening.do("wait 0.7")

    def draw(self):
        self.felt.append(self.shoe.pop())
        return self.felt[-1]

    def key(self, card):
        if self.rng.random() < 0.2 and self.shoe:
            self.evening.do(f"key {self.rng.choice(self.shoe)}; key undo")
        self.evening.do(f"key {card}")


@pytest.mark.parametrize("seed", range(sample(1, 3)))
def test_a_dealer_who_does_as_told_keeps_the_count_and_the_history_true(seed):
    toml = f'table = {{cards = "keyed", bots = 5, results_pause = 1}}\n{TO_THE_END}'
    evening = Evening(toml, seats=5)
    dealer = Dealer(evening, random.Random(seed))
    while len(dealer.dealt) < 9:
        dealer.act()
        assert evening.time.now < 3_600_000, drawn(evening, 0)
    evening.do("wait 1")
    assert [Counter(record["cards"].split()) for record in rounds_in(evening.data)] == dealer.dealt
    assert min(dealer.told["Shoe ran out"], dealer.told["Time to shuffle"]) > 0


@pytest.mark.parametrize("cards", ["keyed", "shoe"])
def test_with_no_discards_the_round_is_void(cards):
    toml = f'table.cards = "{cards}"\nshoe.reader = false\nrules = {{decks = 1, insurance = false}}'
    evening = Evening(toml, "2", seats=7).do(";".join(f"tap {n} stand" for n in range(1, 8)))
    keys = iter("2" * 14 + "A" * 99)
    while (view := evening.do("wait 0.6").view).in_play:
        assert "discards" not in evening.text(0)
        if view.pause:
            evening.do("key yes")
        else:
            evening.do(
                f"tap {view.felt.turn} hit" if view.phase == "playing" else f"key {next(keys)}"
            )
    assert (view.shoe.cards_left, str(view.announcement.message)) == (
        0,
        "The shoe ran out. Round void: bets returned.",
    )
    assert evening.do("wait 4").view.shoe.shuffle_asked


def test_the_motorised_shoe_is_loaded_with_the_discards_and_burns_one():
    evening = Evening(f'table = {{cards = "shoe", bots = 4}}\n{TO_THE_END}', seats=4)
    while "Shuffle the discards, and load them." not in evening.text(0):
        assert evening.do("wait 0.3").view.round < 6
    before = evening.saved["flow"]["cards"]["count"]["out"]
    felt, left = (
        evening.do("wait 60").saved["flow"]["cards"]["count"]["out"],
        evening.hardware.shoe.left,
    )
    assert (evening.view.shoe.shuffle_asked, len(set(felt))) == (True, len(felt))
    assert evening.view.shoe.cards_left == 52 - len(felt) - 1
    assert (len(felt) > len(before), left) == (True, [])
    assert evening.do("key yes; wait 30").view.round > 4


def test_an_empty_shoe_asks_for_no_discards_before_there_are_any():
    evening = Evening('table.cards = "shoe"').do("fault shoe empty; tap 1 stand; wait 5")
    assert "SHOE IS EMPTY\nLoad the cards." in evening.text(0)


@pytest.mark.parametrize("how", ["read", "misread", "no reader"])
def test_a_restart_of_the_simulator_leaves_dealt_cards_out_of_the_hopper(how, tmp_path):
    toml = f'table.cards = "shoe"\nshoe.reader = {str(how != "no reader").lower()}\n{TO_THE_END}'
    with closing(Evening(toml, "5S 9D 6H 8C", data=tmp_path)) as evening:
        keys = "" if how == "read" else "key 5S; wait 2; key 9D; wait 2; key 6H; wait 2"
        evening.do(f"{'fault shoe misread' * (how == 'misread')}; tap 1 stand; wait 3; {keys}")
        out = len(evening.hardware.shoe.left)
    hopper = Evening(toml, data=tmp_path).hardware.shoe.track._stack
    assert (len(hopper), out > 2) == (52 - out, True)
    assert not {"5S", "9D", "6H"} & {str(TAGS[tag]) for tag in hopper}


def nearly_out(cards_left):
    """One seat, with so many cards in the shoe."""
    evening = Evening(f'table.cards = "keyed"\n{TO_THE_END}')
    evening.do("tap 1 stand; key T; key 9; key 9; tap 1 stand; key 8; wait 4")
    evening.app.loop._table._source._count.discards = 48 - cards_left
    return evening.do("tap 1 stand")


def test_a_shoe_that_runs_out_at_the_hole_card_gets_a_burn_and_then_that_card():
    evening = nearly_out(3).do("key 5; key 6; key 7; key yes")
    assert "First burn, then hole" in drawn(evening, 0)
    assert "urn" not in drawn(evening.do("wait 1; tap 1 hit; key 2; wait 1; tap 1 hit"), 0)


def test_no_card_is_asked_for_at_0_cards():
    evening = nearly_out(1)
    assert (evening.view.shoe.cards_left, "Last card" in drawn(evening, 0)) == (1, True)
    assert "SHOE RAN OUT" in drawn(evening.do("key 5"), 0)


def test_a_card_that_was_taken_out_is_counted_so_that_the_shoe_is_reloaded_in_time():
    evening = Evening(f'table = {{cards = "shoe", bots = 4}}\n{TO_THE_END}', seats=4)
    assert "If not, discard it." in evening.do("wait 4; fault shoe taken; wait 14").text(0)
    assert evening.do("key no; wait 200").view.shoe.shuffle_asked


def test_a_shoe_that_is_empty_before_the_count_goes_on_with_the_discards():
    evening = Evening(f'table = {{cards = "shoe", bots = 4}}\n{TO_THE_END}', seats=4).do("wait 1")
    del evening.hardware.shoe.track._stack[:9]
    assert "or shuffle the discards" in evening.do("wait 200").text(0)
    assert "The shoe ran out" in printed(evening.do("key yes; wait 3").view)["announcement"]
    assert evening.do("wait 60").view.shoe.shuffle_asked
