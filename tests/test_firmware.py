"""The shoe's firmware: in the model, under MicroPython, and on its way to a board."""

import random
import runpy
import subprocess
import sys
import termios
import zlib
from pathlib import Path
from unittest.mock import Mock, call

import pytest
import serial
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import CASES, ROOT, scratch
from pico import pico, powered
from upcard.devices import flashing
from upcard.devices.shoe_protocol import command_line, read_answer
from upcard.errors import UpcardError
from upcard.table.shoe_report import Report, Status
from upcard.table.timing import NEVER
from upcard.virtual.shoe.model import FAULTS, ModelShoe
from upcard.virtual.shoe.reader import Tag, crc_a
from upcard_shoe.tags import with_crc
from upcard_shoe.wire import Wire

LONG, SHORT = "04a1b2c3d4e5f6", "1c2d3e4f"
RUN = "0a1b2c3d"
WIRE = (CASES / "shoe-wire.txt").read_text("ascii").splitlines()


class Host:
    """Send, advance time, look. It has shaken hands."""

    def __init__(self, uids=(LONG, SHORT), reader=True):
        self.shoe = ModelShoe(random.Random(1), reader)
        self.shoe.load(list(uids))
        self.port = self.shoe.open_port()
        self.now, self.number, self.boot = 0, 0, "-"
        self.hello()

    def hello(self):
        report = self.ask("HELLO")
        self.boot = report.boot
        return report

    def send(self, verb):
        self.number += 1
        line = command_line(self.boot, RUN, self.number, verb)
        self.port.write(line)
        self.shoe.step(self.now)
        return line

    def wait(self, millis):
        self.now += millis
        self.shoe.step(self.now)

    def hear(self):
        limit = self.now + 4000
        while (deadline := self.shoe.step(self.now)) != NEVER:
            assert self.now < deadline < limit, "the model would spin, or the move is too slow"
            self.now = deadline
        return self.port.read(4096)

    def say(self, line):
        self.port.write(line)
        return self.hear()

    def tell(self, line):
        return read_answer(self.say(line))[2]

    def ask(self, verb):
        self.send(verb)
        return read_answer(self.hear())[2]


def staged(**options):
    host = Host(**options)
    assert host.ask("STAGE").status == Status.OK
    return host


def signed(payload):
    return b"\n%b*%08x\n" % (payload, zlib.crc32(payload))


def test_the_firmware_says_the_wire_examples():
    host = Host()
    host.shoe = ModelShoe(random.Random(1))
    host.shoe.load([LONG, SHORT])
    host.port = host.shoe.open_port()
    for mark, text in (line.split(" ", 1) for line in WIRE):
        if mark in "+-":
            host.shoe.set_fault(text, mark == "+")
        elif mark == ">":
            heard = host.say(f"\n{text}\n".encode())
        elif mark == "<":
            assert heard == f"\n{text}\n".encode()


def test_the_host_says_and_understands_the_wire_examples():
    statuses = set()
    for mark, text in (line.split(" ", 1) for line in WIRE if line[0] in "<>"):
        boot, run, number, word, *rest = text[:-9].split()
        if mark == ">":
            assert command_line(boot, run, int(number), word) == f"\n{text}\n".encode()
            continue
        _, *flags, uid, out, _ = (field.split("=")[1] for field in rest)
        report = Report(Status(word), boot, int(out), uid.strip("-"), *(f == "1" for f in flags))
        assert read_answer(text.encode()) == (run, int(number), report)
        statuses.add(report.status)
    assert statuses == set(Status) - {Status.SILENT, Status.WRONG_VERSION}


def test_the_manual_quotes_the_wire_examples():
    page = (ROOT / "docs/shoe-protocol.md").read_text("utf-8").splitlines()
    quoted = {line for line in page if line[:2] in ("> ", "< ")}
    assert quoted
    assert quoted <= set(WIRE)


@pytest.mark.parametrize("uid", [LONG, SHORT, "88a1b2c3", "00000000"])
def test_a_card_is_read_then_dealt(uid):
    host = Host([uid, "ffffffff"])
    assert host.ask("STAGE").tag == uid
    assert 200 < host.now < 300  # and the clock has wrapped on the way
    assert (host.ask("STAGE").tag, host.shoe.state()["hopper"]) == (uid, 1)
    start = host.now
    assert (host.ask("EJECT").out, host.shoe.left) == (1, [uid])
    assert 100 < host.now - start < 200


def test_crc_a_on_a_known_frame():
    halt = b"\x50\x00"
    assert with_crc(halt) == halt + crc_a(halt) == halt + b"\x57\xcd"


def test_a_uid_misheard_in_a_way_that_its_check_byte_misses_is_no_read(monkeypatch):
    hear = Tag.hear

    def mishear(tag, *frame):
        reply = hear(tag, *frame)
        return bytes([reply[0] ^ 1, reply[1] ^ 1]) + reply[2:] if len(reply) == 5 else reply

    monkeypatch.setattr(Tag, "hear", mishear)
    assert Host([SHORT]).ask("STAGE").status == Status.NO_READ


@pytest.mark.parametrize("uids", [(LONG, SHORT), (LONG, LONG[:-2] + "00")])
def test_two_tags_are_a_double_even_if_they_begin_alike(uids):
    host = Host(uids)
    host.shoe.set_fault("double", True)
    assert host.ask("STAGE").status == Status.DOUBLE


def test_cards_are_dealt_without_a_reader():
    host = Host(reader=False)
    assert host.ask("STAGE") == Report(Status.OK, host.boot, hopper=True, staged=True)
    assert (host.ask("EJECT").status, host.shoe.left) == (Status.OK, [LONG])


@pytest.mark.parametrize(
    ("fault", "verb", "status"),
    [
        ("empty", "STAGE", Status.EMPTY),
        ("jam", "STAGE", Status.JAM),
        ("blocked", "STAGE", Status.BLOCKED),
        ("misread", "STAGE", Status.NO_READ),
        ("double", "STAGE", Status.DOUBLE),
        ("jam", "EJECT", Status.JAM),
        ("blocked", "EJECT", Status.BLOCKED),
        ("blocked", "FINISH", Status.JAM),
    ],
)
def test_after_a_fault_play_goes_on_from_the_same_card(fault, verb, status):
    host = Host() if verb == "STAGE" else staged()
    host.shoe.set_fault(fault, True)
    assert (host.ask(verb).status, host.shoe.left) == (status, [])
    host.shoe.set_fault(fault, False)
    assert host.ask("STAGE").tag == LONG
    assert (host.ask("EJECT").out, host.shoe.left) == (1, [LONG])


@pytest.mark.parametrize("verb", ["STAGE", "EJECT"])
def test_a_jam_that_frees_itself_is_retried(verb):
    host = Host() if verb == "STAGE" else staged()
    host.send(verb)
    host.wait(60)
    host.shoe.set_fault("jam", True)
    while host.shoe.track.feeding() + host.shoe.track.ejecting() >= 0:
        assert host.now < 4000, "it never backed off"
        host.wait(1)
    host.shoe.set_fault("jam", False)
    assert read_answer(host.hear())[2].status == Status.OK
    assert host.shoe.left == [LONG] * (verb == "EJECT")


def test_a_card_that_vanishes_is_not_counted():
    host = staged()
    host.send("EJECT")
    host.shoe.load([])
    assert b" JAM v=1 reader=1 hopper=0 staged=0 exit=0 uid=- out=0 left=?*" in host.hear()


def test_a_repeat_is_answered_only_after_the_move_and_moves_nothing():
    host = staged()
    line = host.send("EJECT")
    host.wait(50)
    host.port.write(line)
    host.wait(50)
    assert host.port.in_waiting == 0
    answer = host.hear()
    assert answer.count(b"*") == 1
    assert host.say(line) == answer
    host.ask("STAGE")
    assert (host.tell(line).status, host.shoe.left) == (Status.STALE, [LONG])


def test_hello_makes_a_delayed_command_stale():
    host = staged()
    host.number += 1
    delayed = command_line(host.boot, RUN, host.number, "EJECT")
    host.hello()
    assert (host.tell(delayed).status, host.shoe.left) == (Status.STALE, [])


def test_earlier_runs_cannot_take_the_shoe_back():
    host = Host()
    for run in range(8):
        assert host.tell(command_line("-", f"{run:08x}", 1, "HELLO")).status == Status.OK
    assert [host.ask(verb).status for verb in ("HELLO", "STAGE")] == [Status.STALE] * 2


def test_deal_reset_deal_gives_one_card():
    host = Host()
    deal = [command_line("-", RUN, 2, "HELLO")]
    deal += [command_line(host.boot, RUN, 3, "STAGE"), command_line(host.boot, RUN, 4, "EJECT")]
    assert [host.tell(line).status for line in deal] == ["OK", "OK", "OK"]
    host.shoe.set_fault("reset", True)
    assert [host.tell(line).status for line in deal] == ["OK", "STALE", "STALE"]
    assert (host.shoe.left, host.shoe.state()["hopper"]) == ([LONG], 1)


def test_after_a_reset_at_any_moment_the_beams_tell_where_the_card_is():
    seen = set()
    for millis in range(160):
        host = staged()
        host.send("EJECT")
        host.wait(millis)
        host.shoe.set_fault("reset", True)
        host.port.reset_input_buffer()
        before = host.shoe.state()
        host.wait(1000)
        report = host.hello()
        assert host.shoe.state() == before
        assert bool(host.shoe.left) != (report.staged or report.exit)
        host.ask("FINISH")
        assert host.shoe.left == [LONG]
        seen.add((report.staged, report.exit))
    assert len(seen) == 4


def test_the_watchdog_cuts_a_hang_before_the_card_leaves():
    host = staged()
    host.send("EJECT")
    host.shoe.set_fault("hang", True)
    host.wait(99)
    assert host.shoe.state()["ejecting"]
    host.wait(5000)
    assert (host.shoe.state()["ejecting"], host.shoe.left) == (False, [])
    report = host.ask("FINISH")
    assert (report.status, report.exit, report.boot != host.boot) == (Status.STALE, True, True)
    host.shoe.pull_out()
    assert host.shoe.left == [LONG]


@pytest.mark.parametrize(
    "junk",
    [
        b"\x03\x03\x04",
        b"AT+GCAP\r",
        b"*00000000\n",
        command_line("-", RUN, 9, "HELLO").replace(b" 9 ", b" 8 "),
        signed(b"- 0a1b2c3d 9 HELLO" + b" " * 133),
        signed(b"- 0a1b2c3d -9 HELLO"),
        signed(b"- 0a1b2c3d " + b"9" * 100 + b" HELLO"),
        signed(b"- nobody 9 HELLO"),
        signed(b"- 0a1b2c3d 9 \xff"),
        signed(b"HELLO"),
    ],
)
def test_junk_is_dropped(junk):
    host = Host()
    assert host.say(junk) == b""
    assert host.ask("STAGE").tag == LONG


def test_a_line_may_come_and_go_a_byte_at_a_time():
    longest = signed(b"- 0a1b2c3d 9 HELLO" + b" " * 132)
    overlong = b"x" * 1000 + longest[1:]
    incoming, sent = iter(overlong + longest), bytearray()
    wire = Wire(lambda: bytes([next(incoming)]), lambda data: sent.append(data[0]) or 1)
    assert [command.number for _ in overlong + longest for command in wire.receive()] == [9]
    wire.post("OK")
    for _ in range(100):
        wire.flush()
    assert sent == signed(b"OK")


def test_nothing_is_written_while_a_motor_is_on(monkeypatch):
    writes = []

    def full_port(shoe, data):
        writes.append(shoe.track.feeding() or shoe.track.ejecting())
        return 0

    monkeypatch.setattr(ModelShoe, "_from_shoe", full_port)
    shoe = ModelShoe(random.Random(1))
    shoe.load([LONG])
    port, now = shoe.open_port(), 0
    for number, verb in enumerate(["HELLO", "STAGE", "EJECT"]):
        for _ in range(300):
            port.write(command_line("2265b1f5", RUN, number, verb))
            shoe.step(now := now + 1)
    assert (shoe.left, set(writes)) == ([LONG], {0})


MISHAPS = st.one_of(
    st.sampled_from(["HELLO", "STAGE", "STAGE", "EJECT", "FINISH"]),
    st.binary(max_size=200),
    st.tuples(st.sampled_from([f for f in FAULTS if f not in ("unplug", "hang")]), st.booleans()),
)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.booleans(), st.lists(st.tuples(MISHAPS, st.integers(0, 400)), min_size=3, max_size=10))
def test_no_input_and_no_silence_leaves_a_motor_on_past_its_limit(jammed, script):
    limits = {(1, 0): 700, (-1, 0): 150, (0, 1): 450, (0, -1): 60}
    host = staged()
    host.shoe.set_fault("jam", jammed)
    track, motors, since = host.shoe.track, (0, 0), 0
    for mishap, millis in [("FINISH", 20), *script, ("STAGE", 0), (b"", 4000)]:
        if isinstance(mishap, str):
            host.send(mishap)
        elif isinstance(mishap, bytes):
            host.port.write(mishap)
        else:
            host.shoe.set_fault(*mishap)
        for _ in range(millis // 2):
            host.wait(2)
            if motors != (track.feeding(), track.ejecting()):
                motors, since = (track.feeding(), track.ejecting()), host.now
            assert motors == (0, 0) or host.now - since < limits[motors]
    assert not any(track.pins.values())


def test_play_gets_through_noise_and_late_steps():
    uids = [f"{n:08x}" for n in range(30)]
    host, repeats = Host(uids), 0
    host.shoe.set_fault("noise", True)
    for verb in ["STAGE", "EJECT"] * len(uids):
        line = host.send(verb)
        host.wait(300)
        while not any(map(read_answer, host.port.read(4096).split(b"\n"))):
            repeats += 1
            assert repeats < 100
            host.port.write(line)
            host.wait(0)
            host.wait(300)
    assert (host.shoe.left, repeats > 0) == (uids, True)


def test_an_unplugged_port_fails_like_a_real_one():
    host = staged()
    host.shoe.set_fault("unplug", True)
    with pytest.raises(serial.SerialException):
        host.shoe.open_port()
    host.shoe.set_fault("unplug", False)
    for use, error in [
        (host.port.read, serial.SerialException),
        (lambda: host.port.write(b"\n"), serial.SerialException),
        (lambda: host.port.in_waiting, OSError),
        (host.port.flush, termios.error),
        (host.port.reset_input_buffer, termios.error),
    ]:
        with pytest.raises(error):
            use()
    host.port, boot = host.shoe.open_port(), host.boot
    assert (host.hello().tag, host.boot != boot) == (LONG, True)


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


class Workbench:
    """A modelled board for `flash`, and an mpremote that has these complaints, then succeeds."""

    def __init__(self, monkeypatch, *complaints):
        self.host, self.complaints = Host(), list(complaints)
        self.lines, self.commands = [], []
        self.host.shoe.garble = lambda line: self.lines.append(line) or [line]
        monkeypatch.setattr(flashing.serial, "Serial", lambda *_, **__: self.host.port)
        monkeypatch.setattr(flashing.time, "sleep", lambda _: self.host.wait(250))
        monkeypatch.setattr(flashing.subprocess, "run", self.run)

    def run(self, command, **_):
        assert not self.host.port.is_open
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
