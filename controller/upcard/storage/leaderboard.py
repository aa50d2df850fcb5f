"""How everyone has done this evening, from the ledger."""

from collections import deque
from dataclasses import dataclass, field

from upcard.blackjack.money import Money
from upcard.contract.events import Reason
from upcard.storage.reader import Reader
from upcard.storage.schema import Row

MOST_POINTS = 120  # of a person's line on the chart


@dataclass
class Winnings:
    """One person's line on the leaderboard."""

    player: str
    seat: int
    won: Money = 0
    rounds: int = 0
    left: bool = False
    chips: list[tuple[int, Money]] = field(default_factory=list)  # after these rounds

    def add(self, round_: int, amount: Money) -> None:
        self.chips.append((round_, amount + (self.chips[-1][1] if self.chips else 0)))
        if len(self.chips) > 2 * MOST_POINTS:
            # The first point, and the last in each equal stretch of rounds.
            step = (round_ - self.chips[0][0]) // MOST_POINTS + 1
            self.chips[1:] = {at // step: (at, chips) for at, chips in self.chips[1:]}.values()


class Leaderboard:
    """Owns the standings as far as the ledger has been read, so that each row is read once."""

    def __init__(self) -> None:
        self._last: tuple[int, Row | None] | None = None
        self.ended: tuple[int, list[Winnings]] = 0, []  # the last evening, and after which round
        self._clear()

    def read(self, reader: Reader) -> list[Winnings]:
        """Those who have played, best first."""
        if self._last and next(reader.rows("ledger", self._last[0]), None) != self._last:
            self._last = None  # the ledger went back to its backup
            self._clear()
        start = reader.newest.evening_start
        first = self._last[0] + 1 if self._last else start(before=start())
        for number, row in reader.rows("ledger", first):
            self._last = number, row
            if row:
                self._take(*row[2:])
            else:
                self.lost_rows.append(number)
        return self._best_first()

    def _best_first(self) -> list[Winnings]:
        return sorted((one for one in self._people if one.rounds), key=lambda one: -one.won)

    def _clear(self) -> None:
        self.lost_rows: list[int] = []
        self._people: list[Winnings] = []
        self._here: dict[str | int, Winnings] = {}  # by name, or with none by seat
        self._changing: deque[Winnings] = deque()  # between the two rows of a move or a new name

    def _take(self, round_: int, seat: int, player: str, amount: Money, reason: str) -> None:
        key = player or seat
        if reason == Reason.NEW_EVENING:
            if round_ > self.ended[0]:  # a second one, with no round between, ends nothing more
                self.ended = round_, self._best_first()
            self._clear()
        elif self._changing and reason in (Reason.NAMED, Reason.MOVE_IN):
            one = self._here[key] = self._changing.popleft()
            one.player, one.seat = player, seat
        elif reason not in (Reason.LEAVE, Reason.RETURN, Reason.VOID, Reason.MOVE_IN):
            if key not in self._here:
                self._people.append(self._here.setdefault(key, Winnings(player, seat)))
            one = self._here[key]
            if reason in (Reason.NAMED, Reason.MOVE_OUT):
                self._changing.append(self._here.pop(key))
            elif reason == Reason.CASH_OUT:
                self._here.pop(key).left = True
            else:
                one.add(round_, amount)
                one.won += amount * (reason in (Reason.ROUND, Reason.REVERSAL))
                one.rounds += (reason == Reason.ROUND) - (reason == Reason.REVERSAL)
