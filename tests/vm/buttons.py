"""The unit as it is installed, played by edges on the kernel's GPIO lines through real lgpio."""

import json
import time
from pathlib import Path

from vm import board
from vm.board import HIT, STAND
from vm.system import (
    CONFIG,
    DATA,
    SOURCE,
    UNIT,
    expect,
    history,
    installer,
    journal,
    ok,
    service,
    sh,
    until,
)

# Seat 1 has 2 and 3, and draws 4, 5 and 6. Seat 4 has 5 and 6, and draws 2. The dealer has 18.
CARDS = "2S 5H TD 3S 6H 8D  4S 5S 6S  2H"
CHATTER = 0.001  # seconds between the edges of a bounce


def install():
    board.become_a_pi()
    said = installer()
    expect(said, "Upcard is running")
    assert "lgpio" not in said, said
    assert UNIT.read_text() == (SOURCE / "systemd/upcard.service").read_text()
    assert (service("DropInPaths"), service("NRestarts")) == ("", "0")
    pid = service("MainPID")
    expect(Path(f"/proc/{pid}/status").read_text(), "NoNewPrivs:\t1", "Seccomp:\t2")
    assert Path(f"/proc/{pid}").owner() == "upcard"
    assert board.holds_the_chip(pid)
    ok("with lgpio, the unit's own `upcard run` finds the header's chip, as upcard and confined")


def after(line):
    until(lambda: line in journal(), 60)
    time.sleep(2)  # the table ignores a press that comes with its question


def hits():
    return journal().count("Seat 1 hits")


def bounce(closed):
    """Five edges that end with the contact closed or open. Returns the longest gap."""
    gaps = board.switch(HIT[1], *[(closed, CHATTER), (not closed, CHATTER)] * 2, (closed, 2))
    return round(max(gaps) * 1000, 1)


def bouncing_tap():
    # Three cards cannot be doubled, so a press of any length is a tap. A long one tells chatter
    # that was debounced from chatter that was only dropped as a double tap.
    closing = bounce(closed=True)
    assert hits() == 1, f"the press took a card; its edges were up to {closing} ms apart"
    opening = bounce(closed=False)
    after("Seat 1 has 2S 3S 4S 5S (14)")
    assert hits() == 2, f"the release took two cards; its edges were up to {opening} ms apart"
    gap = max(closing, opening)
    ok(f"a tap that bounces at both ends takes one card, on release (edges up to {gap} ms apart)")


def whole_round():
    # `run` cannot stack its shoe, but it goes on with the one that is saved in its data.
    sh("systemctl stop upcard")
    stack = f"upcard sim --script /dev/null --config {CONFIG} --data {DATA} --cards '{CARDS}'"
    sh(f"sudo -u upcard {stack} && systemctl start upcard")
    pid = service("MainPID")
    time.sleep(2)
    board.press(STAND[1])
    board.press(STAND[4])
    after("Dealer peeks")
    board.press(HIT[1])
    after("Seat 1 has 2S 3S 4S (9)")
    bouncing_tap()
    board.press(HIT[1])
    after("(20)")
    board.press(STAND[1])
    after("Seat 1 stands")
    board.press(HIT[4], seconds=2)
    after("Seat 4: ")

    (record,) = map(json.loads, history().splitlines())
    seats = [(seat["seat"], seat["moves"], seat["net"]) for seat in record["seats"]]
    assert record["cards"].split() == CARDS.split(), record
    assert seats == [(1, "HHHS", 10), (4, "D", -20)], record
    assert service("MainPID") == pid
    expect(journal(), "The multiplexer does not answer")
    ok("taps and a hold on the kernel's lines play a round, which is then in `upcard history`")
