"""Leaves a config's mistake on the displays, for an owner who has no terminal open."""

from upcard.config.mistakes import ConfigError
from upcard.config.wiring import Wiring
from upcard.contract.view import Light
from upcard.devices.displays.scheduler import DisplayScheduler
from upcard.devices.platform import Platform
from upcard.screens.compose.scene import Scene
from upcard.screens.model import Line, Message, Screen


def show_config_error(error: ConfigError, wiring: Wiring, platform: Platform) -> None:
    first = error.mistakes[0]
    where = f"table.toml line {first.line}" if first.line else "table.toml"
    screen = Screen(
        Line(middle=(where,)),
        Message("", str(first)),
        hint=Line(middle=("Fix it, then restart",)),
        lit=True,
    )
    writer = DisplayScheduler(wiring, platform, lambda troubles: None)
    # Dim, since it may stand for days.
    writer.show(Scene(dict.fromkeys(wiring.displays, screen), Light.DIM))
    while writer.step(0) == 0:
        pass
