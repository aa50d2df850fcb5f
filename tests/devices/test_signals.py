from itertools import groupby

import pytest

from support.playing import CUT, TO_FIRST_TURN
from support.printed import printed
from support.tables import Evening


def lit(evening):
    return [
        seat for seat, pin in evening.config.wiring.lamps.items() if evening.hardware.is_high(pin)
    ]


def test_a_lamp_is_lit_while_its_seat_has_to_decide():
    evening = Evening("lamps.enabled = true", "9 9 A 9 9 7", seats=2)
    scripts = [
        "",
        "tap 1 stand; tap 2 stand; wait 4",
        "tap 1 stand",
        "tap 2 stand; wait 1",
        "tap 1 stand",
    ]
    assert [lit(evening.do(script)) for script in scripts] == [[], [1, 2], [2], [1], [2]]
    evening.close()
    assert lit(evening) == []


@pytest.mark.parametrize(("sound", "beeps"), [("off", 0), ("some", 1), ("all", 1 + 4 + 3)])
def test_the_buzzer_sounds_for_a_turn_and_with_all_for_cards_and_a_win(sound, beeps):
    evening = Evening(f'buzzer.sound = "{sound}"', "T 9 T 9")
    evening.do("tap 1 stand; wait 3; tap 1 stand; wait 9")
    assert (evening.hardware.buzzer.notes, evening.hardware.is_high(18)) == (beeps, False)


def test_a_full_table_has_a_pin_for_everything():
    wiring = Evening('lamps.enabled = true\nbuzzer.sound = "all"', seats=7).config.wiring
    assert sorted(pin for _, pin in wiring.pins()) == [*range(4, 14), *range(16, 28)]


def test_some_sound_includes_a_pause():
    evening = Evening('buzzer.sound = "some"').do("fault disk; tap 1 hit; wait 9")
    assert (printed(evening.view)["phase"], evening.hardware.buzzer.notes) == ("paused", 1)


def test_some_sound_includes_a_turns_last_seconds():
    evening = Evening('buzzer.sound = "some"', "T 9 T 9").do(TO_FIRST_TURN)
    for_the_turn = evening.hardware.buzzer.notes
    assert evening.do("wait 45").hardware.buzzer.notes == for_the_turn
    assert evening.do("wait 15").hardware.buzzer.notes > for_the_turn


def test_a_push_does_not_sound_like_a_win():
    win, push, loss = (
        Evening('buzzer.sound = "all"', f"T T {card} 9")
        .do(f"{TO_FIRST_TURN}; tap 1 stand; wait 9")
        .hardware
        for card in "T98"
    )
    assert win.buzzer.notes > push.buzzer.notes == loss.buzzer.notes


def test_a_pause_puts_the_lamp_out_and_a_restart_makes_no_sound():
    evening = Evening('lamps.enabled = true\nbuzzer.sound = "some"', "9 9 9 7").do(TO_FIRST_TURN)
    beeps = evening.hardware.buzzer.notes
    assert (lit(evening.do(f"{CUT}; wait 1")), evening.hardware.buzzer.notes) == ([1], beeps)
    assert lit(evening.do("fault disk; tap 1 stand")) == []


def pitches(evening, millis):
    """What is heard in each 10 ms, with repeats left out."""
    heard = (evening.do("wait 0.01").hardware.buzzer.pitch for _ in range(millis // 10))
    return [pitch for pitch, _ in groupby(heard)]


@pytest.mark.parametrize("active_low", ["false", "true"])
def test_a_passive_buzzer_plays_a_rising_tune_for_a_win_and_then_draws_nothing(active_low):
    toml = f'buzzer = {{sound = "all", passive = true, active_low = {active_low}}}'
    evening = Evening(toml, "T 9 T 9").do(f"{TO_FIRST_TURN}; tap 1 stand")
    *_, first, second, third = filter(None, pitches(evening, 3000))
    assert 200 < first < second < third < 5000
    assert (evening.hardware.buzzer.pitch, evening.hardware.buzzer.is_energised) == (0, False)


@pytest.mark.parametrize(("sound", "beeps"), [("off", 0), ("some", 1)])
def test_an_active_low_buzzer_is_held_high_between_beeps(sound, beeps):
    evening = Evening(f'buzzer = {{sound = "{sound}", active_low = true}}', "T 9 T 9")
    buzzer = evening.hardware.buzzer
    assert (evening.hardware.is_high(18), buzzer.pitch) == (True, 0)
    before = buzzer.notes
    evening.do(f"{TO_FIRST_TURN}; wait 1")
    assert (buzzer.notes - before, evening.hardware.is_high(18)) == (beeps, True)


def test_a_passive_buzzers_shortest_note_outlasts_lgpios_20_ms_of_sleep():
    evening = Evening('buzzer = {sound = "all", passive = true}').do("tap 1 stand")
    heard = [evening.do("wait 0.001").hardware.buzzer.pitch for _ in range(1000)]
    assert min(len(list(note)) for pitch, note in groupby(heard) if pitch) >= 30
