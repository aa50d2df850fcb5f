"""What counts as a press on the simulator's page, and what cancels one."""

import pytest
from playwright.sync_api import expect

from sim.pages import Fingers, asked, opened, phone, shows, visit
from support.helpers import served

SHORT_PHONE = phone(375, 553, dots=2)  # seven seats scroll
SETTLED = 60  # ms: by then the table has taken a button as down


@pytest.fixture(scope="module")
def table(browser):
    """Nobody is ever ready, so a tap on HIT shows as a new bet. No test leaves one at seat 1."""
    with served("--seats", 7) as address, opened(browser, address, SHORT_PHONE) as page:
        yield page


def text_of(page, seat):
    return page.locator(f"#seat-{seat} .as-text").text_content()


def changes_the_bet(page, seat, act):
    before = text_of(page, seat)
    act()
    expect(page.locator(f"#seat-{seat} .as-text")).not_to_have_text(before)


def seat_1_did_nothing(page):
    """A later tap at another seat shows that the table has caught up."""
    expect(page.locator(".down")).to_have_count(0)
    changes_the_bet(page, 7, lambda: page.keyboard.press("b"))
    return "BET 10" in text_of(page, 1) and "BET 100" not in text_of(page, 1)


def lose_focus(page):
    page.evaluate("document.body.appendChild(document.createElement('iframe')).focus()")
    page.evaluate("document.querySelector('iframe').remove(); focus()")


def hide_tab(page):
    """A headless tab is never hidden, so this is only the event."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def press_command(page):
    page.keyboard.press("Meta")


@pytest.mark.parametrize("interrupt", [lose_focus, hide_tab, press_command])
def test_an_interrupted_key_does_nothing(table, interrupt):
    table.keyboard.down("a")
    table.wait_for_timeout(SETTLED)
    interrupt(table)
    table.keyboard.up("a")
    assert seat_1_did_nothing(table)


def test_tabbing_away_from_a_button_held_by_space_does_nothing(table):
    table.get_by_label("Seat 1 hit").focus()
    table.keyboard.down("Space")
    table.keyboard.press("Tab")
    table.keyboard.up("Space")
    assert seat_1_did_nothing(table)


def test_a_mouse_that_slides_off_does_nothing(table):
    table.get_by_label("Seat 1 hit").hover()
    table.mouse.down()
    table.locator("#seat-1 canvas").hover(force=True)
    table.mouse.up()
    assert seat_1_did_nothing(table)


def test_a_swipe_that_scrolls_nothing_does_nothing(table):
    Fingers(table).down("Seat 1 hit").move(60, 0).up()
    assert seat_1_did_nothing(table)


def test_a_touch_that_the_system_takes_does_nothing(table):
    Fingers(table).down("Seat 1 hit").up("touchCancel")
    assert seat_1_did_nothing(table)


def test_a_page_that_closes_in_mid_press_does_nothing_and_lets_go(browser, table):
    with opened(browser, table.url) as other:
        other.keyboard.down("a")
        other.keyboard.down("d")
        other.wait_for_timeout(SETTLED)
    assert seat_1_did_nothing(table)
    changes_the_bet(table, 2, lambda: table.keyboard.press("d"))


def test_a_finger_that_trembles_still_taps(table):
    changes_the_bet(table, 2, lambda: Fingers(table).down("Seat 2 hit").move(3, -6).up())


def test_a_touch_that_stops_a_scroll_does_nothing(table):
    coast = "setInterval(() => room.dispatchEvent(new Event('scroll')), 5)"
    timer = table.evaluate(coast)
    table.wait_for_timeout(SETTLED)
    Fingers(table).down("Seat 1 hit").up()
    table.evaluate("clearInterval", timer)
    assert seat_1_did_nothing(table)
    table.wait_for_timeout(200)  # so that the next test's touch counts


def test_two_fingers_hold_both(table):
    fingers = Fingers(table).down("Seat 3 hit", "Seat 3 stand").move(0, -18)
    shows(table, "LANGUAGE: ENGLISH", "#seat-3")
    fingers.up()


def strike(page, key, code):
    session = page.context.new_cdp_session(page)
    for kind in ("keyDown", "keyUp"):
        session.send("Input.dispatchKeyEvent", {"type": kind, "key": key, "code": code})


@pytest.mark.parametrize(
    ("key", "code", "seat"),
    [
        pytest.param("в", "KeyD", 2, id="Ukrainian"),
        pytest.param("Я", "KeyZ", 5, id="Ukrainian with Caps Lock"),
        pytest.param("\N{THAI CHARACTER MAI EK}", "KeyJ", 4, id="Thai"),
        pytest.param("z", "KeyW", 5, id="AZERTY"),
        pytest.param("d", "KeyH", 2, id="Dvorak"),
    ],
)
def test_a_key_goes_by_its_latin_letter_or_else_by_its_place(table, key, code, seat):
    changes_the_bet(table, seat, lambda: strike(table, key, code))


@pytest.mark.parametrize("key", ["q", "ą", ";"])
def test_another_latin_key_in_the_place_of_a_does_nothing(table, key):
    strike(table, key, "KeyA")
    assert seat_1_did_nothing(table)


def test_a_swipe_from_hit_scrolls_and_a_twenty_stands(browser, tmp_path):
    (tmp_path / "table.toml").write_text("table.card_pace = 0")
    cards = "TS 9 9 9D TH 9 9 8C 5D"
    arguments = "--seats", 3, "--cards", cards, "--config", tmp_path / "table.toml"
    with visit(browser, *arguments, window=phone(320, 400)) as page:
        page.keyboard.type("sfh")
        asked(page, "= 20")
        Fingers(page).down("Seat 1 hit").move(0, -100).up()
        page.wait_for_function("room.scrollTop > 50")
        page.keyboard.down("a")
        lose_focus(page)
        page.keyboard.up("a")
        page.wait_for_timeout(SETTLED)
        page.keyboard.press("s")
        shows(page, "Right: STAND", "#seat-2")
        shows(page, "10♠ 10♥ = 20")
