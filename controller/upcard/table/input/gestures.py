"""One seat's two buttons: settled edges become taps and holds that answer a question."""

from dataclasses import dataclass

from upcard.contract.prompt import NOTHING, Offer, Prompt
from upcard.contract.timing import NEVER, SECOND, Millis
from upcard.table.input.debounce import Button, Edge

BAR_APPEARS: Millis = 400
HOLD_FIRES: Millis = 1000
BAR_STEPS = 12
DOUBLE_TAP_GUARD: Millis = 300
STUCK_AFTER: Millis = 30 * SECOND
SLOWER = 2  # "slower buttons" stretches the bar, the hold and the guard


def hold_lasts(slow: bool) -> Millis:
    return HOLD_FIRES * (SLOWER if slow else 1)


@dataclass(frozen=True)
class HoldBar:
    label: str
    steps: int  # of BAR_STEPS


@dataclass(frozen=True)
class _Press:
    button: Button | None  # None is both
    since: Millis


class Gestures:
    def __init__(self) -> None:
        self.question = NOTHING
        self.asked_at: Millis = 0
        self.slow = False
        self.stuck: set[Button] = set()
        self._down: dict[Button, Millis] = {}
        self._press: _Press | None = None  # only while it can still do something

    @property
    def busy(self) -> bool:
        return bool(self._down)

    def ask(self, question: Prompt, now: Millis) -> None:
        """A new question drops whatever press was under way."""
        if question != self.question:
            self.question, self.asked_at, self._press = question, now, None

    def feel(self, edge: Edge) -> Offer | None:
        """Takes a settled edge, and returns the tap that it completes."""
        if edge.down:
            self._begin(edge)
            return None
        if edge.button in self.stuck:
            self.stuck.remove(edge.button)
            return None
        del self._down[edge.button]
        press, hold, self._press = self._press, self._hold(), None
        if press is None or press.button is None:
            return None
        if hold and edge.at - press.since >= self._stretched(BAR_APPEARS):
            return hold if hold.needs else None
        return self.question.tap_hit if press.button is Button.HIT else self.question.tap_stand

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
        if hold is None or hold.needs or now < self._bar_at():
            return None
        return HoldBar(hold.label, min(BAR_STEPS, 1 + (now - self._bar_at()) // self._bar_step))

    def deadline(self, now: Millis) -> Millis:
        stuck = min((since + STUCK_AFTER + 1 for since in self._down.values()), default=NEVER)
        if self._hold() is None:
            return stuck
        if now < self._bar_at():
            return min(stuck, self._bar_at())
        return min(stuck, now + self._bar_step - (now - self._bar_at()) % self._bar_step)

    def _begin(self, edge: Edge) -> None:
        guard = self._stretched(DOUBLE_TAP_GUARD) if self.question.guarded else 0
        if self._down:
            self._press = self._press and _Press(None, edge.at)
        elif edge.at >= self.asked_at + guard:
            self._press = _Press(edge.button, edge.at)
        self._down[edge.button] = edge.at

    def _hold(self) -> Offer | None:
        if self._press is None:
            return None
        if self._press.button is None:
            return self.question.hold_both
        is_hit = self._press.button is Button.HIT
        return self.question.hold_hit if is_hit else self.question.hold_stand

    def _after(self, span: Millis) -> Millis:
        return self._press.since + self._stretched(span) if self._press else NEVER

    def _bar_at(self) -> Millis:
        return self._after(BAR_APPEARS)

    def _fires_at(self, hold: Offer) -> Millis:
        return self._after(BAR_APPEARS if hold.needs else HOLD_FIRES)

    @property
    def _bar_step(self) -> Millis:
        return self._stretched(HOLD_FIRES - BAR_APPEARS) // BAR_STEPS

    def _stretched(self, span: Millis) -> Millis:
        return span * SLOWER if self.slow else span
