"""The only user of the I2C bus. It runs apart from the game, which a slow bus never holds up."""

import contextlib
import logging
import threading
from collections.abc import Callable

from upcard.config.wiring import Wiring
from upcard.devices.bus import Bus, MultiplexerError
from upcard.devices.display import Display
from upcard.devices.wires import Wires
from upcard.screens.scene import Scene
from upcard.screens.screen import BLANK
from upcard.table.timing import NEVER, SECOND, Millis
from upcard.table.view import Light

log = logging.getLogger(__name__)
RETRY_AFTER: Millis = SECOND


class DisplayWriter:
    def __init__(self, wiring: Wiring, wires: Wires) -> None:
        self.bell = threading.Event()
        bus = Bus(wires.i2c, wiring.multiplexer)
        self._displays = {n: Display(display, bus) for n, display in wiring.displays.items()}
        full = wiring.brightness * 255 // 100
        # Some displays show nothing at all at contrast 0.
        self._contrasts = {Light.ON: full, Light.DIM: max(1, full // 16), Light.DARK: None}
        self._scene = Scene({})
        self._retry_at: dict[int, Millis] = {}

    def show(self, scene: Scene) -> None:
        """From any thread. A scene that is overtaken before its turn is never drawn."""
        self._scene = scene
        self.bell.set()

    def step(self, now: Millis) -> Millis:
        """Sends the most urgent window, so that the next step can choose again."""
        scene = self._scene
        for number, screen in scene.screens.items():
            display = self._displays[number]
            display.screen, display.contrast = screen, self._contrasts[scene.light]
            if now >= self._retry_at.get(number, now) and self._try(
                display, display.send_news, now
            ):
                return now
        return min(self._retry_at.values(), default=NEVER)

    def close(self) -> None:
        """Blanks every display that answers."""
        for display in self._displays.values():
            display.screen, display.contrast = BLANK, None
            with contextlib.suppress(OSError, MultiplexerError):
                display.oled.shine(None)

    def _try(self, display: Display, send: Callable[[], bool], now: Millis) -> bool:
        wiring = display.wiring
        try:
            sent = send()
        except (OSError, MultiplexerError):
            if wiring.number not in self._retry_at:
                log.warning("No answer from %s (%s). Check its wires.", wiring.name, wiring.place)
            self._retry_at[wiring.number] = now + RETRY_AFTER
            display.restart()
            return False
        if self._retry_at.pop(wiring.number, None):
            log.info("%s is back", wiring.name.capitalize())
        return sent
