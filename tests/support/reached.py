"""Cheaper ways to the gallery's states, which many tests visit."""

from contextlib import closing
from functools import cache
from typing import NamedTuple

import pytest

from support.gallery import reach
from support.tables import Evening, screens_of
from support.unlit import leave_displays_unlit


class Reached(NamedTuple):
    evening: Evening  # closed, and only to be looked at
    screens: dict  # by display
    pixels: dict  # the bytes of each modelled display's picture


@cache
def reached(state):
    """It is played once, for all the tests that ask."""
    with closing(reach(state)) as evening:
        screens = screens_of(evening.app.displays.scene)
        pixels = {n: evening.hardware.picture(n).tobytes() for n in evening.hardware.displays}
        return Reached(evening, screens, pixels)


def reach_unlit(state):
    """A new evening in that state, with no pixels sent unless its script breaks a display."""
    with pytest.MonkeyPatch.context() as patch:
        if "fault display" not in state[2]:
            leave_displays_unlit(patch)
        return reach(state)
