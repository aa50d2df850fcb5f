"""Real chips: whoever does what the words say pays each seat right."""

import random
import re
from contextlib import closing
from fractions import Fraction

import pytest

from support.books import rounds_in, rows
from support.printed import printed
from support.samples import sample
from support.tables import Evening, drawn
from upcard.contract.changes import (
    MovePlayer,
    SendAway,
)
from upcard.web.panel.dealing import dealing

pytestmark = pytest.mark.no_pixels

FELT = 'chips = {mode = "felt", start = 10}'


@pytest.mark.parametrize(
    ("cards", "moves", "says"),
    [
        ("A T K 9", "", "WIN 3:2"),
        ("5 T 6 9 T", "hold 1 hit", "WIN 1:1"),
        ("T T T 9", "tap 1 stand", "WIN 1:1"),
        ("5 T 6 9 2", "hold 1 hit", "LOSE\n"),
        ("T T 6 9", "hold 1 both", "LOSE half"),
    ],
)
def test_real_chips_read_as_odds_on_the_stack_and_keep_no_balance(cards, moves, says):
    evening = Evening(f'{FELT}\nrules.surrender = "late"', cards)
    assert "I'M IN" in evening.text(1)
    assert says in evening.do(f"tap 1 stand; wait 3; {moves}; wait 1.5").text(1)
    assert (
        printed(evening.view)["seats"][0]["chips"],
        rows(evening.data, "SELECT * FROM ledger"),
    ) == (None, [])


def test_balances_wait_while_the_table_plays_with_real_chips(tmp_path):
    for toml in ("", FELT):
        with closing(Evening(toml, "A T K 9", data=tmp_path)) as evening:
            evening.do("tap 1 stand; wait 9")
    assert [seat.chips for seat in Evening(seats=2, data=tmp_path).view.seats] == [101500, 100000]


@pytest.mark.parametrize(
    ("cards", "pays", "seat", "dealer"),
    [
        ("K A Q 7", "3:2", ["WIN 1:1", "Insurance is lost"], "pay 1:1, take ins."),
        ("K A Q K", "3:2", ["LOSE", "Insurance pays 2:1"], "take, pay ins. 2:1"),
        ("K A A 7", "6:5", ["WIN 6:5", "Insurance is lost"], "pay 6:5, take ins."),
        ("K A A 7", "3:2", ["EVEN MONEY 1:1"], "pay 1:1"),
        ("K A A K", "3:2", ["EVEN MONEY 1:1"], "pay 1:1"),
    ],
)
def test_an_insured_seat_hears_of_each_stack_once(cards, pays, seat, dealer):
    evening = Evening(f'{FELT}\nrules.blackjack_pays = "{pays}"', cards)
    evening.do("tap 1 stand; wait 3; tap 1 hit; wait 0.6")
    evening.do("tap 1 stand; wait 1.5" if evening.view.felt.turn else "wait 1.5")
    for _ in ("results", "betting"):
        said = [row.removeprefix("Last: ") for row in drawn(evening, 1).split("\n")]
        assert [row for row in said if re.match("WIN|LOSE|EVEN|Insurance", row)] == seat
        assert f"1: {dealer}\n" in drawn(evening, 0) + "\n"
        evening.do("wait 60")


def test_the_payouts_stay_up_while_the_table_asks_for_a_shuffle():
    evening = Evening(f'{FELT}\ntable.cards = "keyed"\nrules.penetration = 0')
    evening.do("tap 1 stand; key T; key 9; key T; tap 1 stand; key 9; wait 9")
    assert drawn(evening, 0).split("\n")[1:] == ["Seat 1: pay 1:1", "Time to shuffle"]


def share(words):
    """What a dealer hands over for each chip of a stack."""
    words = words.lower().removesuffix(" each")
    if odds := re.search(r"(\d+):(\d+)", words):
        return Fraction(int(odds[1]), int(odds[2]))
    if re.search("take|lose|lost", words):
        return Fraction(-1, 2 if "half" in words else 1)
    return {"push": 0, "pay": 1, "win": 1}[words.split()[-1]]


def stacks_of(entry, pays):
    """As they lie on the felt. Nobody lays insurance for even money."""
    hands = entry["hands"]
    natural = len(hands) == 1 and hands[0]["total"] == 21 and len(hands[0]["cards"].split()) == 2
    laid = entry["insurance"] and not (natural and pays == "3:2")
    return [Fraction(hand["bet"]) for hand in hands] + [Fraction(1, 2)] * bool(laid)


def by_the_seats_display(evening, seat):
    said = drawn(evening, seat).replace("Last: ", "").split("\n")
    results = [row for row in said if re.search("(?i)win|lose|push|even money|insurance", row)]
    return [words for row in results for words in row.split(" | ")[-1].split(", ")]


def by_the_dealers_display(evening, seat, hands):
    row = re.search(rf"^(?:Seat )?{seat}: (.*)", drawn(evening, 0), re.MULTILINE)[1]
    if row == "see its display":
        return by_the_seats_display(evening, seat)
    first, *rest = row.split(", ")
    return [first] * (hands if first.endswith("each") else 1) + rest


def play_a_round(evening, rng):
    evening.do(";".join(f"tap {seat.seat} stand" for seat in evening.view.seats))
    while evening.view.phase != "results":
        asked = [seat for seat in evening.view.seats if seat.prompt.in_round]
        for seat in asked:
            offers = [offer.gesture for offer in seat.prompt.offers]
            offers = [one for one in offers if one.buttons <= {"hit", "stand"}]
            splits = [one for one in offers if one.held and one.buttons == {"stand"}]
            buttons, held = rng.choice(splits * 6 + offers)
            which = "both" if len(buttons) == 2 else min(buttons)
            evening.do(f"wait 0.3; {'hold' if held else 'tap'} {seat.seat} {which}")
        evening.do("wait 0.1")


@pytest.mark.parametrize("seed", range(sample(12, 40)))
def test_following_the_words_pays_the_records_net(seed):
    rng = random.Random(seed)
    pays, seats = rng.choice(["3:2", "3:2", "6:5", "1:1", "2:1"]), rng.choice([2, 5, 7])
    toml = f"""{FELT}
    table.card_pace = 0
    [rules]
    decks = 8
    blackjack_pays = "{pays}"
    surrender = "{rng.choice(["none", "late"])}"
    hole_card = "{rng.choice(["peek", "none"])}"
    charlie = {rng.choice([0, 5])}"""
    cards = rng.choices("AAA88TK5", k=45)
    cards[seats] = rng.choice("AAT6")
    evening = Evening(toml, " ".join(cards), seats, seed)
    play_a_round(evening, rng)
    record = next(rounds_in(evening.data))
    for _ in ("results", "betting"):
        for entry, listed in zip(record["seats"], dealing(evening.view).payouts, strict=True):
            seat, stacks = entry["seat"], stacks_of(entry, pays)
            for orders in (
                [one.order for one in listed.stacks],
                by_the_dealers_display(evening, seat, len(entry["hands"])),
                by_the_seats_display(evening, seat),
            ):
                paid = sum(
                    chips * share(words) for chips, words in zip(stacks, orders, strict=True)
                )
                assert paid == Fraction(str(entry["net"])), (entry, orders)
        evening.do("wait 4")


@pytest.mark.parametrize("change", [SendAway(player=1), MovePlayer(player=1, seat=2)])
def test_payouts_stay_with_the_felt_when_players_move(change):
    evening = Evening(FELT, "T T 9 T 5 8", seats=2).do("tap 1 stand; tap 2 stand; wait 4")
    evening.ask(change).do("tap 1 stand; wait 1; tap 2 stand; wait 9")
    assert "Seat 1: pay 1:1\nSeat 2: take" in drawn(evening, 0)
    assert [one.seat for one in dealing(evening.view).payouts] == [1, 2]
    assert dealing(evening.do("tap 1 stand").view).note == "Next deal in 10"
