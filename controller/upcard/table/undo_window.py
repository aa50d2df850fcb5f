"""Keeps the dealer's undo open after a round, by holding back the changes that would end it.

They wait for the next deal. If that keeps someone from playing, they wait only a little.
"""

from upcard.contract.timing import NEVER, SECOND, Millis

LONGEST_HOLD_UP: Millis = 30 * SECOND


class UndoWindow:
    """Says whether the waiting changes are held back just now, and until when."""

    def __init__(self) -> None:
        self.is_holding = False
        self.deadline = NEVER
        self._opened_at: Millis | None = None

    def open(self, now: Millis) -> None:
        self._opened_at = now

    def close(self) -> None:
        self._opened_at = None
        self.release()

    def release(self) -> None:
        self.is_holding = False
        self.deadline = NEVER

    def hold(self, is_anyone_held_up: bool, now: Millis) -> None:
        if self._opened_at is None:
            return
        self.is_holding = True
        self.deadline = self._opened_at + LONGEST_HOLD_UP if is_anyone_held_up else NEVER
        if now >= self.deadline:
            self.close()
