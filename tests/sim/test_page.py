"""The simulator's page in real Chromium."""

from contextlib import contextmanager
from itertools import combinations
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from support.helpers import LAPTOP, PHONE, ROOT, simulator
from support.tables import Evening

GUARD = 400  # ms: a press that comes sooner after a question is dropped
LIT_PIXELS = """canvas => canvas.getContext("2d").getImageData(0, 0, 128, 64).data
    .filter((_, i) => i % 4 === 3).reduce((bits, alpha) => bits + (alpha ? 1 : 0), "")"""


@contextmanager
def visit(browser, *arguments, window=LAPTOP):
    with simulator(*arguments) as (_, address), browser.new_page(**window) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        shows(page, "READY")
        yield page
        assert errors == []


def shows(page, text, pod="#seat-1"):
    expect(page.locator(f"{pod} .as-text")).to_contain_text(text)


def asked(page, text):
    shows(page, text)
    shows(page, "Right: STAND")
    page.wait_for_timeout(GUARD)


def test_a_round_by_mouse(browser):
    with visit(browser, "--seats", 1, "--cards", "5S 9D 6H 8C 2C 7D") as page:
        page.get_by_label("Seat 1 stand").click()
        asked(page, "5♠ 6♥ = 11")
        page.get_by_label("Seat 1 hit").click()
        asked(page, "= 13")
        script = "tap 1 stand; wait 3; tap 1 hit"
        picture = Evening(cards="5S 9D 6H 8C 2C 7D").do(script).hardware.picture(1)
        expected = "".join(f"{byte:08b}" for byte in picture.tobytes())
        assert page.locator("#seat-1 canvas").evaluate(LIT_PIXELS) == expected
        page.get_by_label("Seat 1 hit").click()
        asked(page, "= 20")
        page.get_by_label("Seat 1 stand").click()
        shows(page, "WIN +10")
        page.get_by_text("Log and faults").click()
        expect(page.locator("#log")).to_contain_text("Seat 1: win (+10)")


def test_a_round_by_keyboard_with_a_hold(browser):
    with visit(browser, "--seats", 1, "--cards", "5S 9D 6H 8C TC") as page:
        page.keyboard.press("s")
        asked(page, "= 11")
        page.keyboard.down("a")
        shows(page, "= 21")
        page.keyboard.up("a")
        shows(page, "WIN +20")


def test_touch_and_the_both_button_on_a_phone(browser):
    with visit(browser, "--seats", 1, window=PHONE) as page:
        page.get_by_label("Seat 1 hit").tap()
        shows(page, "BET 25")
        page.get_by_label("Seat 1 both").hover()
        page.mouse.down()
        shows(page, "BACK TO THE GAME")


def test_losing_focus_or_the_connection_lets_go(browser):
    with visit(browser, "--seats", 1) as page:
        page.keyboard.down("a")
        page.evaluate("dispatchEvent(new Event('blur'))")
        shows(page, "BET 25")  # a tap acts on release
        with browser.new_page() as other:
            other.goto(page.url)
            shows(other, "BET 25")
            other.keyboard.down("a")
            other.wait_for_timeout(200)
        shows(page, "BET 50")


def test_the_page_reconnects_by_itself(browser):
    with browser.new_page() as page:
        with simulator("--seats", 1) as (_, address):
            page.goto(address)
            shows(page, "READY")
        expect(page.locator("#status")).to_contain_text("Reconnecting")
        with simulator("--seats", 2, port=urlsplit(address).port):
            shows(page, "READY", "#seat-2")


@pytest.mark.parametrize("seats", range(1, 8))
def test_every_table_fits_a_laptop_and_a_phone(browser, seats):
    with visit(browser, "--seats", seats) as page:
        for width, height in [(1366, 680), (1920, 950), (1280, 720), (390, 750)]:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))")
            boxes = page.locator(".pod").evaluate_all(
                "all => all.map(p => p.getBoundingClientRect().toJSON())"
            )
            assert len(boxes) == seats + 1
            assert all(box["left"] >= 0 and box["right"] <= width for box in boxes)
            assert width < 400 or all(box["bottom"] <= height for box in boxes)
            for a, b in combinations(boxes, 2):
                across = min(a["right"], b["right"]) - max(a["left"], b["left"])
                down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
                assert across <= 0 or down <= 0


def test_the_drawer_cuts_the_power_and_the_hand_comes_back(browser):
    with visit(browser, "--seats", 1, "--cards", "5S 9D 6H 8C") as page:
        page.keyboard.press("s")
        asked(page, "5♠ 6♥")
        page.get_by_text("Log and faults").click()
        for fault in ("Cut the power", "Display 1: Unplug"):
            page.get_by_label(fault).click()
            shows(page, "The display is dark")
            expect(page.get_by_label(fault)).to_have_attribute("aria-pressed", "true")
            page.get_by_label(fault).click()
            shows(page, "5♠ 6♥")


def test_the_page_shows_the_lamp_and_the_buzzer(browser, tmp_path):
    (tmp_path / "table.toml").write_text(
        'lamps.enabled = true\nbuzzer.sound = "some"\ntable.card_pace = 0'
    )
    with visit(
        browser, "--seats", 1, "--cards", "5 9 6 8", "--config", tmp_path / "table.toml"
    ) as page:
        expect(page.get_by_label("Lamp off")).to_be_visible()
        page.keyboard.press("s")
        expect(page.get_by_label("Lamp on")).to_be_visible()
        expect(page.locator("#buzzer")).to_have_attribute("data-beeps", "1")


def test_a_hat_with_companions_is_one_pod_with_a_split_key(browser):
    config = ROOT / "hardware/hat.toml"
    with visit(browser, "--config", config, "--cards", "8S 9 9 6 8H 9 9 T 3D") as page:
        page.keyboard.press("s")
        asked(page, "stick: Split")
        page.keyboard.press("e")
        shows(page, "8♠ 3♦ = 11")
        assert page.locator(".pod").count() == 1
