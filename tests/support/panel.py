"""The panel on a phone in real Chromium."""

from contextlib import contextmanager

from playwright.sync_api import expect

from support.helpers import PHONE


@contextmanager
def paired(browser, house, size=PHONE["viewport"]):
    with house, browser.new_page(**PHONE | {"viewport": size}) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(house.hosts_link)
        page.get_by_role("button", name="Pair").tap()
        expect(page.locator("#felt")).to_contain_text("Seat 1")
        yield page
        assert errors == []
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]


def questions(page):
    """A list that gains the text of each dialog, as it is accepted."""
    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    return asked


def unfold(page):
    for summary in page.locator("#fields summary").all():
        summary.tap()


def tab(page, name):
    page.get_by_role("link", name=name, exact=True).tap()
