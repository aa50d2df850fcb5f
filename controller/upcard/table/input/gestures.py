"""One seat's buttons: settled edges become taps and holds that answer a prompt."""

from typing import NamedTuple

from upcard.contract.commands import Edge
from upcard.contract.prompt import HOLD_FIRES, SLOWER, Button, Gesture, Offer, Prompt, Topic
from upcard.contract.timing import NEVER, SECOND, Millis
from upcard.contract.view import BAR_STEPS, HoldBar

BAR_APPEARS: Millis = 400
DOUBLE_TAP_GUARD: Millis = 300
STUCK_AFTER: Millis = 30 * SECOND
_GUARDED = (Topic.INSURANCE, Topic.MOVE, Topic.PAUSE, Topic.VOID)


class _Press(NamedTuple):
    buttons: frozenset[Button]
    since: Millis


class Gestures:
    """Owns one seat's prompt, and the press that may answer it."""

    def __init__(self) -> None:
        self.prompt = Prompt()
        self.stuck: set[Button] = set()
        self._asked_at: Millis = 0
        self._stretch = 1
        self._down: dict[Button, Millis] = {}
        self._press: _Press | None = None  # only while it can still do something

    @property
    def busy(self) -> bool:
        return bool(self._down)

    def ask(self, prompt: Prompt, slow: bool, now: Millis) -> None:
        """A new prompt drops whatever press was under way."""
        self._stretch = SLOWER if slow else 1
        if prompt != self.prompt:
            self.prompt, self._asked_at, self._press = prompt, now, None

    def on_edge(self, edge: Edge) -> Offer | None:
        """Takes a settled edge, and returns the tap that it completes."""
        if edge.down:
            self._begin(edge)
            return None
        if edge.button in self.stuck:
            self.stuck.remove(edge.button)
            return None
        del self._down[edge.button]
        press, hold, bar_at, self._press = self._press, self._hold(), self._bar_at, None
        if hold and edge.at >= bar_at:
            return hold if hold.needs else None
        return self.prompt.offer(Gesture(press.buttons)) if press else None

    def held(self, now: Millis) -> Offer | None:
        """The hold that fires now. One that lacks the chips fires early, to say so."""
        hold = self._hold()
        if hold is None or now < self._fires_at(hold):
            return None
        self._press = None
        return hold

    def find_stuck(self, now: Millis) -> list[Button]:
        found = [button for button, since in self._down.items() if now - since > STUCK_AFTER]
        for button in found:
            del self._down[button]
            self.stuck.add(button)
            self._press = None
        return found

    def bar(self, now: Millis) -> HoldBar | None:
        hold = self._hold()
        if hold is None or hold.needs or now < self._bar_at:
            return None
        return HoldBar(hold.label, min(BAR_STEPS, 1 + (now - self._bar_at) // self._bar_step))

    def deadline(self, now: Millis) -> Millis:
        stuck = min((since + STUCK_AFTER + 1 for since in self._down.values()), default=NEVER)
        if (hold := self._hold()) is None:
            return stuck
        next_step = now + self._bar_step - (now - self._bar_at) % self._bar_step
        return min(stuck, self._fires_at(hold), self._bar_at if now < self._bar_at else next_step)

    def _begin(self, edge: Edge) -> None:
        guard = DOUBLE_TAP_GUARD * self._stretch if self.prompt.topic in _GUARDED else 0
        if self._press:
            self._press = _Press(self._press.buttons | {edge.button}, edge.at)
        elif not self._down and edge.at >= self._asked_at + guard:
            self._press = _Press(frozenset({edge.button}), edge.at)
        self._down[edge.button] = edge.at

    def _hold(self) -> Offer | None:
        return self.prompt.offer(Gesture(self._press.buttons, held=True)) if self._press else None

    def _after(self, span: Millis) -> Millis:
        return self._press.since + span * self._stretch if self._press else NEVER

    def _fires_at(self, hold: Offer) -> Millis:
        return self._after(BAR_APPEARS if hold.needs else HOLD_FIRES)

    @property
    def _bar_at(self) -> Millis:
        return self._after(BAR_APPEARS)

    @property
    def _bar_step(self) -> Millis:
        return (HOLD_FIRES - BAR_APPEARS) * self._stretch // BAR_STEPS
