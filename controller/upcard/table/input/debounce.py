"""Raw button edges in, settled ones out."""

from enum import StrEnum
from typing import NamedTuple

from upcard.contract.timing import NEVER, Millis


class Button(StrEnum):
    HIT = "hit"
    STAND = "stand"


class Edge(NamedTuple):
    seat: int
    button: Button
    down: bool
    at: Millis


class Debouncer:
    """An edge counts once the level has stayed for `steady`, so spikes and chatter vanish."""

    def __init__(self, steady: Millis) -> None:
        self.steady = steady
        self._down: set[tuple[int, Button]] = set()
        self._pending: dict[tuple[int, Button], Edge] = {}

    def add(self, edge: Edge) -> None:
        wire = edge.seat, edge.button
        if edge.down == (wire in self._down):
            self._pending.pop(wire, None)
        else:
            self._pending.setdefault(wire, edge)

    def assume_down(self, seat: int, button: Button) -> None:
        self._down.add((seat, button))

    def settled(self, now: Millis) -> list[Edge]:
        """The edges that have now lasted, oldest first, each with the time it really came."""
        edges = [edge for edge in self._pending.values() if edge.at + self.steady <= now]
        for edge in edges:
            del self._pending[edge.seat, edge.button]
            self._down ^= {(edge.seat, edge.button)}
        return sorted(edges, key=lambda edge: edge.at)

    def in_doubt(self, seat: int) -> bool:
        return any(edge.seat == seat for edge in self._pending.values())

    @property
    def deadline(self) -> Millis:
        return min((edge.at + self.steady for edge in self._pending.values()), default=NEVER)
