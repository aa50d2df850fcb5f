"""Raw button edges in, settled ones out."""

from upcard.contract.commands import Edge
from upcard.contract.prompt import Button
from upcard.contract.timing import NEVER, Millis


class Debouncer:
    """An edge counts once the level has stayed for `steady`, so spikes and chatter vanish."""

    def __init__(self, steady: Millis) -> None:
        self._steady = steady
        self._down: set[tuple[int, Button]] = set()
        self._pending: dict[tuple[int, Button], Edge] = {}

    def add(self, edge: Edge) -> None:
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
        edge = min(self._pending.values(), key=lambda edge: edge.at)
        del self._pending[edge.seat, edge.button]
        self._down ^= {(edge.seat, edge.button)}
        return edge

    def is_settling(self, seat: int) -> bool:
        return any(edge.seat == seat for edge in self._pending.values())

    @property
    def deadline(self) -> Millis:
        return min((edge.at + self._steady for edge in self._pending.values()), default=NEVER)
