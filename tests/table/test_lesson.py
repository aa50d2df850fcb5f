import pytest

from support.gallery import ONE_DISPLAY, TO_LANGUAGE
from support.tables import Evening, drawn
from upcard.contract.changes import (
    NewEvening,
)

FIRST, LAST = ["The aim", "The cards", "Your bet", "Hit", "Stand"], ["Blackjack", "Menu"]


def titles(evening):
    found = []
    while evening.view.seats[0].prompt.topic == "lesson":
        found.append(evening.text(1).split(" · ")[0])
        evening.do("wait 1; tap 1 hit")
    return found


@pytest.mark.parametrize(
    ("rules", "pages"),
    [
        ('preset = "simple"', FIRST + LAST),
        ("", [*FIRST, "Double", "Split", "Insurance", *LAST]),
        (
            'surrender = "late", insurance = false, charlie = 5',
            [*FIRST, "Double", "Split", "Surrender", "Blackjack", "Charlie", "Menu"],
        ),
    ],
)
def test_it_teaches_the_moves_that_the_rules_allow(rules, pages):
    evening = Evening(f"rules = {{{rules}}}").do("tap 1 both")
    assert titles(evening) == pages
    assert evening.do("tap 1 hit").view.seats[0].betting.bet == 1000  # one tap too many


def test_it_has_this_tables_figures():
    evening = Evening('rules = {double = "9-11", blackjack_pays = "6:5"}').do("tap 1 both; wait 1")
    assert "With 9 to 11" in evening.do("tap 1 hit;" * 5).text(1)
    assert "pays 6:5" in evening.do("tap 1 hit;" * 3).text(1)


@pytest.mark.parametrize("toml", ["", 'chips.mode = "felt"'])
def test_it_is_offered_until_a_player_has_had_a_hand(toml):
    evening = Evening(toml, "A 9 K 9", seats=2).do("tap 1 stand; wait 20")
    assert ["tap both: How to play" in drawn(evening, n) for n in (1, 2)] == [False, True]


def test_a_firm_press_of_both_opens_it_too():
    evening = Evening().do("down 1 both; wait 0.6; up 1 both; wait 0.1")
    assert evening.text(1).startswith("The aim")


def test_it_is_in_the_menu():
    evening = Evening().do(f"{TO_LANGUAGE}; tap 1 hit; tap 1 stand")
    assert titles(evening)[0] == "The aim"


def test_it_is_not_offered_while_there_is_only_time_to_join():
    evening = Evening(seats=2).do("down 2 hit; tap 1 stand; up 2 hit; wait 1")
    assert ("tap both" in evening.text(2), evening.view.seats[1].betting.bet) == (False, 2500)


def test_a_new_evening_offers_it_again():
    evening = Evening(cards="A 9 K 9").do("tap 1 stand; wait 20")
    assert "tap both" in evening.ask(NewEvening()).text(1)


def test_it_names_a_kits_keys():
    evening = Evening('table.kit = "waveshare-oled-hat"').do("wait 1; tap 1 both")
    assert "left = K1 | right = K2" in drawn(evening, 1)


def test_it_never_covers_the_dealers_display_in_a_round():
    evening = Evening('table.cards = "keyed"\nseat.2.display = false', seats=2)
    assert "Card for seat 1" in evening.do("tap 2 both; tap 1 stand; wait 1").text(0)


def test_the_deal_does_not_wait_for_it_or_interrupt_it():
    evening = Evening(cards="T 9 T 9", seats=2).do("tap 2 both; tap 1 stand")
    assert evening.view.round == 1
    assert evening.do("wait 3; tap 2 hit").text(2).startswith("The cards")


def test_it_gives_a_shared_display_up_to_anyone_else():
    evening = Evening(ONE_DISPLAY, seats=2).do("tap 2 both")
    assert "The aim" in evening.text(1)
    assert "bet 25" in evening.do("tap 1 hit").text(1)
    assert evening.do("wait 3; tap 2 stand").view.seats[1].betting.ready


def test_it_is_offered_to_a_new_seat_that_sits_out():
    evening = Evening(cards="T 9 T 9", seats=2).do("tap 1 stand; wait 13")
    assert "tap both: How to play" in drawn(evening, 2)
    assert evening.do("tap 2 both").text(2).startswith("The aim")
