"""Displays on SPI, and the RES pin on either bus."""

from functools import cache

import luma.oled.device
import pytest
from luma.core.interface.serial import spi

from support.gallery import STATES, reach
from support.helpers import upcard
from support.tables import Evening
from upcard.config.load import parse_config
from upcard.config.schema import DRIVERS
from upcard.screens.render.paint import paint
from upcard.sim.hardware.platform import MockPlatform

SPI = 'displays.bus = "spi"\n'
DC, RES = 20, 21
LIGHT_UP = bytes([0x8D, 0x14, 0xAF])


class Bench:
    """The model's wires, worked with none of our device code."""

    OUT, LOW, HIGH = "output", 0, 1

    def __init__(self, toml="", hertz=4_000_000):
        self.now = 0
        wiring = parse_config(SPI + toml).wiring
        self.hardware = MockPlatform(wiring, clock=lambda: self.now)
        self.bus = self.hardware.spi.open(hertz)
        for pin in (4, 16, 19, 26):
            self.output(pin, 1)

    def output(self, pin, level):
        self.hardware.pins.pin(pin).function = "output"
        self.hardware.pins.pin(pin).state = level

    def setup(self, pin, direction):
        pass

    def writebytes(self, data):
        self.bus.write(0, bytes(data))

    def reset(self, millis=1):
        self.output(RES, 0)
        self.now += millis
        self.output(RES, 1)
        return self

    def lit(self):
        return [n for n, module in self.hardware.displays.items() if module.brightness]


def shows_its_screen(evening, number):
    wanted = paint(evening.app.displays.scene.screen(number))
    return evening.hardware.picture(number).tobytes() == wanted.tobytes()


def test_the_model_shows_what_lumas_own_spi_interface_draws():
    bench, image = Bench().reset(), reach(STATES[0]).hardware.picture(1)
    bench.open = lambda port, device: None
    luma.oled.device.ssd1306(spi(bench, bench, gpio_DC=DC, gpio_RST=None)).display(image)
    bench.close = bench.cleanup = lambda *_: None
    assert (bench.lit(), bench.hardware.picture(1).tobytes()) == ([1], image.tobytes())


@pytest.mark.parametrize(
    ("chip_enable", "low", "lit"),
    [(0, [], [1]), (1, [], []), (1, [16], [3]), (0, [16], [1, 3]), (1, [4, 26], [2, 0])],
)
def test_every_selected_display_listens_and_no_other(chip_enable, low, lit):
    bench = Bench().reset()
    for pin in (DC, *low):
        bench.output(pin, 0)
    bench.bus.write(chip_enable, LIGHT_UP)
    assert bench.lit() == lit


def test_a_select_that_nobody_drives_is_as_a_pi_boots():
    bench = Bench().reset()
    for pin in (4, 16):  # pulled up, and pulled down
        bench.hardware.pins.pin(pin).function = "input"
    bench.bus.write(1, LIGHT_UP)
    assert bench.lit() == [3]


def test_with_dc_high_a_command_is_only_pixels():
    bench = Bench().reset()
    bench.output(DC, 1)
    bench.bus.write(0, LIGHT_UP)
    assert (bench.lit(), bench.hardware.displays[1].controller.memory[:3]) == ([], LIGHT_UP)


@pytest.mark.parametrize(
    ("prepare", "lit"),
    [
        (lambda bench: bench.output(RES, 1), []),
        (lambda bench: bench.output(RES, 0), []),
        (lambda bench: bench.reset(millis=0), []),
        (lambda bench: bench.reset(), [1]),
    ],
    ids=["no pulse", "held", "too short", "a pulse"],
)
def test_a_display_is_deaf_until_it_is_reset(prepare, lit):
    prepare(bench := Bench())
    bench.bus.write(0, LIGHT_UP)
    assert bench.lit() == lit


def test_too_fast_a_clock_is_not_heard_and_too_long_a_transfer_is_refused():
    bench = Bench('seat.1.driver = "sh1106"', hertz=8_000_000).reset()
    bench.output(4, 0)
    bench.bus.write(0, LIGHT_UP)
    assert bench.lit() == [2]
    with pytest.raises(OSError, match="count"):
        bench.bus.write(0, bytes(4097))


@cache
def played(toml):
    """The pictures after each line, through a round that times out until the table is dim."""
    toml += "\ndisplays.dim_after = 15\ntable.turn_timeout = 5"
    evening = Evening(toml, "8 9 T 5 6 8 7 9 A T", 4)
    script = "tap 2 hit; " + "".join(f"tap {n} stand; " for n in (1, 2, 3, 4))
    pictures = []
    for line in f"{script}wait 5; hold 1 stand; tap 1 hit; wait 9; wait 5; wait 30".split(";"):
        hardware = evening.do(f"{line}; wait 0.15").hardware
        pictures.append((line, [hardware.picture(n).tobytes() for n in range(5)]))
    assert (evening.view.phase, evening.view.displays.light) == ("betting", "dim")
    return pictures, hardware.bus.bytes_sent, hardware.spi.bytes_sent


@pytest.mark.parametrize("rotate", [0, 180])
@pytest.mark.parametrize("driver", DRIVERS)
def test_the_same_script_gives_the_same_pixels_on_both_buses(driver, rotate):
    toml = f'displays.driver = "{driver}"\ndisplays.rotate = {rotate}'
    on_spi, i2c_bytes, spi_bytes = played(SPI + toml)
    assert played("")[0] == played(toml)[0] == on_spi
    assert i2c_bytes == 0 < spi_bytes


@pytest.mark.parametrize(
    "toml",
    [
        "seat.1.cs_pin = 7\nseat.2.cs_pin = 8\ndealer.display = false",
        "seat.1.cs_pin = 12\ndisplays.dc_pin = 13\ndisplays.display_reset_pin = 5",
        "displays.display_reset_pin = false",
    ],
)
def test_its_pins_can_be_changed(toml):
    evening = Evening(SPI + toml, seats=2).do("wait 0.2; tap 1 hit")
    assert all(shows_its_screen(evening, number) for number in evening.hardware.displays)


def test_an_i2c_display_with_a_reset_pin_is_reset_again_when_it_comes_back():
    evening = Evening("displays = {multiplexer = false, display_reset_pin = 4}").do("wait 0.2")
    assert shows_its_screen(evening, 1)
    assert evening.do("fault display 1; wait 5").view.displays.failed == {1}
    assert not evening.do("mend display 1; wait 3").view.displays.failed
    assert shows_its_screen(evening, 1)


def test_an_spi_display_that_comes_back_is_reset_as_the_table_dims():
    evening = Evening(SPI, seats=2).do("wait 1; fault display 2; wait 5; mend display 2; wait 70")
    assert (shows_its_screen(evening, 1), evening.hardware.displays[2].brightness) == (True, 0)
    assert shows_its_screen(evening.do("wait 60"), 2)


@pytest.mark.parametrize(
    ("command", "says"),
    [("check", "cs_pin = 26"), ("doctor", "ok    SPI"), ("selftest", "go by the patterns")],
)
def test_each_command_knows_spi(command, says, tmp_path):
    (config := tmp_path / "table.toml").write_text(SPI)
    result = upcard(command, "--config", config, *["--sim"] * (command != "check"))
    assert (result.exit_code, says in result.stdout) == (0, True), result.output
