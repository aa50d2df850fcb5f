"""Copying the firmware to a board."""

import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import serial

from support.helpers import ROOT
from support.shoe_host import Host
from upcard.devices.shoe import flashing
from upcard.errors import UpcardError


class Workbench:
    """A modelled board for `flash`, and an mpremote that has these complaints, then succeeds."""

    def __init__(self, monkeypatch, *complaints):
        self.host, self.complaints = Host(), list(complaints)
        self.lines, self.commands = [], []
        self.host.shoe.garble = lambda line: self.lines.append(line) or [line]
        monkeypatch.setattr(flashing.serial, "Serial", lambda *_, **__: closing(self.host.port))
        monkeypatch.setattr(flashing.time, "sleep", lambda _: self.host.wait(250))
        monkeypatch.setattr(flashing.subprocess, "run", self.run)

    def run(self, command, **_):
        with pytest.raises(serial.PortNotOpenError):
            self.host.port.read()
        self.commands.append(command)
        complaint = self.complaints.pop(0) if self.complaints else b""
        if complaint is None:
            raise subprocess.TimeoutExpired(command, 1)
        return subprocess.CompletedProcess(command, int(bool(complaint)), b"", complaint)


GONE = b"mpremote: failed to access COM9 (it may be in use by another program)\n"


def test_flash_stops_the_firmware_waits_for_the_port_and_copies_main_last(monkeypatch):
    bench = Workbench(monkeypatch, GONE, GONE)
    flashing.flash("COM9")
    assert [line.split()[3].split(b"*")[0] for line in bench.lines] == [
        *(b"HELLO", b"OK"),
        *(b"FLASH", b"OK"),
    ]
    command = bench.commands[2]
    assert command[:5] == [sys.executable, "-m", "mpremote", "connect", "port:COM9"]
    copied = [Path(word).name for word in command if Path(word).parent == flashing.FIRMWARE]
    assert sorted(copied) == sorted(path.name for path in ROOT.glob("firmware/upcard_shoe/*.py"))
    assert (copied[-1], command[-3:]) == ("main.py", [":main.py", "+", "reset"])


def test_flash_a_new_board_whose_prompt_echoes(monkeypatch):
    bench = Workbench(monkeypatch)
    bench.host.shoe.garble = lambda line: bench.host.port.deliver(line) or []
    flashing.flash("COM9")
    assert len(bench.commands) == 1


@pytest.mark.parametrize(
    ("complaints", "advice"),
    [
        ([GONE] * 10, "gone or in use"),
        ([b"Traceback\nTransportError: could not enter raw repl\n"], "Hold BOOTSEL"),
        ([b"mpremote: cp: No space left on device.\n"], "No space left on device. Unplug"),
        ([None], "had not finished"),
    ],
)
def test_flash_explains_a_failure(monkeypatch, complaints, advice):
    Workbench(monkeypatch, *complaints)
    with pytest.raises(UpcardError, match=advice):
        flashing.flash("COM9")


def test_flash_explains_a_missing_port(tmp_path):
    with pytest.raises(UpcardError, match="Check the USB cable"):
        flashing.flash(str(tmp_path / "ttyACM0"))
