"""Seats with no display or no buttons of their own."""

import pytest

from support.tables import Evening

ONE_DISPLAY = "displays.multiplexer = false\nseat.2.display = false"
DEAL = "tap 1 stand; tap 2 stand; wait 4"


def test_one_display_and_four_buttons_is_a_game_for_two():
    evening = Evening(ONE_DISPLAY, "TS 9D 8C TH 7D TC 9H", seats=2)
    assert list(evening.hardware.displays) == [1]
    assert "Seat 2 · bet 25 · 1,000" in evening.do("tap 2 hit").text(1)
    first = evening.do(DEAL).text(1)
    assert ("Seat 1" in first, "10♠ 10♥" in first, "Seat 2" in first) == (True, True, False)
    second = evening.do("tap 1 stand; wait 1").text(1)
    assert ("Seat 2" in second, "9♦ 7♦" in second, "Seat 1" in second) == (True, True, False)
    results = evening.do("tap 2 stand; wait 2").text(1)
    assert "Seat 1 · has 20 · +10\nSeat 2 · has 16 · -25" in results


def test_a_bust_is_seen_before_the_display_goes_to_the_next_seat():
    evening = Evening(ONE_DISPLAY, "TS 9D 8C 6H 7D TC KH", seats=2).do(f"{DEAL}; tap 1 hit")
    assert "10♠ 6♥ K♥" in evening.text(1)
    assert "9♦ 7♦" in evening.do("wait 2").text(1)


def test_the_last_seat_sees_its_bust_too():
    evening = Evening(ONE_DISPLAY, "TS 9D 8C TH 7D TC KH", seats=2)
    assert "9♦ 7♦ K♥" in evening.do(f"{DEAL}; tap 1 stand; wait 1; tap 2 hit; wait 0.4").text(1)
    assert "Seat 2 · bust · -10" in evening.do("wait 2").text(1)


def test_a_seat_cannot_act_while_the_display_shows_anothers_hand():
    evening = Evening(ONE_DISPLAY, "T T 8 T T T 5 5", seats=2)
    evening.do(f"{DEAL}; tap 1 hit; wait 0.3; tap 2 hit; wait 1")
    assert (evening.view.felt.turn, evening.view.seats[1].hands[0].total) == (2, 20)


def test_a_neighbours_menu_closes_at_the_deal():
    evening = Evening(ONE_DISPLAY, "TS 8C 6H TC", seats=2).do("tap 1 stand; hold 2 both; wait 12")
    assert "10♠ 6♥ = 16" in evening.do("tap 2 hit").text(1)


def test_each_seat_has_its_own_time_for_insurance():
    evening = Evening(ONE_DISPLAY, "T 9 A T 7 5", seats=2).do(f"tap 2 hit; {DEAL}; wait 110")
    assert "Insurance for 12.50?" in evening.text(1)
    assert "Insurance for" not in evening.do("wait 10").text(1)


def test_each_seat_is_asked_about_insurance_in_turn():
    evening = Evening(ONE_DISPLAY, "T 9 A T 7 5", seats=2).do(f"tap 2 hit; {DEAL}")
    assert "Insurance for 5?" in evening.text(1)
    assert "Insurance for 12.50?" in evening.do("tap 1 stand").text(1)


@pytest.mark.parametrize(
    ("toml", "faults", "shown_on"),
    [
        ("", "", 0),
        ("", "fault display dealer", 2),
        ("dealer.display = false", "", 2),
        ("dealer.display = false\nseat.2.display = false", "", 4),
    ],
)
def test_it_shows_on_the_dealers_display_or_else_a_neighbours(toml, faults, shown_on):
    evening = Evening(f"seat.3.display = false\n{toml}", "9D 8C 7D TC", seats=4)
    evening.do(f"{faults}; wait 3; tap 3 stand; wait 14")
    working = evening.hardware.displays.keys() - evening.view.displays.failed
    assert [n for n in working if "9♦ 7♦ = 16" in evening.text(n)] == [shown_on]
    assert "Seat 3" in evening.text(shown_on)


def test_a_hat_seats_computer_companions():
    toml = 'table = {kit = "waveshare-oled-hat", bots = 2}'
    evening = Evening(toml, "T T 9 8 T 9 8 T", seats=3).do("tap 1 stand; wait 5; tap 1 stand")
    assert [seat.player.is_computer for seat in evening.view.seats] == [False, True, True]
    assert [seat.net for seat in evening.do("wait 7").view.seats] == [1000, 1000, -1000]


def test_a_computer_takes_the_seat_with_no_buttons_wherever_it_is():
    evening = Evening("table.bots = 1\nseat.1.buttons = false", seats=3)
    assert [seat.player.is_computer for seat in evening.view.seats] == [True, False, False]


def test_the_deal_does_not_wait_for_a_seat_with_no_buttons():
    evening = Evening("seat.2.buttons = false", seats=2).do("tap 1 stand")
    assert evening.view.phase == "dealing"


def test_a_computer_moves_to_a_seat_that_has_lost_its_buttons(tmp_path):
    Evening("table.bots = 1", seats=3, data=tmp_path).close()
    evening = Evening("table.bots = 1\nseat.2.buttons = false", seats=3, data=tmp_path)
    assert [seat.player.is_computer for seat in evening.view.seats] == [False, True, False]


def test_a_display_where_nobody_can_play_offers_nothing():
    evening = Evening("seat.2.buttons = false", seats=2)
    assert evening.text(2) == evening.text(0)
