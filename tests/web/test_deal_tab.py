"""The Deal tab in real Chromium, on the smallest phone."""

import pytest
from playwright.sync_api import expect

from support.house import House
from support.panel import paired, tab
from upcard.contract.commands import ChangeKind, DeferredCommand

pytestmark = pytest.mark.no_pixels

SMALL = {"width": 320, "height": 568}
KEYED = 'table = {seats = 1, cards = "keyed"}\n[panel]'


def key(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_keying_a_round_with_the_peek_and_an_undo(browser):
    house = House(KEYED)
    with paired(browser, house) as page:
        house.deal()
        tab(page, "Deal")
        steps = [
            ("Card for seat 1", ["♥", "A"]),
            ("Card for the dealer", ["5"]),
            ("Card for seat 1", ["Undo"]),
            ("Card for the dealer", ["10"]),
            ("Card for seat 1", ["K"]),
            ("Is it a blackjack?", ["No"]),
            ("Turn the hole card", ["9"]),
        ]
        for prompt, keys in steps:
            expect(page.locator("#prompt")).to_contain_text(prompt)
            for name in keys:
                key(page, name).tap()
        expect(page.locator("#dealt")).to_contain_text("A♥K21 · bet 10 · blackjack")


@pytest.mark.slow
def test_all_that_a_dealer_needs_fits_one_small_screen(browser):
    house = House(KEYED.replace("seats = 1", "seats = 7"))
    with paired(browser, house, SMALL) as page:
        house.deal().do("key 2; " * 7 + "key 9; " + "key 3; " * 7 + "wait 1")
        house.do(
            "".join(f"tap {n} stand; wait 0.3;" for n in range(1, 7))
            + "tap 7 hit; key 4H; wait 1; tap 7 hit"
        )
        house.app.loop.ask(DeferredCommand(ChangeKind.SHUFFLE))
        tab(page, "Deal")
        expect(page.locator("#waiting")).to_contain_text("Shuffle")
        expect(page.locator("#focus")).to_have_text("Seat 7234♥9")
        expect(page.locator("#last")).to_have_text("4♥to seat 7")
        floor = page.locator("nav").bounding_box()["y"]
        for part in page.locator("#prompt, #focus .card, #last, #pad button").all():
            box = part.bounding_box()
            assert 0 <= box["y"] <= box["y"] + box["height"] <= floor
        assert min(one.bounding_box()["height"] for one in page.locator("#pad button").all()) >= 44


def test_no_key_gives_its_place_to_an_answer_and_a_suit_does_not_stick(browser):
    house = House(KEYED)
    with paired(browser, house, SMALL) as page:
        tab(page, "Deal")
        expect(key(page, "♠")).to_be_disabled()
        house.deal().do("key 9; key T")
        key(page, "♠").tap()
        before = key(page, "♠").bounding_box()
        house.do("key 9")
        expect(key(page, "♠")).to_be_disabled()
        expect(key(page, "♠")).to_have_attribute("aria-pressed", "false")
        yes = key(page, "Yes").bounding_box()
        assert (key(page, "♠").bounding_box(), yes["y"] + yes["height"] <= before["y"]) == (
            before,
            True,
        )


def test_a_void_and_a_shuffle_say_what_happened(browser):
    house = House(KEYED)
    with paired(browser, house, SMALL) as page:
        house.deal()
        tab(page, "Deal")
        expect(page.locator("#note")).to_have_text("Burn a card first")
        key(page, "Void").tap()
        expect(page.locator("#prompt")).to_have_text("By the operator. Round void: bets returned.")
        house.do("wait 4")
        tab(page, "Table")
        key(page, "Shuffle").tap()
        expect(page.locator("#toast")).to_contain_text("asking for a shuffle")


def test_real_chips_list_each_payout_until_the_next_deal(browser):
    house = House('table.seats = 2\nchips.mode = "felt"\nseat.1.name = "Zoë"', "A T A K Q K")
    with paired(browser, house, SMALL) as page:
        house.deal().do("wait 4; tap 1 hit; tap 2 hit; wait 60")
        tab(page, "Deal")
        paid = ["Seat 1even money: pay 1:1", "Seat 2bet: takeinsurance: pay 2:1"]
        expect(page.locator("#payouts li")).to_have_text(paid)
        expect(page.locator("#dealt")).not_to_contain_text("push")
        tab(page, "History")
        expect(page.locator("#rounds")).to_contain_text("even money")
        expect(page.locator("#history")).not_to_contain_text("No rounds yet")
        house.app.loop.ask(DeferredCommand(ChangeKind.LEAVE, 1))
        tab(page, "Players")
        expect(page.locator("#away strong")).to_have_text("")
        tab(page, "Tournament")
        expect(page.get_by_text("this table uses real chips")).to_be_visible()


def test_seven_insured_seats_are_listed_without_moving_undo(browser):
    house = House(KEYED.replace("seats = 1", "seats = 7") + '\n[chips]\nmode = "felt"')
    with paired(browser, house, SMALL) as page:
        house.deal().do("key 9; " * 7 + "key A; " + "key 9; " * 7 + "wait 1")
        tab(page, "Deal")
        before = key(page, "Undo").bounding_box()
        house.do("".join(f"tap {n} hit;" for n in range(1, 8)) + "key yes; key K")
        expect(page.locator("#payouts li")).to_have_count(7)
        last = page.locator("#payouts li").last.bounding_box()
        assert key(page, "Undo").bounding_box() == before
        assert last["y"] + last["height"] <= before["y"]
