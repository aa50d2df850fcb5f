"""When the deal starts."""

from collections.abc import Collection

from upcard.contract.timing import COUNTDOWN, NEVER, SECOND, Millis
from upcard.table.seats.seat import Seat

QUICK_DEAL: Millis = 2 * SECOND
REGULAR_FOR = 3  # rounds


class Betting:
    def __init__(self, cold: bool) -> None:
        self.cold = cold  # after start-up or idling, nobody knows who is at the table
        self.deal_at: Millis = NEVER
        self._countdown_ends: Millis = NEVER

    def reckon(self, seats: Collection[Seat], rounds_played: int, now: Millis) -> None:
        """Works out `deal_at` from who is ready."""
        seats = [seat for seat in seats if not seat.bot]  # computers join whenever people deal
        if not seats:
            self.deal_at = min(self.deal_at, now + QUICK_DEAL)
            return
        ready = [seat.ready_at for seat in seats if seat.ready_at is not None]
        if not ready:
            self.deal_at = self._countdown_ends = NEVER
            return
        self._countdown_ends = min(self._countdown_ends, min(ready) + COUNTDOWN)
        awaited = any(
            seat.seen_in is not None and rounds_played - seat.seen_in < REGULAR_FOR
            for seat in seats
            if not seat.ready
        )
        if len(ready) == len(seats):
            self.deal_at = max(ready)
        elif self.cold or awaited:
            self.deal_at = self._countdown_ends
        else:
            self.deal_at = min(self._countdown_ends, max(ready) + QUICK_DEAL)
