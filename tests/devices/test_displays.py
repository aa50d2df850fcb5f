import random
from functools import cache

import luma.oled.device
import pytest
from luma.core.error import DeviceNotFoundError
from luma.core.interface.serial import i2c
from PIL import Image, ImageDraw

from support.gallery import STATES
from support.reached import reached
from support.samples import sample
from support.tables import Evening
from upcard.config.load import parse_config
from upcard.devices.displays.windows import MAX_WINDOW, changed_windows
from upcard.runtime.displays import Displays
from upcard.screens.model import Scene
from upcard.screens.render.paint import newest_card, paint
from upcard.sim.hardware.display import DisplayModule
from upcard.sim.hardware.i2c import ModelBus, Multiplexer
from upcard.sim.hardware.platform import MockPlatform

CHIPS = ["ssd1306", "ssd1309", "sh1106", "ssd1305", "ssd1315", "ch1115", "sh1107"]


class AsSmbus:
    """Lets luma's own I2C interface write to the model, with none of our device code between."""

    def __init__(self, bus):
        self.bus = bus

    def write_i2c_block_data(self, address, control, data):
        self.bus.write(address, bytes([control, *data]))


def module_of(chip, rotate=0):
    wiring = parse_config(f'displays = {{driver = "{chip}", rotate = {rotate}}}').wiring
    return DisplayModule(wiring.displays[1])


def by_luma_alone(driver, chip, image, rotate=0):
    bus, module = ModelBus(), module_of(chip, rotate)
    bus.attach(module, None)
    width, height = (64, 128) if driver == "sh1107" else (128, 64)
    turns = rotate // 90 + (height > width)
    getattr(luma.oled.device, driver)(i2c(AsSmbus(bus)), width, height, turns).display(image)
    return module


def arrow():
    image = Image.new("1", (128, 64))
    ImageDraw.Draw(image).polygon([(0, 0), (127, 9), (20, 63)], fill=255)
    return image


@cache
def many_screens():
    return [reached(state).screens[state[1]] for state in STATES[:: sample(4, 2)]]


def drain(displays, now=0):
    while displays.step(now) <= now:
        pass


@pytest.mark.parametrize("chip", CHIPS)
def test_the_model_shows_what_luma_draws(chip):
    shift = 2 * (chip == "ch1115")  # luma starts it at column 2, as if it had an SH1106's 132
    seen = by_luma_alone(chip, chip, arrow()).picture().crop((shift, 0, 128, 64))
    assert seen.tobytes() == arrow().crop((0, 0, 128 - shift, 64)).tobytes()


@pytest.mark.parametrize(("driver", "chip"), [("ssd1306", "sh1106"), ("sh1106", "ssd1306")])
def test_the_wrong_driver_shows_noise_and_raises_nothing(driver, chip):
    hardware = MockPlatform(parse_config(f'displays.driver = "{chip}"').wiring)
    displays = Displays(parse_config(f'displays.driver = "{driver}"').wiring, hardware, print)
    for screen in many_screens()[:2]:
        displays.show(Scene([1], {1: screen}.get))
        drain(displays)
    assert hardware.picture(1).getbbox() is not None
    assert hardware.picture(1).tobytes() != paint(screen).tobytes()


@pytest.mark.parametrize(("chip", "column"), [("sh1106", 0), ("ssd1305", 2), ("ssd1305", 4)])
def test_a_module_whose_glass_starts_at_another_column(chip, column):
    usual = f'displays.driver = "{chip}"'
    built = parse_config(f"{usual}\ndisplays.first_column = {column}").wiring
    for wiring, is_right in [(parse_config(usual).wiring, False), (built, True)]:
        displays = Displays(wiring, hardware := MockPlatform(built), print)
        displays.show(Scene([1], {1: many_screens()[0]}.get))
        drain(displays)
        assert (hardware.picture(1).tobytes() == paint(many_screens()[0]).tobytes()) == is_right


def test_an_absent_display_is_not_acknowledged():
    with pytest.raises(DeviceNotFoundError):
        luma.oled.device.ssd1306(i2c(AsSmbus(ModelBus())))


def test_an_ssd1306_needs_its_charge_pump_and_its_addressing_mode():
    module = module_of("ssd1306")
    module.receive(b"\x00\xaf")
    assert module.brightness == 0
    module.receive(b"\x80\x8d\x80\x14")  # one command to each control byte
    assert module.brightness > 0
    window = b"\x00\x21\x05\x05\x22\x02\x03"
    for set_up, places in [(window, (0, 1)), (b"\x00\x20\x00" + window[1:], (261, 389))]:
        module.receive(set_up)
        module.receive(b"\x40\x12\x34")
        assert [module.controller.memory[place] for place in places] == [0x12, 0x34]


def test_an_sh1106_stops_at_the_end_of_its_page():
    module = module_of("sh1106")
    before = bytes(module.controller.memory)
    module.receive(b"\x00\xb1\x02\x18")
    module.receive(b"\x40\x01\x02\x03\x04")
    assert module.controller.memory == before[:262] + b"\x01\x02" + before[264:]


def test_the_multiplexer_joins_only_the_channels_in_its_last_byte():
    bus, modules = ModelBus(Multiplexer(0x70)), [module_of("sh1106") for _ in range(3)]
    for channel, module in enumerate(modules):
        bus.attach(module, channel)
    with pytest.raises(OSError, match="Remote I/O"):
        bus.write(0x3C, b"\x00\xaf")
    bus.write(0x70, bytes([0b010, 0b101]))
    bus.write(0x3C, b"\x00\xaf")
    assert [module.controller.on for module in modules] == [True, False, True]


@pytest.mark.parametrize("tall", [True, False])
def test_windows_cover_every_change_and_stay_short(tall):
    rng, shown = random.Random(1), bytearray(1024)
    for _ in range(200):
        wanted = bytearray(shown)
        for _ in range(rng.choice([1, 5, 60])):
            at, length = rng.randrange(1000), rng.randint(1, 24)
            wanted[at : at + length] = rng.randbytes(length)
        for window in changed_windows(shown, bytes(wanted), tall=tall):
            assert window.size <= MAX_WINDOW
            assert tall or window.bottom == window.top + 1
            for row in window.rows():
                shown[row] = wanted[row]
        assert shown == wanted


@pytest.mark.parametrize("multiplexer", ["true", "false"])
@pytest.mark.parametrize("rotate", [0, 180])
@pytest.mark.parametrize("chip", CHIPS)
def test_after_any_partial_updates_memory_equals_the_frame(chip, rotate, multiplexer):
    toml = f'displays = {{driver = "{chip}", rotate = {rotate}, multiplexer = {multiplexer}}}'
    wiring = parse_config(toml, seats=2).wiring
    rng, hardware = random.Random(chip), MockPlatform(wiring)
    displays = Displays(wiring, hardware, print)
    for _ in range(sample(7, 25)):
        for _ in range(3):  # scenes overtake one another half sent
            screens = {number: rng.choice(many_screens()) for number in wiring.displays}
            displays.show(Scene(screens, screens.get))
            for _ in range(rng.randrange(12)):
                displays.step(0)
        drain(displays)
        for number, screen in screens.items():
            assert hardware.picture(number).tobytes() == paint(screen).tobytes()
    if chip != "ch1115":
        whole = by_luma_alone(chip, chip, paint(screens[1]), rotate).controller.memory
        assert hardware.displays[1].controller.memory == whole


@pytest.mark.parametrize("rotate", [0, 180])
def test_a_hit_sends_the_acting_seats_card_first_and_only_what_changed(rotate):
    evening = Evening(f"displays.rotate = {rotate}", "9 2 T 8 3 7 4", seats=2)
    evening.do(
        "tap 1 stand; tap 2 stand; wait 4; tap 1 stand; wait 1; down 2 hit; wait 0.1; up 2 hit"
    )
    hardware, app, now = evening.hardware, evening.app, evening.time.now + 10
    before, others = hardware.bus.bytes_sent, [hardware.picture(0), hardware.picture(1)]
    app.loop.step(now)
    app.displays.step(now)
    screen = app.displays.scene.screen(2)
    card = newest_card(screen)
    assert hardware.picture(2).crop(card).tobytes() == paint(screen).crop(card).tobytes()
    assert [hardware.picture(0), hardware.picture(1)] == others
    drain(app.displays, now)
    assert hardware.bus.bytes_sent - before < 1034 / 3


def test_the_bus_is_kept_clear_for_a_tap_but_not_for_a_long_press():
    evening = Evening("table.turn_timeout = 0", "2 T 3 7 4 5").do("tap 1 stand; wait 3")
    bus = evening.do("tap 1 hit; wait 1.7; down 1 hit; wait 0.02").hardware.bus
    before = bus.bytes_sent
    evening.do("wait 0.37")  # a probe falls due in here
    assert bus.bytes_sent == before
    evening.do("wait 0.02")
    assert bus.bytes_sent > before


def test_a_disk_that_fails_under_a_tap_does_not_stop_the_displays_being_watched():
    evening = Evening(cards="2 T 3 7 4 5").do("tap 1 stand; wait 3; fault disk; tap 1 hit")
    assert evening.view.phase == "paused"
    assert not evening.view.displays.pressing


def test_a_display_that_lost_power_is_back_with_the_next_large_change():
    evening = Evening(cards="T T T 7").do("tap 1 hit; wait 3; " * 3 + "tap 1 stand; wait 3")
    evening.do("tap 1 stand; wait 1")
    evening.do("fault display 1 reset")
    while evening.view.phase != "betting":
        assert evening.hardware.displays[1].brightness == 0
        evening.do("wait 0.1")
    assert (
        evening.hardware.picture(1).tobytes()
        == paint(evening.app.displays.scene.screen(1)).tobytes()
    )


def test_an_unchanged_scene_sends_nothing():
    evening = Evening()
    before = evening.hardware.bus.bytes_sent
    evening.app.displays.show(evening.app.displays.scene._replace())
    assert evening.do("wait 0.5").hardware.bus.bytes_sent == before


def test_the_smallest_build_is_one_display_and_two_buttons():
    evening = Evening("displays.multiplexer = false", "T T T 7")
    assert (list(evening.hardware.displays), evening.hardware.bus.multiplexer) == ([1], None)
    assert "WIN +10" in evening.do("tap 1 stand; wait 3; tap 1 stand; wait 2").text(1)


def test_idle_displays_dim_go_dark_and_come_back():
    evening = Evening()
    module, picture = evening.hardware.displays[1], evening.hardware.picture(1)
    full, dim, dark = (evening.do(f"wait {s}") and module.brightness for s in (0, 121, 480))
    assert full > dim > dark == 0
    assert (evening.do("tap 1 hit").hardware.picture(1), module.brightness) == (picture, full)


def test_a_power_cut_builds_no_more_of_lumas_drivers(monkeypatch):
    evening, built = Evening(), []
    monkeypatch.setattr("atexit.register", built.append)  # where each would stay for good
    assert (evening.do("fault power; mend power").hardware.displays[1].brightness > 0, built) == (
        True,
        [],
    )


@pytest.mark.parametrize(
    ("columns", "spans"),
    [([5], [(5, 6)]), ([5, 16], [(5, 17)]), ([5, 17], [(5, 6), (17, 18)]), ([120], [(120, 121)])],
)
def test_a_window_bridges_a_gap_of_ten_and_ends_at_its_last_change(columns, spans):
    wanted = bytes(column in columns for column in range(1024))
    assert [(one.left, one.right) for one in changed_windows(bytes(1024), wanted)] == spans
