"""A name of 24 letters costs no page a digit, and a winner is shown whole."""

from support.board_pictures import QUICK, television
from support.guests import join, opened, phone_seats
from support.house import House

OVERFLOWING = "all => all.filter(one => one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight + 2).length"  # noqa: E501


def test_at_the_podium(browser):
    name = "Wolfeschlegelsteinhausen"
    toml = f'table = {{seats = 3, {QUICK}}}\nseat.1.name = "{name}"\n{phone_seats(3)}'
    with (
        House(f"{toml}[tournament]\nrounds = 1", "AS TS 9D KH 8H TC") as house,
        opened(
            browser, f"{house.address}/play", viewport={"width": 360, "height": 700}, has_touch=True
        ) as phone,
        television(browser, house) as board,
    ):
        join(phone, "Bo")
        phone.get_by_text("Only those who are ready").wait_for()
        board.get_by_text("Only those who are ready").wait_for()
        house.do("tap 1 stand; tap 2 stand; host go; tap 2 stand; wait 2")
        phone.get_by_text("1,015").wait_for()
        board.wait_for_selector(".place-1")
        chips = phone.get_by_text("1,015").bounding_box()
        assert chips["x"] + chips["width"] <= 360
        assert board.locator("#says .fit, .names .name").evaluate_all(OVERFLOWING) == 0
