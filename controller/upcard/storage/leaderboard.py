"""How everyone has done this evening, from the ledger."""

from dataclasses import dataclass, field

from upcard.blackjack.money import Money
from upcard.contract.events import NO_SEAT, Reason
from upcard.contract.player import NO_PLAYER, Label, PlayerKind
from upcard.storage.reader import Reader
from upcard.storage.schema import LedgerRow, Row

MOST_POINTS = 120  # of a person's line on the chart


@dataclass
class Winnings:
    """One person's line on the leaderboard."""

    label: Label
    seat: int  # the last that they had
    won: Money = 0
    rounds: int = 0
    left: bool = False
    chips: list[tuple[int, Money]] = field(default_factory=list)  # after these rounds
    id: int = NO_PLAYER

    @property
    def player(self) -> str:
        """Their name, in English."""
        return str(self.label.text)

    @property
    def balance(self) -> Money:
        return self.chips[-1][1] if self.chips else 0

    def add(self, round_: int, amount: Money) -> None:
        self.chips.append((round_, self.balance + amount))
        if len(self.chips) > 2 * MOST_POINTS:
            # The first point, and the last in each equal stretch of rounds.
            step = (round_ - self.chips[0][0]) // MOST_POINTS + 1
            self.chips[1:] = {at // step: (at, chips) for at, chips in self.chips[1:]}.values()

    def take_back(self, round_: int, amount: Money) -> None:
        """A payout that was undone leaves no point on the chart."""
        before = self.balance + amount
        self.chips = [(at, chips) for at, chips in self.chips if at != round_]
        if self.balance != before:
            self.chips.append((round_, before))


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
                self._take(LedgerRow(*row))
            else:
                self.lost_rows.append(number)
        return self._best_first()

    def _best_first(self) -> list[Winnings]:
        played = [one for one in self._people.values() if one.rounds]
        return sorted(played, key=lambda one: -one.won)

    def _clear(self) -> None:
        self.lost_rows: list[int] = []
        self._people: dict[int, Winnings] = {}

    def _take(self, row: LedgerRow) -> None:
        if row.reason == Reason.NEW_EVENING:
            if row.round > self.ended[0]:  # a second one, with no round between, ends nothing more
                self.ended = row.round, self._best_first()
            self._clear()
        elif row.player != NO_PLAYER:
            self._count(row)

    def _count(self, row: LedgerRow) -> None:
        if row.player not in self._people:
            self._people[row.player] = Winnings(Label(), row.seat, id=row.player)
        one = self._people[row.player]
        if row.seat != NO_SEAT:
            one.seat = row.seat
        one.label = Label.of(PlayerKind(row.kind), row.name, one.seat, row.ordinal)
        match row.reason:
            case Reason.ROUND:
                one.add(row.round, row.amount)
                one.won += row.amount
                one.rounds += 1
            case Reason.REVERSAL:
                one.take_back(row.round, row.amount)
                one.won += row.amount
                one.rounds -= 1
            case Reason.BUY_IN | Reason.OPERATOR:
                one.add(row.round, row.amount)
            case Reason.CASH_OUT:
                one.left = True
