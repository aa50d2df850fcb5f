"""Every seat's buttons: raw edges in, choices out."""

from collections.abc import Iterable
from typing import NamedTuple

from upcard.contract.commands import Edge
from upcard.contract.debounce import Debouncer
from upcard.contract.events import Event, TurnStarted
from upcard.contract.prompt import Button, Offer, Prompt
from upcard.contract.timing import Millis
from upcard.table import commentary
from upcard.table.input.gestures import Gestures


class Choice(NamedTuple):
    """The offer that a seat's gesture picked."""

    seat: int
    offer: Offer


class Controls:
    """Owns every press, from its first edge until it is a choice or is dropped."""

    def __init__(self, seats: Iterable[int], debounce: Millis, events: list[Event]) -> None:
        self.gestures = {seat: Gestures() for seat in seats}
        self.last_seat: int | None = None  # to choose anything
        self._debouncer, self._events = Debouncer(debounce), events

    def add(self, edge: Edge) -> None:
        self._debouncer.add(edge)

    def found_down(self, seat: int, button: Button) -> None:
        self._debouncer.assume_down(seat, button)
        self.gestures[seat].stuck.add(button)
        self._events.append(commentary.stuck(seat, button))

    def ask(self, seat: int, prompt: Prompt, slow: bool, now: Millis) -> None:
        if prompt.in_round and not self.gestures[seat].prompt.in_round:
            self._events.append(TurnStarted(seat))
        self.gestures[seat].ask(prompt, slow, now)

    def step(self, now: Millis) -> tuple[list[int], Choice | None]:
        """The seats where a button went down, and at most one choice.

        A choice can change what the next press means, so that press waits for the next step.
        """
        touched: list[int] = []
        while edge := self._debouncer.take(now):
            if edge.button in self.gestures[edge.seat].stuck:
                self._events.append(commentary.freed(edge.seat, edge.button))
            touched += [edge.seat] * edge.down
            if offer := self.gestures[edge.seat].on_edge(edge):
                self.last_seat = edge.seat
                return touched, Choice(edge.seat, offer)
        for seat, gestures in self._steady():
            if offer := gestures.held(now):
                self.last_seat = seat
                return touched, Choice(seat, offer)
            self._events += [commentary.stuck(seat, button) for button in gestures.find_stuck(now)]
        return touched, None

    def deadline(self, now: Millis) -> Millis:
        return min([self._debouncer.deadline, *(one.deadline(now) for _, one in self._steady())])

    def _steady(self) -> list[tuple[int, Gestures]]:
        """A hold waits while an edge settles, since that edge may be the player letting go."""
        busy = ((seat, gestures) for seat, gestures in self.gestures.items() if gestures.busy)
        return [(seat, one) for seat, one in busy if not self._debouncer.is_settling(seat)]
