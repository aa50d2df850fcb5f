"""Every seat's buttons: raw edges in, chosen offers out."""

from collections.abc import Callable

from upcard.contract.events import Event, Remark
from upcard.contract.prompt import Offer
from upcard.contract.timing import Millis
from upcard.table.input.debounce import Button, Debouncer, Edge
from upcard.table.seats.seat import Seat


class Controls:
    def __init__(self, seats: dict[int, Seat], debounce: Millis, events: list[Event]) -> None:
        self._seats, self._events = seats, events
        self._debouncer = Debouncer(debounce)

    def add(self, edge: Edge) -> None:
        self._debouncer.add(edge)

    def found_down(self, seat: int, button: Button) -> None:
        """A button that is down at start-up is stuck."""
        self._debouncer.assume_down(seat, button)
        self._seats[seat].gestures.stuck.add(button)
        self._report_stuck(seat, button)

    def step(
        self, now: Millis, touched: Callable[[Seat], None], chose: Callable[[Seat, Offer], None]
    ) -> None:
        """Calls back one at a time, since each choice can change what the next press means."""
        for edge in self._debouncer.settled(now):
            seat = self._seats[edge.seat]
            if edge.button in seat.gestures.stuck:
                self._events.append(Remark(f"Seat {edge.seat}'s {edge.button.name} button is free"))
            if edge.down:
                touched(seat)
            if offer := seat.gestures.feel(edge):
                chose(seat, offer)
        for seat in self._steady():
            if offer := seat.gestures.held(now):
                chose(seat, offer)
            for button in seat.gestures.find_stuck(now):
                self._report_stuck(seat.number, button)

    def deadline(self, now: Millis) -> Millis:
        return min([self._debouncer.deadline, *(s.gestures.deadline(now) for s in self._steady())])

    def _steady(self) -> list[Seat]:
        """Seats with a button down and no edge settling: letting go in time must never fire."""
        return [
            seat
            for seat in self._seats.values()
            if seat.gestures.busy and not self._debouncer.in_doubt(seat.number)
        ]

    def _report_stuck(self, seat: int, button: Button) -> None:
        text = f"Seat {seat}'s {button.name} button is stuck down. Free it, or check its wires."
        self._events.append(Remark(text, warning=True))
