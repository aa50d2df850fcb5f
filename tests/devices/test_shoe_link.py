"""The host's side of the shoe's line."""

import errno
import os
import re
import termios
import zlib

import pytest

from support.playing import CUT, MOTORISED, SHOE_CARDS, START_A_HIT, TO_FIRST_TURN, wait_until
from support.tables import Evening
from upcard.contract.shoe import Status
from upcard.devices.shoe.link import ShoeLink, open_port
from upcard.devices.shoe.protocol import read_answer


def sealed(payload):
    return b"%b*%08x\n" % (payload, zlib.crc32(payload))


def answer_line(run, number, version=1):
    fields = "reader=1 hopper=1 staged=0 exit=0 uid=- out=0 left=0"
    return sealed(f"2265b1f5 {run} {number} OK v={version} {fields}".encode())


class Cable:
    """A link whose first command is answered by the test."""

    def __init__(self):
        self.news, self.coming = [], b""
        self.link = ShoeLink(lambda: self, self.news.append)
        self.link.step(0)

    def write(self, line):
        _, self.run, self.number, _ = line.decode().split()

    def read(self, size):
        came, self.coming = self.coming, b""
        return came

    def close(self):
        pass

    def heard(self, now, line=b""):
        self.coming = line
        self.link.step(now)
        return [news.report.status for news in self.news]


def test_an_answer_to_an_earlier_run_is_not_taken_for_this_ones():
    cable = Cable()
    earlier = f"{int(cable.run, 16) ^ 1:08x}"
    assert cable.heard(10, answer_line(earlier, cable.number)) == []
    assert cable.heard(20, answer_line(cable.run, cable.number)) == ["OK"]


def test_the_link_waits_out_the_four_seconds_that_a_move_may_take():
    cable = Cable()
    assert not any(cable.heard(now) for now in range(0, 4001, 250))
    assert cable.heard(4010, answer_line(cable.run, cable.number)) == ["OK"]


@pytest.mark.parametrize("version", [0, 2])
def test_older_and_newer_firmware_are_both_refused(version):
    assert read_answer(answer_line("0a1b2c3d", 1, version))[2].status == "wrong version"


def test_a_card_that_was_swapped_in_the_mechanism_is_asked_about():
    evening = Evening(MOTORISED, SHOE_CARDS).do(f"{TO_FIRST_TURN}; {START_A_HIT}")
    shoe = evening.hardware.shoe
    wait_until(evening, lambda: shoe.state()["staged"], 0.001, 1)
    assert "BLOCKED" in evening.do("fault shoe blocked; wait 3").text(1)

    def another_tag(line):
        return [sealed(re.sub(rb"uid=\S+", b"uid=04a1b2c3d4e5f6", line.rpartition(b"*")[0]))]

    shoe.garble = another_tag
    assert "A CARD IS GONE" in evening.do("wait 3").text(1)


def test_a_card_dealt_before_a_cut_is_still_known_if_it_comes_again():
    evening = Evening(MOTORISED, SHOE_CARDS).do(
        f"{TO_FIRST_TURN}; {CUT}; wait 3; tap 1 hit; wait 1"
    )
    evening.hardware.shoe.load(evening.hardware.shoe.left[:1])
    assert "CARD SEEN TWICE" in evening.do("tap 1 hit; wait 3").text(1)


@pytest.mark.parametrize(
    ("call", "error", "named"),
    [
        ("termios.tcflush", termios.error(errno.EIO, "Input/output error"), True),
        ("termios.tcsetattr", termios.error(errno.EIO, "Input/output error"), True),
        ("serial.tools.list_ports.comports", TypeError("int() can't convert non-string"), False),
    ],
)
def test_a_port_that_vanishes_while_it_is_opened_is_tried_again(monkeypatch, call, error, named):
    def vanish(*_):
        raise error

    near, far = os.openpty()
    news = []
    link = ShoeLink(lambda: open_port(os.ttyname(far) if named else ""), news.append)
    with monkeypatch.context() as patch:
        patch.setattr(call, vanish)
        assert (link.step(0), [one.report.status for one in news]) == (1000, [Status.SILENT])
    named = True
    link.step(1000)
    assert b"HELLO" in os.read(near, 100)
    link.close()
    os.close(near)
    os.close(far)
