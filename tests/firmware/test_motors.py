"""Moving cards, and stopping in time."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.samples import sample
from support.shoe_host import LONG, RUN, Host, staged
from upcard.contract.shoe import Status
from upcard.devices.shoe.protocol import command_line, read_answer
from upcard.sim.hardware.shoe.model import FAULTS, ModelShoe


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


def test_after_a_reset_at_any_moment_the_beams_tell_where_the_card_is():
    seen = set()
    for millis in range(160):
        host = staged()
        host.send("EJECT")
        host.wait(millis)
        host.shoe.set_fault("reset", True)
        host.port.read(4096)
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


@settings(max_examples=sample(20, 60), deadline=None, derandomize=True, database=None)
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
