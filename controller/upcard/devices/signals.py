"""Turn lamps and the buzzer."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from enum import Enum

from gpiozero import DigitalOutputDevice, Factory

from upcard.config.wiring import Wiring
from upcard.contract.timing import NEVER, Millis
from upcard.contract.view import Light, Phase, View
from upcard.devices.platform import claiming
from upcard.errors import UpcardError

_HURRY_FROM = 3  # seconds left


class Sound(Enum):
    """Milliseconds on, off, on and so forth."""

    TROUBLE = (400,)
    HURRY = (30, 50, 30)
    TURN = (60,)
    WIN = (50, 50, 50, 50, 140)
    CARD = (10,)


_HEARD = {"off": (), "some": (Sound.TROUBLE, Sound.HURRY, Sound.TURN), "all": tuple(Sound)}


class Signals:
    def __init__(self, wiring: Wiring, pins: Factory) -> None:
        self.wakeup = threading.Event()
        self._outputs: dict[int, DigitalOutputDevice] = {}
        self._wiring, self._pins = wiring, pins
        self._lamps, self._buzzer = wiring.lamps, wiring.buzzer
        for pin in filter(None, [*wiring.lamps.values(), wiring.buzzer]):
            self._claim(pin, self.close)
        self._latest: View | None = None
        self._seen: View | None = None
        self._flips: deque[Millis] = deque()  # when the buzzer next changes

    def show(self, view: View) -> None:
        """From any thread."""
        if self._outputs or view.sound != "off":
            self._latest = view
            self.wakeup.set()

    def step(self, now: Millis) -> Millis:
        if (view := self._latest) is not None and view is not self._seen:
            for seat, pin in self._lamps.items():
                self._outputs[pin].value = seat in _deciding(view)
            if view.sound != "off" and (self._seen is None or self._seen.sound == "off"):
                self._find_buzzer()
            sounds = _sounds(self._seen, view) if self._seen else {}
            if sound := next((s for s in _HEARD[view.sound] if sounds.get(s)), None):
                self._start(sound, now)
            self._seen = view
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


def _deciding(view: View) -> set[int]:
    if view.phase is not Phase.PLAYING or view.light is Light.DARK:
        return set()
    return {seat.seat for seat in view.seats if seat.question.in_round}


def _cards(view: View) -> int:
    hands = (view.dealer, *(hand for seat in view.seats for hand in seat.hands))
    return sum(card is not None for hand in hands for card in hand.cards)


def _sounds(before: View, view: View) -> dict[Sound, bool]:
    seats = list(zip(before.seats, view.seats, strict=True))
    return {
        Sound.TROUBLE: view.phase is Phase.PAUSED and before.phase is not Phase.PAUSED,
        Sound.HURRY: any(
            new.seconds_left != old.seconds_left and 0 < (new.seconds_left or 0) <= _HURRY_FROM
            for old, new in seats
        ),
        Sound.TURN: bool(_deciding(view) - _deciding(before)),
        Sound.WIN: any(old.net is None and (new.net or 0) > 0 for old, new in seats),
        Sound.CARD: _cards(view) != _cards(before),
    }
