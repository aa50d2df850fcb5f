"""Turn lamps and the buzzer."""

import logging
import queue
import threading
from collections import deque
from collections.abc import Callable
from enum import Enum

from gpiozero import DigitalOutputDevice, Factory

from upcard.config.wiring import Wiring
from upcard.contract import events
from upcard.contract.events import Event, Update
from upcard.contract.timing import NEVER, Millis
from upcard.devices.platform import claiming
from upcard.errors import UpcardError

_HURRY_FROM = 3  # seconds left


class Sound(Enum):
    """Milliseconds on, off, on and so forth. Of several at once, the first is heard."""

    TROUBLE = (400,)
    HURRY = (30, 50, 30)
    TURN = (60,)
    WIN = (50, 50, 50, 50, 140)
    CARD = (10,)


_HEARD = {"off": (), "some": (Sound.TROUBLE, Sound.HURRY, Sound.TURN), "all": tuple(Sound)}


class Signals:
    """Owns the lamps' and the buzzer's pins, and the sound that is playing."""

    def __init__(self, wiring: Wiring, pins: Factory) -> None:
        self.wakeup = threading.Event()
        self._outputs: dict[int, DigitalOutputDevice] = {}
        self._wiring, self._pins = wiring, pins
        self._lamps, self._buzzer = wiring.lamps, wiring.buzzer
        for pin in filter(None, [*wiring.lamps.values(), wiring.buzzer]):
            self._claim(pin, self.close)
        self._updates: queue.SimpleQueue[Update] = queue.SimpleQueue()
        self._sound: str | None = None  # the setting, as of the last update
        self._flips: deque[Millis] = deque()  # when the buzzer next changes

    def on_update(self, update: Update) -> None:
        """From any thread."""
        if self._outputs or update.view.settings.sound != "off":
            self._updates.put(update)
            self.wakeup.set()

    def step(self, now: Millis) -> Millis:
        sounds: set[Sound | None] = set()
        for view, happened, _ in (self._updates.get() for _ in range(self._updates.qsize())):
            for seat, pin in self._lamps.items():
                self._outputs[pin].value = view.seats[seat - 1].prompt.in_round and not view.pause
            if self._sound:  # the table starts in silence
                sounds.update(map(_sound_of, happened))
            if view.settings.sound != "off" and self._sound in (None, "off"):
                self._find_buzzer()
            self._sound = view.settings.sound
        if sound := next((s for s in _HEARD[self._sound or "off"] if s in sounds), None):
            self._start(sound, now)
        while self._flips and self._flips[0] <= now:
            self._flips.popleft()
        if self._buzzer is not None:
            self._outputs[self._buzzer].value = len(self._flips) % 2
        return self._flips[0] if self._flips else NEVER

    def close(self) -> None:
        for output in self._outputs.values():
            output.off()
            output.close()

    def _claim(self, pin: int, give_back: Callable[[], None] = lambda: None) -> None:
        with claiming(pin, give_back):
            self._outputs[pin] = DigitalOutputDevice(pin, pin_factory=self._pins)

    def _find_buzzer(self) -> None:
        """The operator has turned the sound on. A pin that cannot be had must not end the game."""
        try:
            if self._buzzer is None:
                self._claim(self._wiring.buzzer_pin)
                self._buzzer = self._wiring.buzzer_pin
        except UpcardError as error:
            logging.getLogger(__name__).warning("No buzzer. %s", error)

    def _start(self, sound: Sound, now: Millis) -> None:
        self._flips = deque(now + sum(sound.value[: i + 1]) for i in range(len(sound.value)))


def _sound_of(event: Event) -> Sound | None:
    match event:
        case events.Paused():
            return Sound.TROUBLE
        case events.CountdownTicked(_, seconds) if seconds <= _HURRY_FROM:
            return Sound.HURRY
        case events.TurnStarted():
            return Sound.TURN
        case events.RoundSettled(_, record) if any(seat["net"] > 0 for seat in record["seats"]):
            return Sound.WIN
    return Sound.CARD if isinstance(event, events.CardShown) else None
