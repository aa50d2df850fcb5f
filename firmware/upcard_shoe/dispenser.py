"""Obeys each command at most once, one at a time."""

from upcard_shoe.timer import Timer
from upcard_shoe.verbs import Verbs
from upcard_shoe.wire import Command, Wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

VERSION = 1
WATCHDOG_MS = 100  # less than a card takes from the reader to the felt
EARLIER_RUNS = 8


class Dispenser:
    """Owns the command in progress, and the last answer."""

    def __init__(
        self, boot: str, timer: Timer, wire: Wire, verbs: Verbs, feed_watchdog: "Callable[[], None]"
    ) -> None:
        self._boot = boot
        self._timer = timer
        self._wire = wire
        self._verbs = verbs
        self._feed_watchdog = feed_watchdog
        self._runs: list[str] = []  # the last of them owns the shoe
        self._number = -1
        self._answer = ""
        self._move: Generator[int, None, None] | None = None

    @property
    def flash_wanted(self) -> bool:
        return self._verbs.flash_wanted

    def step(self, now: int) -> "int | None":
        """Milliseconds until the next step, or None if idle. A beam or a byte calls for one too."""
        self._timer.now = now
        self._verbs.watch()
        wait = self._advance()
        for command in self._wire.receive():
            if wait is None:  # else it is dropped, and the host will repeat it
                self._take(command)
                wait = self._advance()
        self._feed_watchdog()
        return None if wait is None else min(wait, WATCHDOG_MS // 2)

    def _advance(self) -> "int | None":
        if self._move:
            try:
                return next(self._move)
            except StopIteration:
                self._move = None
        self._wire.flush()  # only between moves, for a write could stall with a motor on
        return None

    def _take(self, command: Command) -> None:
        hello = command.verb == "HELLO"
        if hello and command.run not in self._runs:
            self._runs = self._runs[-EARLIER_RUNS:]
            self._runs.append(command.run)
            self._number = -1
        owner = self._runs[-1:] == [command.run] and (hello or command.boot == self._boot)
        if not owner or command.number < self._number:
            self._wire.post(self._word(command, "STALE", "0"))
        elif command.number == self._number:
            self._wire.post(self._answer)
        else:
            self._number = command.number
            self._move = self._obey(command)

    def _obey(self, command: Command) -> "Generator[int, None, None]":
        status, left = yield from self._verbs.obey(command.verb)
        self._answer = self._word(command, status, left)
        self._wire.post(self._answer)

    def _word(self, command: Command, status: str, left: str) -> str:
        facts = self._verbs.facts()
        return (
            f"{self._boot} {command.run} {command.number} {status} v={VERSION} {facts} left={left}"
        )
