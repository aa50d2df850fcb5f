"""What one player has got right and wrong."""

from collections import Counter
from collections.abc import Container, Sequence
from typing import Any, Self

from upcard.blackjack.chart import Cell
from upcard.contract.events import Snapshot
from upcard.contract.trainer import Judgement, Scorecard

MOST_HANDS = 12  # that are remembered as missed, since they are saved with every move
# A missed flash card comes back after so many. Each right answer moves it on, until it is dropped.
GAPS = (3, 8, 20)


class Progress:
    """Owns a player's record, and when each missed hand comes back in practice."""

    def __init__(self) -> None:
        self.record = Scorecard()
        self._missed: Counter[Cell] = Counter()
        self._due: dict[Cell, tuple[int, int]] = {}  # after how many flash cards, and by which gap
        self._counted = [0, 0]  # a round, and how many of its decisions: an undo settles it twice

    def add_round(self, number: int, judgements: Sequence[Judgement], in_chips: bool) -> None:
        counted = self._counted[1] if self._counted[0] == number else 0
        self._counted = [number, len(judgements)]
        for one in judgements[counted:]:
            was = self.record
            self.record = was._replace(
                decisions=was.decisions + 1,
                mistakes=was.mistakes + one.is_mistake,
                streak=0 if one.is_mistake else was.streak + 1,
                cost=was.cost + one.cost * (one.is_mistake and in_chips),
            )
            if one.is_mistake and one.cell:
                self._miss(one.cell, gap=0)

    def add_flash_card(self, cell: Cell, right: bool) -> None:
        practised, rights = self.record.practised + 1, self.record.practised_right + right
        self.record = self.record._replace(practised=practised, practised_right=rights)
        if not right:
            self._miss(cell, GAPS[0])
        elif (was := self._due.pop(cell, None)) and (
            gap := next((g for g in GAPS if g > was[1]), 0)
        ):
            self._due[cell] = practised + gap, gap

    def due(self, among: Container[Cell]) -> Cell | None:
        """The missed hand that has waited longest for its turn, if that has come."""
        come = [c for c, (at, _) in self._due.items() if at <= self.record.practised and c in among]
        return min(come, key=self._due.__getitem__, default=None)

    def snapshot(self) -> Snapshot | None:
        if not (self.record.decisions or self.record.practised):
            return None
        return {
            "record": {k: v for k, v in self.record._asdict().items() if k != "missed"},
            "missed": [[*cell, times] for cell, times in self._missed.items()],
            "due": [[*cell, *when] for cell, when in self._due.items()],
            "counted": self._counted,
        }

    @classmethod
    def restored(cls, saved: Snapshot | None) -> Self:
        progress = cls()
        if saved:
            progress._missed = Counter({_cell(one): one[3] for one in saved["missed"]})
            progress._due = {_cell(one): (one[3], one[4]) for one in saved["due"]}
            progress._counted = saved["counted"]
            progress.record = Scorecard(**saved["record"], missed=tuple(progress._missed))
        return progress

    def _miss(self, cell: Cell, gap: int) -> None:
        if cell not in self._missed and len(self._missed) >= MOST_HANDS:
            rarest, _ = self._missed.popitem()
            self._due.pop(rarest, None)
        self._missed[cell] += 1
        self._missed = Counter(dict(self._missed.most_common()))
        self._due[cell] = self.record.practised + gap, gap
        self.record = self.record._replace(missed=tuple(self._missed))


def _cell(saved: list[Any]) -> Cell:
    return Cell(*saved[:3])
