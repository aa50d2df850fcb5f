"""What a guest who has never played does with the buttons."""

import pytest

from support.printed import printed
from support.tables import Evening, Sitting, drawn

LOSES, WINS = "T T 7 K ", "T T K 8 "


def played(toml="", cards=WINS, seats=1):
    table = Sitting(toml, cards, seats).deal(1).tap(1, "stand")
    return table.until("results").wait(0.5)


def test_a_guest_who_is_still_choosing_is_dealt_in():
    script = "tap 1 stand" + "; wait 3; tap 2 hit" * 3 + "; wait 1.5; tap 2 stand; wait 4"
    assert printed(Evening(seats=2).do(script).view)["seats"][1]["hands"][0]["bet"] == 100


@pytest.mark.parametrize("seconds", [2, 10, 40])
def test_presses_make_the_countdown_at_most_three_times_as_long(seconds):
    table = Sitting(f"table.betting_time = {seconds}", seats=2).tap(1, "stand")
    assert table.view.deal_in == seconds
    while table.view.phase == "betting":
        table.tap(2, "hit").wait(0.39)
    assert 3 * seconds <= table.now / 1000 < 3 * seconds + 0.7


def test_a_press_that_begins_at_the_last_moment_counts():
    table = Sitting(seats=2).tap(1, "stand").wait(9.9).press(2, "stand", 0.3).wait(1)
    assert len(table.seat(2).hands) == 1


def test_saying_ready_adds_no_time():
    table = Sitting(seats=3).tap(1, "stand").wait(8).tap(2, "stand")
    assert table.view.deal_in == 2


def test_a_firm_press_is_explained_in_full_on_the_display():
    script = "tap 1 stand; wait 4; down 1 hit; wait 0.45; up 1 hit; wait 0.4"
    evening = Evening(cards="5S 6D 4H TD 9C").do(script)
    assert len(evening.view.seats[0].hands[0].cards) == 2
    assert "Tap to hit, keep holding to double" in drawn(evening, 1).replace("\n", " ")


@pytest.mark.parametrize(
    ("toml", "cards", "splits", "why"),
    [
        ("", "8 6 8 T 8 8 8", 3, "4 hands is the limit"),
        ("rules.max_hands = 2", "K 6 Q T J", 1, "2 hands is the limit"),
        ("rules.hit_split_aces = true", "A 6 A T A", 1, "Aces split only once"),
    ],
)
@pytest.mark.parametrize("button", ["stand", "split"])
def test_a_pair_that_may_not_be_split_again_says_why(toml, cards, splits, why, button):
    table = Sitting(f"{toml}\nseat.1.split_pin = 5", cards).deal()
    for _ in range(splits):
        table.hold(1, "stand").wait(1)
    before = table.cards()
    table.hold(1, button)
    assert (table.cards(), table.seat().focus, str(table.seat().notice)) == (before, 0, why)


def test_at_a_table_with_no_splits_a_long_press_stands():
    table = Sitting('rules.preset = "simple"', "K 9 K T").deal().hold(1, "stand")
    assert table.until("results").seat().net == 1000


def test_ready_during_the_results_is_kept_and_cuts_nothing_short():
    table = played().tap(1, "stand")
    assert (table.seat().betting.ready, table.wait(2).view.phase) == (True, "results")
    assert table.wait(1).view.round == 2


def test_ready_during_the_results_is_shown_and_can_be_taken_back():
    evening = Evening(cards=WINS).do("tap 1 stand; wait 3; tap 1 stand; wait 2; tap 1 stand")
    assert "Ready for next round" in drawn(evening, 1)
    assert evening.do("tap 1 hit; wait 20").view.round == 1


def test_ready_is_kept_if_betting_opens_in_mid_press():
    table = played().wait(2.3).press(1, "stand", 0.35)
    assert table.view.round == 2


def test_a_double_tap_on_stand_is_not_ready_for_the_next_round():
    table = Sitting("table.card_pace = 0", WINS).deal().tap(1, "stand").wait(0.1).tap(1, "stand")
    assert table.wait(20).view.round == 1


def test_a_seat_with_no_chips_cannot_be_ready_during_the_results():
    table = played("chips.start = 12", LOSES).tap(1, "stand").wait(20)
    assert (table.view.round, table.seat().prompt.topic) == (1, "buy_in")


def test_ready_during_the_results_does_not_skip_the_dealers_shuffle():
    evening = Evening('table.cards = "keyed"\nrules.penetration = 0.01')
    evening.do("tap 1 stand; key T; key 9; key T; tap 1 stand; key 9; wait 1; tap 1 stand")
    assert evening.view.seats[0].betting.ready
    assert (evening.do("wait 9").view.round, evening.view.shoe.shuffle_asked) == (1, True)


def test_a_late_choose_is_not_ready():
    table = Sitting().hold(1, "both").wait(16).tap(1, "stand")
    assert (table.view.round, str(table.seat().notice)) == (0, "Menu closed")
    assert table.wait(2).tap(1, "stand").view.round == 1


def test_a_second_tap_on_buy_in_leaves_the_bet():
    table = played("chips = {start = 15, bets = [10, 12]}", LOSES).until("betting")
    table.tap(1, "hit").wait(0.3).tap(1, "hit")
    assert (table.seat().chips, table.seat().betting.bet) == (2000, 1000)
    assert table.wait(0.2).tap(1, "hit").seat().betting.bet == 1200


def test_the_coachs_entry_shows_its_setting():
    evening = Evening().do("hold 1 both; tap 1 hit; tap 1 hit")
    for setting in ("OFF", "HINT", "REVIEW", "COUNT", "OFF"):
        assert f"COACH: {setting}" in drawn(evening, 1)
        evening.do("tap 1 stand")


@pytest.mark.parametrize(
    ("start", "bets"),
    [(70, [25, 50, 70, 10]), (50, [25, 50, 10, 25]), (130, [25, 50, 100, 10]), (11, [11, 10] * 2)],
)
def test_all_in_is_offered_between_two_bets(start, bets):
    table = Sitting(f"chips.start = {start}")
    assert [table.tap(1, "hit").seat().betting.bet / 100 for _ in range(4)] == bets


def test_all_in_is_every_whole_chip_and_is_not_repeated_after_a_win():
    table = Sitting("chips = {start = 5, bets = [5, 100]}", "A 9 K 9 " + WINS)
    table.tap(1, "stand").until("results").until("betting")
    assert (table.seat().chips, table.tap(1, "hit").seat().betting.bet) == (1250, 1200)
    table.deal().tap(1, "stand").until("betting")
    assert (table.seat().chips, table.seat().betting.bet) == (2450, 500)


def test_all_in_outlasts_a_power_cut():
    evening = Evening("chips.start = 70").do("tap 1 hit;" * 3 + "fault power; mend power; wait 1")
    assert "ALL IN 70" in evening.text(1)


def test_rebuys_run_out_even_across_a_power_cut():
    evening = Evening("chips = {start = 10, rebuys = 1}", LOSES * 2)
    evening.do("tap 1 stand; wait 3; tap 1 stand; wait 6; tap 1 hit; fault power; mend power")
    evening.do("tap 1 stand; wait 3; tap 1 stand; wait 6; tap 1 hit")
    assert (evening.view.round, evening.view.seats[0].chips) == (2, 0)
    assert "No more buy-ins" in drawn(evening, 1)


def test_the_deal_does_not_wait_for_a_seat_that_is_out():
    table = Sitting("chips = {start = 10, rebuys = 0}", "T T T 7 T 9", seats=2).deal()
    table.tap(1, "stand").wait(1).tap(2, "stand").until("betting")
    assert table.tap(2, "stand").view.round == 2


def test_ready_during_the_results_leaves_a_real_dealer_time_to_undo():
    evening = Evening('table.cards = "keyed"')
    evening.do("tap 1 stand; key T; key 9; key T; tap 1 stand; key 9; wait 1; tap 1 stand; wait 5")
    assert (evening.view.dealing.can_undo, evening.do("wait 2").view.round) == (True, 2)


def test_a_double_tap_on_back_to_the_game_is_not_ready():
    assert Sitting().hold(1, "both").tap(1, "stand").wait(0.2).tap(1, "stand").view.round == 0


def test_nobody_bets_behind_a_neighbours_menu():
    evening = Evening("seat = {1.display = false, 2.display = false}", seats=2)
    assert "bet 25" in evening.do("hold 1 both; tap 2 hit").text(0)


@pytest.mark.parametrize("later", [0, 0.09, 0.1])
def test_ready_counts_however_closely_it_follows_anothers(later):
    table = Sitting(seats=3).edge(1, "stand", True).wait(later)
    table.edge(2, "stand", True).wait(0.1 - later).edge(1, "stand", False)
    assert table.wait(0.1).edge(2, "stand", False).wait(0.1).seat(2).betting.ready
