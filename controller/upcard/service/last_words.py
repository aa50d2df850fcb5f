"""Leaves a config's mistake on the displays, for an owner who has no terminal open."""

from upcard.config.mistakes import ConfigError
from upcard.config.wiring import Wiring
from upcard.devices.wires import Wires
from upcard.devices.writer import DisplayWriter
from upcard.screens.scene import Scene
from upcard.screens.screen import Line, Message, Screen
from upcard.table.view import Light


def show_mistake(error: ConfigError, wiring: Wiring, wires: Wires) -> None:
    first = error.mistakes[0]
    where = f"table.toml line {first.line}" if first.line else "table.toml"
    screen = Screen(
        Line(middle=(where,)),
        Message("", str(first)),
        hint=Line(middle=("Fix it, then restart",)),
        lit=True,
    )
    writer = DisplayWriter(wiring, wires, lambda troubles: None)
    # Dim, since it may stand for days.
    writer.show(Scene(dict.fromkeys(wiring.displays, screen), Light.DIM))
    while writer.step(0) == 0:
        pass
