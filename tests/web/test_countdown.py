"""The countdown's ring, on a phone and on the big screen."""

import pytest
from playwright.sync_api import expect

from support.board_pictures import television
from support.guests import join, opened, phone_seats
from support.house import House

pytestmark = pytest.mark.no_pixels

# The least gap between the figures and the inside of the ring, in ems.
GAP = """(ring) => {
  const range = document.createRange();
  range.selectNodeContents(ring);
  const spare = ring.clientWidth - range.getBoundingClientRect().width;
  return spare / 2 / parseFloat(getComputedStyle(ring).fontSize);
}"""


def test_three_digits_keep_clear_of_the_ring(browser):
    with (
        House(phone_seats(3) + "table.seats = 3") as house,
        opened(browser, f"{house.address}/play") as phone,
        television(browser, house) as board,
    ):
        join(phone, "Cy")
        house.pair().api("action", {"action": "tournament"})
        house.do("wait 1; tap 1 stand; tap 2 stand; wait 2")
        for page in phone, board:
            expect(page.locator("#seconds")).to_have_text("118")
            assert page.locator("#seconds").evaluate(GAP) > 0.2
