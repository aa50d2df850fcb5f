"""Kits, SPI's pins, and keys that have no effect."""

import pytest
import tomlkit

from support.helpers import ROOT, upcard
from upcard.config.load import parse_config
from upcard.config.mistakes import ConfigError

BONNET, HAT = 'table.kit = "adafruit-oled-bonnet"\n', 'table.kit = "waveshare-oled-hat"\n'
SPI = 'displays.bus = "spi"\n'


def pins(toml):
    return {".".join(path): pin for path, pin in parse_config(toml).wiring.pins()}


def test_the_bonnet_alone_is_a_table():
    wiring = parse_config(BONNET).wiring
    assert (wiring.seats, wiring.multiplexer, wiring.spi) == (1, None, None)
    assert [(one.driver, one.place) for one in wiring.displays.values()] == [
        ("ssd1306", "address 0x3C")
    ]
    assert list(pins(BONNET).values()) == [5, 6, 17, 22]


def test_the_hat_alone_is_a_table():
    assert [one.driver for one in parse_config(HAT).wiring.displays.values()] == ["sh1106"]
    assert pins(HAT) == {
        "seat.1.hit_pin": 21,
        "seat.1.stand_pin": 20,
        "seat.1.double_pin": 16,
        "seat.1.split_pin": 13,
        "seat.1.cs_pin": 8,
        "displays.display_reset_pin": 25,
        "displays.dc_pin": 24,
    }


def test_other_keys_override_a_kit():
    toml = f"{BONNET}displays.rotate = 180\nseat.1 = {{hit_pin = 27, split_pin = false}}"
    assert parse_config(toml).wiring.displays[1].rotate == 180
    assert list(pins(toml).values()) == [27, 6, 17]


def test_a_seat_added_to_a_kit_has_only_what_it_is_given():
    toml = f"{BONNET}table.seats = 4\nseat.2 = {{hit_pin = 12, stand_pin = 13}}\n"
    wiring = parse_config(f"{toml}seat.3.address = 0x3D").wiring
    assert ({seat for seat, _ in wiring.buttons}, set(wiring.displays)) == ({1, 2}, {1, 3})


@pytest.mark.parametrize(
    ("toml", "key", "says"),
    [
        ('table.kit = "waveshare"', "table.kit", "waveshare-oled-hat"),
        (f"{BONNET}seat.1.lamp_pin = 23", "seat.1.lamp_pin", "one of the kit's keys"),
        (f"{SPI}table.seats = 5", "seat.5.cs_pin", "only seats 1 to 4"),
        (f"{SPI}seat.1.hit_pin = 10", "seat.1.hit_pin", "SPI's MOSI"),
        (f"{SPI}seat.2.cs_pin = 7", "seat.2.cs_pin", "one must stay unwired"),
        (f"{SPI}displays.dc_pin = 17", "displays.dc_pin", "already used by seat.1.hit_pin"),
        ("seat.1.double_pin = 22", "seat.1.double_pin", "already used by seat.2.hit_pin"),
        ('buzzer = {sound = "all", pin = 7}', "buzzer.pin", "pulled high"),
        (f"{BONNET}seat.1.display = false", "seat.1.display", "no display"),
    ],
)
def test_wiring_that_cannot_work_is_refused(toml, key, says):
    with pytest.raises(ConfigError) as error:
        parse_config(toml)
    assert says in {mistake.key: mistake.why for mistake in error.value.mistakes}[key]


@pytest.mark.parametrize(
    ("toml", "key"),
    [
        ("table.seats = 1\ndisplays = {multiplexer = false, reset_pin = 4}", "displays.reset_pin"),
        (f"{SPI}displays.multiplexer = true", "displays.multiplexer"),
        (f"{SPI}seat.1.address = 0x3D", "seat.1.address"),
        ("displays.dc_pin = 12", "displays.dc_pin"),
        ("seat.2.cs_pin = 12", "seat.2.cs_pin"),
        ("displays.first_column = 2", "displays.first_column"),
        ("seat.2 = {display = false, rotate = 180}", "seat.2.rotate"),
        ("table.bots = 1\nseat.2 = {buttons = false, hit_pin = 12}", "seat.2.hit_pin"),
        ("seat.5.hit_pin = 12", "seat.5"),
        ("buzzer.passive = true", "buzzer.passive"),
    ],
)
def test_check_says_when_a_key_has_no_effect(toml, key, tmp_path):
    (path := tmp_path / "table.toml").write_text(toml)
    result, line = upcard("check", "--config", path), toml.count("\n") + 1
    assert result.exit_code == 0
    (warning,) = result.stderr.splitlines()
    assert warning.startswith(f"Warning: {path}:{line}: {key}: no effect: ")


def test_an_ignored_key_is_not_listed_as_in_force():
    config = parse_config("table.seats = 1\ndisplays = {multiplexer = false, reset_pin = 4}")
    assert "reset_pin" not in config.in_force()["displays"]


def test_computers_that_would_take_a_kits_only_seat_are_pointed_out():
    (warning,) = parse_config(f"{HAT}table.bots = 2").warnings
    assert "set seats = 3" in warning.why


def test_a_seat_where_nobody_can_play_is_pointed_out():
    (warning,) = parse_config(f"{HAT}table.seats = 3").warnings
    assert "set bots = 2" in warning.why


@pytest.mark.parametrize("path", sorted(ROOT.glob("hardware/*.toml")), ids=lambda path: path.stem)
def test_the_settings_in_force_are_a_config_for_the_same_table(path):
    config = parse_config(path.read_text("utf-8"))
    again = parse_config(tomlkit.dumps(config.in_force()))
    assert (again.wiring, again.settings, again.warnings) == (config.wiring, config.settings, ())
