import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from support.fitting import assert_fits
from support.gallery import STATES
from support.goldens import path_of
from support.reached import reached
from support.samples import sample
from support.tables import Evening, Sitting, screens_of
from upcard.screens.compose.scene import scene_of
from upcard.screens.render.paint import paint
from upcard.screens.text import to_text
from upcard.wording.words import amounts


@pytest.mark.parametrize("state", STATES, ids=lambda state: state[0])
def test_every_state_is_as_approved_fits_and_reaches_the_display(state):
    evening, screens, pixels = reached(state)
    with Image.open(path_of(state, ".png")) as approved:
        assert pixels[state[1]] == approved.tobytes()
    assert to_text(screens[state[1]]) + "\n" == path_of(state, ".txt").read_text("utf-8")
    for number, screen in screens.items():
        assert_fits(screen)
        if number not in evening.view.displays.failed:
            assert pixels[number] == paint(screen).tobytes()


@settings(max_examples=sample(7, 25))
@given(st.integers(0, 10**6), st.sampled_from([1, 35, 9_999_999, 10**9]), st.booleans())
def test_whatever_is_played_fits(seed, start, dealer):
    rng = random.Random(seed)
    toml = f"""chips = {{start = {start}, bets = [1, 999, 999_999]}}
    rules = {{surrender = "late", blackjack_pays = "6:5", resplit_aces = true, decks = 8}}
    seat.1.name = "{"W" * 24}" """
    table = Sitting(toml, " ".join(rng.choices("AA2288TK", k=24)), seats=2, seed=seed)
    screens = set()
    for _ in range(150):
        table.press(rng.randint(1, 2), rng.choice(["hit", "stand"]), rng.choice([0.1, 0.1, 1.1]))
        screens |= {*screens_of(scene_of(table.wait(0.4).view, range(not dealer, 3))).values()}
    for screen in screens:
        assert_fits(screen)


@settings(max_examples=sample(6, 20))
@given(
    st.integers(0, 10**6), st.integers(2, 7), st.booleans(), st.sampled_from(["virtual", "felt"])
)
def test_whatever_shares_a_display_fits(seed, seats, dealer, chips):
    rng = random.Random(seed)
    toml = f"""chips = {{start = 9_999_999, bets = [1, 999_999], mode = "{chips}"}}
    rules = {{surrender = "late", decks = 8}}
    seat.2.name = "{"W" * 24}"
    dealer.display = {str(dealer).lower()}
    """ + "".join(f"seat.{n}.display = false\n" for n in range(2 - dealer, 8))
    table = Sitting(toml, " ".join(rng.choices("AA2288TK", k=24)), seats=seats, seed=seed)
    screens = set()
    for _ in range(150):
        seat = table.view.felt.turn or rng.randint(1, seats)
        table.press(seat, rng.choice(["hit", "stand", "stand"]), rng.choice([0.1, 0.1, 1.1]))
        screens |= {*screens_of(scene_of(table.wait(0.4).view, [int(not dealer)])).values()}
    for screen in screens:
        assert_fits(screen)


@pytest.mark.parametrize(
    ("caption", "says"),
    [
        ("betting", "Left: CHANGE · Right: READY"),
        ("your turn", "8♠ 8♥ = 16\nLeft: HIT · Right: STAND\nhold: Double · hold: Split"),
        ("dealer: a seat plays", "10♦ ? = 10\nSeat 1 to play"),
        ("surrender offered", "hold both: Surrender"),
        ("insurance", "Insurance for 12.50?"),
        ("even money", "Even money"),
        ("timing out", "7s"),
        ("blackjack", "BLACKJACK +15"),
        ("betting again", "WIN +10 (20 vs 18)"),
        ("no dealer's display", "6♦ 5♣ 8♠ = 19"),
        ("long name, 9,999,999.50", "9,999,999.50"),
    ],
)
def test_the_screen_says_what_a_guest_needs(caption, says):
    state = next(state for state in STATES if state[0] == caption)
    assert says in to_text(reached(state).screens[state[1]])


def test_the_seat_to_play_is_far_brighter_than_the_others():
    evening = Evening(cards="9 9 T 8 8 7", seats=2).do("tap 1 stand; tap 2 stand; wait 4")
    playing, waiting = (evening.hardware.picture(seat).histogram()[255] for seat in (1, 2))
    assert playing > 2 * waiting


def test_a_shortened_amount_never_overstates():
    assert [*map(str, amounts(999_999_950))] == ["9,999,999.50", "9.9M"]
    assert [*map(str, amounts(-2_500_000, signed=True))] == ["-25,000", "-25k"]
