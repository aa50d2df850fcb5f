import pytest

from support.helpers import upcard
from upcard.config.load import parse_config
from upcard.diagnostics.selftest import SelfTest
from upcard.sim.hardware.platform import MockPlatform
from upcard.sim.virtual_time import VirtualTime


def failures(result):
    return [line for line in result.stdout.splitlines() if line.startswith("FAIL")]


@pytest.mark.parametrize("command", ["doctor", "selftest"])
def test_sound_hardware_passes(command):
    result = upcard(command, "--sim")
    assert (result.exit_code, failures(result)) == (0, [])
    assert "ok    seat 4's display" in result.stdout


@pytest.mark.parametrize(
    ("command", "fault", "says"),
    [
        ("doctor", "display 2", "seat 2's display: Seat 2's display (channel 1"),
        ("doctor", "display dealer hang", "hangs the bus"),
        ("doctor", "multiplexer", "multiplexer = false"),
        ("doctor", "button 3 stand", "seat 3 STAND (GPIO 25)"),
        ("doctor", "supply", "power supply"),
        ("selftest", "display 2", "Check its wires"),
        ("selftest", "button 3 stand", "GPIO 25 is stuck"),
        ("selftest", "button 3 dead-hit", "GPIO 24 is dead"),
    ],
)
def test_one_fault_is_one_failure_with_its_fix(command, fault, says):
    result = upcard(command, "--fault", fault)
    (failure,) = failures(result)
    assert (result.exit_code, says in failure) == (1, True)


def test_swapped_wires_are_named():
    hit, stand = failures(upcard("selftest", "--fault", "button 2 swapped"))
    assert "GPIO 22 is swapped: the press came on GPIO 23, which is seat 2's STAND" in hit
    assert "GPIO 23 is swapped" in stand


def test_a_bad_config_and_a_damaged_database_are_both_found(tmp_path):
    (tmp_path / "table.toml").write_text("x = 1")
    (tmp_path / "upcard.db").write_text("rubbish" * 99)
    result = upcard("doctor", "--sim", "--config", tmp_path / "table.toml", "--data", tmp_path)
    assert [line.split(":")[0] for line in failures(result)] == [
        "FAIL  config",
        "FAIL  data folder",
    ]


def pattern(fitted, configured):
    hardware, time = MockPlatform(parse_config(fitted).wiring), VirtualTime()
    with SelfTest(parse_config(configured), print).running(hardware, time):
        time.wait(2000)
        return hardware.picture(2)


SH1106 = 'displays.driver = "sh1106"'


@pytest.mark.parametrize(
    ("fitted", "configured"), [("", SH1106), (SH1106, ""), ("displays.rotate = 180", "")]
)
def test_the_pattern_reveals_a_wrong_driver_or_rotation(fitted, configured):
    good = pattern(fitted, fitted)
    assert good.getbbox() == (0, 0, 128, 64)
    assert pattern(fitted, configured).tobytes() != good.tobytes()
