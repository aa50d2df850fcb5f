"""The operator panel in real Chromium, at the size of a phone."""

import tomllib
from contextlib import contextmanager

from playwright.sync_api import expect

from support.helpers import PHONE, scratch, simulator
from support.house import House


@contextmanager
def paired(browser, house):
    with house, browser.new_page(**PHONE) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(house.invitation().link)
        page.get_by_role("button", name="Pair").tap()
        expect(page.locator("#felt")).to_contain_text("Seat 1")
        yield page
        assert errors == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 390


def tab(page, name):
    page.get_by_role("link", name=name, exact=True).tap()


def test_pairing_by_a_typed_code_and_revoking(browser):
    with House() as house, browser.new_page(**PHONE) as page:
        page.goto(house.address)
        code = house.invitation().code
        for typed, then in [("12345", "That code is wrong"), (f"{code[:3]} {code[3:]}", "Health")]:
            page.get_by_label("Code").fill(typed)
            page.get_by_role("button", name="Pair").tap()
            expect(page.get_by_text(then)).to_be_visible()
        tab(page, "Phones")
        page.get_by_role("button", name="Revoke").tap()
        expect(page.get_by_text("Pair with the table")).to_be_visible()


def test_naming_a_seat_and_giving_chips(browser):
    house = House(cards="A A 9 K K 9")
    with paired(browser, house) as page:
        tab(page, "Players")
        for name, says in [("x" * 200, "at most 24"), ("<b>Zoë</b>", "Done")]:
            page.get_by_label("Seat 1 name").fill(name)
            page.get_by_label("Seat 1 name").press("Enter")
            expect(page.locator("#toast")).to_contain_text(says)
        page.get_by_label("Seat 1 chips").fill("250")
        page.locator("#seat-1").get_by_text("Give").tap()
        expect(page.locator("#seat-1")).to_contain_text("1,250 chips")
        house.deal()
        tab(page, "History")
        expect(page.locator("#leaderboard")).to_contain_text("<b>Zoë</b> 1 round+15")
        expect(page.locator("#chart polyline")).to_have_count(2)
        expect(page.locator("b")).to_have_count(0)


def test_a_rule_change(browser):
    house = House()
    with paired(browser, house) as page:
        tab(page, "Game")
        page.get_by_label("Preset").select_option("single-deck")
        page.get_by_label("Dealer hits soft 17").uncheck()
        for bets, says in [("5, 1,000", '"1,000" is not allowed'), ("5,20 1000", "Saved")]:
            page.get_by_label("Bets").fill(bets)
            page.get_by_text("Save for the next round").tap()
            expect(page.locator("#toast")).to_contain_text(says)
        written = tomllib.loads(house.file.path.read_text())
        assert written["rules"] == {"preset": "single-deck", "dealer_hits_soft_17": False}
        assert (written["chips"], house.app.loop.view.cards_left) == (
            {"bets": [5, 20, 1000]},
            51,
        )


def test_a_pause_and_a_void(browser):
    house = House(cards="2 3 9 4 5 Q")
    with paired(browser, house) as page:
        house.deal()
        expect(page.locator("#felt")).to_contain_text("990")
        for button, says in [
            ("Pause", "Paused"),
            ("Void round", "Paused"),
            ("Resume", "bets returned"),
        ]:
            page.get_by_role("button", name=button).tap()
            expect(page.locator("#banner")).to_contain_text(says)
        expect(page.locator("#felt")).not_to_contain_text("990")


def test_the_simulators_panel_needs_no_pairing_and_keeps_its_changes(browser):
    data = scratch()
    for expected in (False, True):
        with simulator(data=data) as (_, address), browser.new_page(**PHONE) as page:
            page.goto(f"{address}panel#game")
            expect(page.get_by_label("Resplit aces")).to_be_checked(checked=expected)
            page.get_by_label("Resplit aces").check()
            page.get_by_text("Save for the next round").tap()
            expect(page.locator("#toast")).to_contain_text("Saved")


def test_keying_a_round_with_the_peek_and_an_undo(browser):
    house = House('table = {seats = 1, cards = "keyed"}\n[panel]')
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
            for key in keys:
                page.get_by_role("button", name=key, exact=True).tap()
        expect(page.locator("#dealt")).to_contain_text("A♥K21 · bet 10 · blackjack")


def test_the_edge_follows_the_rules_and_the_coach_is_switched(browser):
    house = House()
    with paired(browser, house) as page:
        tab(page, "Game")
        expect(page.locator("#edge")).to_contain_text("0.40%")
        page.get_by_label("Blackjack pays").select_option("6:5")
        expect(page.locator("#edge")).to_contain_text("1.76%")
        tab(page, "Players")
        with page.expect_response("**/action"):
            page.get_by_label("Seat 2 coach").select_option("hint")
        assert [seat.coaching for seat in house.app.loop.view.seats] == ["off", "hint"]


def test_the_panel_follows_the_table_without_asking(browser):
    house = House(cards="2 3 9 4 5 Q")
    with paired(browser, house) as page:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        house.deal()
        expect(page.locator("#felt")).to_contain_text("990")
        house.do("fault display 2; wait 3")
        expect(page.locator("#health")).to_contain_text("2 of 3 working")
        assert [url for url in asked if "/api/" in url] == []
