"""A bare host for the firmware in the modelled shoe."""

import random
import zlib

from upcard.contract.shoe import Status
from upcard.contract.timing import NEVER
from upcard.devices.shoe.protocol import command_line, read_answer
from upcard.sim.hardware.shoe.model import ModelShoe

LONG, SHORT = "04a1b2c3d4e5f6", "1c2d3e4f"
RUN = "0a1b2c3d"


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
