"""Raw button edges in, settled ones out."""

from collections import deque
from collections.abc import Iterable

from upcard.contract.commands import Edge
from upcard.contract.prompt import Button
from upcard.contract.timing import NEVER, Millis

BACKLOG: Millis = 5  # an edge that is heard late waits this long for those queued behind it
SHORTEST_RELEASE: Millis = 8  # a contact that opens for 5 ms is not let go, even if heard late


class Debouncer:
    """An edge counts once the level has stayed for `steady`, so spikes and chatter vanish.

    A release, which is what a player waits on, needs less: a bounce after it must
    still last as a press must. The cost is that a worn contact which opens for so long ends a hold.
    """

    def __init__(self, steady: Millis) -> None:
        self._steady = {True: steady, False: min(steady, max(SHORTEST_RELEASE, steady * 2 // 5))}
        self._down: set[tuple[int, Button]] = set()
        self._pending: dict[tuple[int, Button], Edge] = {}  # oldest first
        self._lasted: deque[Edge] = deque()

    def add(self, edge: Edge) -> None:
        # Edges come in order, so this one shows that nothing undid those before it.
        for earlier in list(self._pending.values()):
            if self._lasts_at(earlier) <= edge.at and earlier in self._next_of_each_seat():
                self._confirm(earlier)
        key = edge.seat, edge.button
        if edge.down == (key in self._down):
            self._pending.pop(key, None)
        else:
            self._pending.setdefault(key, edge)

    def assume_down(self, seat: int, button: Button) -> None:
        self._down.add((seat, button))

    def take(self, now: Millis) -> Edge | None:
        """The oldest edge that has now lasted, with the time it really came."""
        if now < self.deadline:
            return None
        if not self._lasted:
            self._confirm(min(self._next_of_each_seat(), key=self._due))
        return self._lasted.popleft()

    def is_settling(self, seat: int) -> bool:
        return any(edge.seat == seat for edge in (*self._pending.values(), *self._lasted))

    @property
    def deadline(self) -> Millis:
        if self._lasted:
            return self._lasts_at(self._lasted[0])
        return min(map(self._due, self._next_of_each_seat()), default=NEVER)

    def _next_of_each_seat(self) -> Iterable[Edge]:
        """A release must not overtake the other button's press, or both would pass for a tap."""
        first: dict[int, Edge] = {}
        for edge in self._pending.values():
            first.setdefault(edge.seat, edge)
        return first.values()

    def _lasts_at(self, edge: Edge) -> Millis:
        return edge.at + self._steady[edge.down]

    def _due(self, edge: Edge) -> Millis:
        return max(self._lasts_at(edge), edge.at + edge.late + BACKLOG if edge.late else 0)

    def _confirm(self, edge: Edge) -> None:
        del self._pending[edge.seat, edge.button]
        self._down ^= {(edge.seat, edge.button)}
        self._lasted.append(edge)
