"""Spares a test that never looks at a display the painting and sending, half of its time."""

import pytest

from upcard.contract.timing import NEVER
from upcard.runtime.displays import Displays
from upcard.sim.hardware.platform import MockPlatform


def leave_displays_unlit(monkeypatch):
    """Every screen is still composed. A test that then looks at a display, or breaks one, fails."""
    set_fault = MockPlatform.set_fault

    def compose(displays, now):
        scene = displays.scene
        for number in scene.order:
            scene.screen(number)
        return NEVER

    def refuse(*_):
        pytest.fail("This test needs the displays, so it cannot be marked no_pixels.")

    def set_other_fault(hardware, fault, present):
        if fault.part.startswith(("display", "multiplexer")):
            refuse()
        set_fault(hardware, fault, present)

    monkeypatch.setattr(Displays, "step", compose)
    monkeypatch.setattr(MockPlatform, "picture", refuse)
    monkeypatch.setattr(MockPlatform, "set_fault", set_other_fault)
