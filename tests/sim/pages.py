"""Ways to open the simulator's page, and to touch it."""

from contextlib import contextmanager

from playwright.sync_api import expect

from support.helpers import LAPTOP, served

GUARD = 400  # ms: a press that comes sooner after a question is dropped


def phone(width, height, dots=3):
    viewport = {"width": width, "height": height}
    return {"viewport": viewport, "device_scale_factor": dots, "has_touch": True}


@contextmanager
def opened(browser, address, window=LAPTOP):
    with browser.new_page(**window) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        page.wait_for_selector(".pod")
        yield page
        assert errors == []


@contextmanager
def visit(browser, *arguments, window=LAPTOP):
    with served(*arguments) as address, opened(browser, address, window) as page:
        shows(page, "READY")
        yield page


def shows(page, text, pod="#seat-1"):
    expect(page.locator(f"{pod} .as-text")).to_contain_text(text)


def asked(page, text, pod="#seat-1"):
    shows(page, text, pod)
    shows(page, "Right: STAND", pod)
    page.wait_for_timeout(GUARD)


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))")


def boxes(page, selector):
    """Of the elements that are shown."""
    return page.locator(f"{selector} >> visible=true").evaluate_all(
        "all => all.map(one => one.getBoundingClientRect().toJSON())"
    )


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
    return across > 0 and down > 0


def in_sight(page, selector):
    """Whole, inside the window, and under neither the header nor the dealer."""
    [box], window = boxes(page, selector), page.viewport_size
    covers = boxes(page, "header" if selector == "#dealer" else "header, #dealer")
    return (
        0 <= box["left"] <= box["right"] <= window["width"]
        and 0 <= box["top"] <= box["bottom"] <= window["height"]
        and not any(overlap(box, cover) for cover in covers)
    )


class Fingers:
    """Real touches, which Chromium turns into taps and scrolls as it would on a phone."""

    def __init__(self, page):
        self._page, self._session, self._points = page, page.context.new_cdp_session(page), []

    def down(self, *labels):
        for label in labels:
            box = self._page.get_by_label(label).bounding_box()
            self._points.append((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
            self._send("touchStart")
        return self

    def move(self, across, down, steps=5):
        for _ in range(steps):
            self._points = [(x + across / steps, y + down / steps) for x, y in self._points]
            self._send("touchMove")
        return self

    def up(self, how="touchEnd"):
        self._points = []
        self._send(how)

    def _send(self, kind):
        points = [{"id": i, "x": x, "y": y} for i, (x, y) in enumerate(self._points)]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
