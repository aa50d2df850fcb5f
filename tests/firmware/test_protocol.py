"""The firmware's side of the line protocol."""

import random

import pytest
import serial

from support.helpers import CASES, ROOT
from support.shoe_host import LONG, RUN, SHORT, Host, signed, staged
from upcard.contract.shoe import Report, Status
from upcard.devices.shoe.protocol import command_line, read_answer
from upcard.sim.hardware.shoe.model import ModelShoe
from upcard_shoe.wire import Wire

WIRE = (CASES / "shoe-wire.txt").read_text("ascii").splitlines()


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


def test_a_repeat_is_answered_only_after_the_move_and_moves_nothing():
    host = staged()
    line = host.send("EJECT")
    host.wait(50)
    host.port.write(line)
    host.wait(50)
    assert host.port.read() == b""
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
    for use in (host.port.read, lambda: host.port.write(b"\n")):
        with pytest.raises(serial.SerialException):
            use()
    host.port, boot = host.shoe.open_port(), host.boot
    assert (host.hello().tag, host.boot != boot) == (LONG, True)
