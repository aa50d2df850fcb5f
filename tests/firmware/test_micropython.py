"""The firmware under the real interpreter."""

import runpy
import sys
from unittest.mock import Mock, call

import pytest
import serial

from support.helpers import scratch
from support.pico import pico, powered
from support.shoe_host import LONG, RUN, SHORT, signed
from upcard.contract.shoe import Report, Status
from upcard.devices.shoe import flashing
from upcard.devices.shoe.protocol import command_line, read_answer


def converse(port, boot, number, verb):
    port.write(command_line(boot, RUN, number, verb))
    assert port.readline() == b"\n"
    return read_answer(port.readline())[2]


def test_micropython_stages_and_ejects():
    with pico([LONG, SHORT]) as path, serial.Serial(path, timeout=20) as port:
        boot = converse(port, "-", 1, "HELLO").boot
        port.write(b"\x03\x04\xff*\n" + signed(b"- 0a1b2c3d 9 \xff") + b"~" * 500)
        verbs = ["STAGE", "EJECT", "STAGE", "EJECT", "STAGE"]
        reports = [converse(port, boot, n, verb) for n, verb in enumerate(verbs, 2)]
    assert [(report.status, report.tag, report.out) for report in reports] == [
        ("OK", LONG, 0),
        ("OK", "", 1),
        ("OK", SHORT, 1),
        ("OK", "", 2),
        ("EMPTY", "", 2),
    ]
    assert reports[0] == Report(Status.OK, boot, 0, LONG, reader=True, hopper=True, staged=True)


def test_micropython_stays_at_the_prompt_for_one_boot_after_flash(capfd):
    files = scratch()
    with powered([], files) as (board, path), serial.Serial(path, timeout=20) as port:
        boot = converse(port, "-", 1, "HELLO").boot
        assert converse(port, boot, 2, "FLASH").status == Status.OK
        board.wait(20)
    assert capfd.readouterr().err == "reset\n"
    with powered([], files) as (board, _):
        assert board.wait(20) == 0
    assert capfd.readouterr().err == ""
    with powered([], files) as (_, path), serial.Serial(path, timeout=20) as port:
        assert converse(port, "-", 1, "HELLO").boot != boot


def test_main_turns_ctrl_c_off_first_and_resets_after_a_crash(monkeypatch, tmp_path):
    """Desktop MicroPython leaves Ctrl-C to the terminal, so the pty cannot show this."""
    board = Mock()
    board.pico.serve.side_effect = MemoryError
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "machine", board.machine)
    monkeypatch.setitem(sys.modules, "micropython", board.micropython)
    monkeypatch.setattr("upcard_shoe.pico", board.pico, raising=False)
    with pytest.raises(MemoryError):
        runpy.run_path(str(flashing.FIRMWARE / "main.py"), run_name="__main__")
    expected = [call.micropython.kbd_intr(-1), call.pico.serve(), call.machine.reset()]
    assert (board.mock_calls[:3], list(tmp_path.iterdir())) == (expected, [])
