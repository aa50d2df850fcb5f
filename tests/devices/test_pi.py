"""The real-hardware path, down to lgpio and the kernel's I2C calls."""

import errno
import os
import pwd
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from support.fake_pi import FakePi
from support.helpers import UPCARD, scratch, simulator, upcard
from support.tables import Evening, screens_of
from upcard.cli import options
from upcard.config.load import parse_config
from upcard.contract.settings import CardSupply
from upcard.devices.pi import pi_platform
from upcard.diagnostics import machine
from upcard.errors import UpcardError
from upcard.runtime.app import App
from upcard.screens.render.paint import paint
from upcard.sim.virtual_time import VirtualTime
from upcard.storage.store import Store

CONFIG = parse_config("")
not_on_a_pi = pytest.mark.skipif(
    Path("/proc/device-tree/system/linux,revision").exists(), reason="this is a Pi"
)


@pytest.fixture
def pi(monkeypatch):
    monkeypatch.setattr(machine, "output_of", lambda app, *_: {"id": "gpio i2c"}.get(app, ""))
    return FakePi(monkeypatch, scratch(), CONFIG.wiring)


@not_on_a_pi
@pytest.mark.parametrize("command", ["run", "doctor", "selftest"])
def test_off_a_pi_it_fails_at_once_and_points_to_sim(tmp_path, command):
    result = subprocess.run(
        [*UPCARD, command], capture_output=True, text=True, cwd=tmp_path, timeout=30
    )
    assert result.returncode == 1
    assert "not a Raspberry Pi" in result.stdout + result.stderr
    assert "upcard sim" in result.stdout + result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_press_on_a_pi_reaches_the_display(pi, tmp_path):
    time = VirtualTime()
    with closing(pi_platform(CONFIG.wiring)) as platform:
        assert pi.lgpio.open == [4]  # by its label, and the chips that were only asked are closed
        with closing(App(CONFIG, platform, Store(tmp_path), time, CardSupply())) as app:
            time.wait(100)
            assert (pi.lgpio.modes[22], pi.lgpio.debounce[22]) == (pi.lgpio.SET_PULL_UP, 0)
            assert pi.lgpio.modes[21] == pi.lgpio.SET_PULL_UP  # RESET is not asserted
            pi.transfers.clear()
            for level in (0, 1):
                pi.lgpio.set_level(22, level)
                time.wait(100)
            assert app.loop.view.seats[1].betting.bet == 2500
            assert pi.transfers[0] == (0x70, b"\x02")
            assert [(to, data[0]) for to, data in pi.transfers[1:3]] == [(0x3C, 0x00), (0x3C, 0x40)]
            assert pi.hardware.picture(2).tobytes() == paint(app.displays.scene.screen(2)).tobytes()
    assert (pi.lgpio.open, pi.hardware.displays[2].brightness) == ([], 0)


@pytest.mark.parametrize(
    ("trouble", "says"),
    [
        (lambda pi: setattr(pi, "i2c_error", errno.ENOENT), "raspi-config nonint do_i2c 0"),
        (lambda pi: setattr(pi, "i2c_error", errno.EACCES), "usermod -aG i2c"),
        (lambda pi: pi.lgpio.labels.clear(), "usermod -aG gpio"),
        (lambda pi: pi.lgpio.labels.pop(4), "set gpio_chip"),
        (lambda pi: pi.lgpio.busy.add(17), "sudo systemctl stop upcard"),
        (lambda pi: sys.modules.update(lgpio=None), "apt install python3-lgpio"),
    ],
)
@pytest.mark.parametrize("command", ["run", "doctor"])
def test_each_set_up_fault_has_its_fix(pi, monkeypatch, command, trouble, says):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    trouble(pi)
    result = upcard(command)
    assert (result.exit_code, says in result.output) == (1, True)


@pytest.mark.parametrize(
    ("answers", "says"),
    [
        ({"vcgencmd": "throttled=0x0\n"}, "ok    under-voltage"),
        ({"vcgencmd": "throttled=0x50000\n"}, "FAIL  under-voltage"),
        ({"id": "pi gpio"}, "usermod -aG i2c"),
        ({"systemctl": "active\n"}, "sudo systemctl stop upcard"),
    ],
)
def test_the_doctor_asks_the_system(pi, monkeypatch, answers, says):
    known = {"id": "gpio i2c"} | answers
    monkeypatch.setattr(machine, "output_of", lambda program, *_: known.get(program, ""))
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    result = upcard("doctor")
    assert (result.exit_code, says in result.stdout) == (0 if says.startswith("ok") else 1, True)


def test_the_services_files_are_found_and_its_table_is_not_disturbed(pi, monkeypatch, tmp_path):
    (tmp_path / "table.toml").write_text("table.seats = 2")
    monkeypatch.setattr(options, "SERVICE_CONFIG", tmp_path / "table.toml")
    monkeypatch.setattr(options, "SERVICE_DATA", tmp_path)
    with closing(Evening(cards="A T K 7", data=tmp_path).do("tap 1 stand; wait 9")):
        assert "seats = 2" in upcard("check").stdout
        assert "Round 1" in upcard("history").stdout
        for command in ("doctor", "selftest"):
            assert "sudo systemctl stop upcard" in upcard(command).output
    assert pi.transfers == []


@pytest.fixture
def systemd(monkeypatch):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(path := str(scratch() / "notify"))
        listener.settimeout(20)
        monkeypatch.setenv("NOTIFY_SOCKET", path)
        yield listener


def test_a_bad_config_reaches_systemd_and_the_displays(pi, systemd, tmp_path):
    (tmp_path / "table.toml").write_text("[rules]\ndecks = 9")
    assert upcard("run", "--config", tmp_path / "table.toml").exit_code == 2
    assert b"table.toml:2: rules.decks" in systemd.recv(2000)
    assert all(pi.hardware.picture(number).getbbox() for number in pi.hardware.displays)


def test_systemd_is_told_when_the_table_is_ready(systemd):
    with simulator():
        assert systemd.recv(100) == b"READY=1"


def test_only_the_game_loop_feeds_the_watchdog(systemd, monkeypatch):
    monkeypatch.setenv("WATCHDOG_USEC", "3000000")
    evening = Evening().do("wait 2")
    assert [systemd.recv(100) for _ in range(3)] == [b"WATCHDOG=1"] * 3
    monkeypatch.setattr(evening.app.loop, "step", lambda now: 10**9)
    evening.do("wait 9")
    systemd.setblocking(False)
    with pytest.raises(BlockingIOError):
        systemd.recv(100)


@pytest.mark.parametrize("busy", [17, 23, 21])
def test_a_failed_start_gives_back_every_pin(pi, tmp_path, busy):
    pi.lgpio.busy.add(busy)
    with closing(pi_platform(CONFIG.wiring)) as platform:
        with pytest.raises(UpcardError, match=f"GPIO {busy}"):
            App(CONFIG, platform, Store(tmp_path), VirtualTime(), CardSupply())
        held = {pin.name for pin, users in platform.pins._reservations.items() if users}
    assert held <= {f"GPIO{busy}"}


@pytest.mark.parametrize("command", ["run", "doctor"])
def test_under_sudo_devices_are_opened_as_the_services_user(pi, monkeypatch, tmp_path, command):
    data, nobody, ids, stat = scratch(), pwd.getpwnam("nobody").pw_uid, [0], Path.stat

    def owned_by_nobody(path, **how):
        found = stat(path, **how)
        return os.stat_result((*found[:4], nobody, *found[5:])) if path == data else found

    monkeypatch.setattr(options, "SERVICE_DATA", data)
    monkeypatch.setattr(Path, "stat", owned_by_nobody)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("os.geteuid", lambda: ids[-1])
    monkeypatch.setattr("os.setuid", ids.append)
    monkeypatch.setattr("os.setgid", lambda *_: None)
    monkeypatch.setattr("os.initgroups", lambda *_: None)
    monkeypatch.chdir(tmp_path)
    pi.i2c_error = errno.EACCES
    assert "usermod -aG i2c nobody" in upcard(command).output
    assert Path.cwd() == data


@pytest.mark.parametrize(("held", "bet"), [(80, 2500), (15, 1000)], ids=["tap", "spike"])
def test_edges_that_python_gets_late_keep_the_kernels_times(pi, tmp_path, held, bet):
    time = VirtualTime()
    with (
        closing(pi_platform(CONFIG.wiring)) as platform,
        closing(App(CONFIG, platform, Store(tmp_path), time, CardSupply())) as app,
    ):
        time.wait(1000)
        pi.lgpio.set_level(22, 0, ms_ago=100)
        time.wait(1)  # the game's thread may run between the two
        pi.lgpio.set_level(22, 1, ms_ago=101 - held)
        time.wait(100)
        assert app.loop.view.seats[1].betting.bet == bet


def test_the_doctor_finds_a_config_that_only_root_can_read(pi, monkeypatch):
    (config := scratch() / "table.toml").touch()
    access = os.access
    monkeypatch.setattr(options, "SERVICE_CONFIG", config)
    monkeypatch.setattr("os.access", lambda *ask: ask != (config, os.R_OK) and access(*ask))
    result = upcard("doctor")
    assert (result.exit_code, f"may not read {config}" in result.stdout) == (1, True)


SPI = parse_config('displays.bus = "spi"\nbuzzer = {sound = "all", passive = true}')


def test_spi_displays_and_a_passive_buzzer_on_a_pi(monkeypatch, tmp_path):
    pi, time, tones = FakePi(monkeypatch, scratch(), SPI.wiring), VirtualTime(), set()
    pi.turn_spi_on(lambda: time.now)
    with (
        closing(pi_platform(SPI.wiring)) as platform,
        closing(App(SPI, platform, Store(tmp_path), time, CardSupply())) as app,
    ):
        for level in (0, 1):
            time.wait(200)
            pi.lgpio.set_level(27, level)
        for _ in range(3000):
            time.wait(5)
            tones |= set(pi.lgpio.tones.values())
        for number, screen in screens_of(app.displays.scene).items():
            assert pi.hardware.picture(number).tobytes() == paint(screen).tobytes()
        assert ({duty for _, duty in tones}, pi.lgpio.tones, pi.lgpio.levels[18]) == ({50}, {}, 0)
    assert (pi.lgpio.spi_handles, pi.transfers) == ([], [])


@pytest.mark.parametrize(("is_on", "says"), [(False, "do_spi 0"), (True, "usermod -aG spi")])
@pytest.mark.parametrize("command", ["run", "doctor"])
def test_spi_that_will_not_open_has_its_fix(pi, monkeypatch, tmp_path, command, is_on, says):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    (config := tmp_path / "table.toml").write_text('displays.bus = "spi"')
    if is_on:
        pi.turn_spi_on(lambda: 0)
        pi.lgpio.spi = None
    result = upcard(command, "--config", config)
    assert (result.exit_code, says in result.output) == (1, True)
