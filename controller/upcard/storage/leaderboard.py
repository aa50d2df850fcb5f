"""How everyone has done this evening, from the ledger.

A `Tally` takes the ledger's rows in order, each once. A long evening has too many to read while a
page waits, so a leaderboard goes on from the tally in the checkpoint, which scorekeeper.py keeps
close to the ledger's end. A tally is good only while the ledger still has the last row it took.
"""

from dataclasses import dataclass, field

from upcard.blackjack.money import Money
from upcard.contract.events import NO_SEAT, Reason
from upcard.contract.player import NO_PLAYER, Label, PlayerKind
from upcard.storage import checkpoint
from upcard.storage.reader import Reader
from upcard.storage.schema import LedgerRow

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
            self._thin_out(round_)

    def take_back(self, round_: int, amount: Money) -> None:
        """A payout that was undone leaves no point on the chart."""
        before = self.balance + amount
        self.chips = [(at, chips) for at, chips in self.chips if at != round_]
        if self.balance != before:
            self.chips.append((round_, before))

    def _thin_out(self, round_: int) -> None:
        """Keeps the first point, and the last in each equal span of rounds."""
        first, *later = self.chips
        span = (round_ - first[0]) // MOST_POINTS + 1
        last_in_span = {at // span: (at, chips) for at, chips in later}
        self.chips = [first, *last_in_span.values()]


@dataclass
class Tally:
    """The standings as far as the ledger has been read."""

    next_row: int
    last: LedgerRow | None = None  # the last sound row
    people: dict[int, Winnings] = field(default_factory=dict)  # by id
    lost_rows: list[int] = field(default_factory=list)
    ended_after: int = 0  # the round after which the last evening ended
    last_evening: list[Winnings] = field(default_factory=list)

    @classmethod
    def afresh(cls, reader: Reader) -> "Tally":
        """It begins with the last evening, whose standings are shown too."""
        this_evening = reader.newest.evening_start()
        return cls(next_row=reader.newest.evening_start(before=this_evening))

    def fits(self, reader: Reader) -> bool:
        """Not once the ledger has gone back to its backup, or a lost row has been found."""
        if self.last is None or reader.row("ledger", self.last.id) != self.last:
            return False
        if self.next_row > reader.newest.ends["ledger"] + 1:
            return False
        return not any(reader.row("ledger", number) for number in self.lost_rows[-1:])

    def best_first(self) -> list[Winnings]:
        played = [one for one in self.people.values() if one.rounds]
        return sorted(played, key=lambda one: -one.won)

    def take(self, number: int, row: LedgerRow | None) -> None:
        self.next_row = number + 1
        if row is None:
            self.lost_rows.append(number)
            return
        self.last = row
        if row.reason == Reason.NEW_EVENING:
            self._end_evening(row.round)
        elif row.player != NO_PLAYER:
            self._count(row)

    def _end_evening(self, round_: int) -> None:
        if round_ > self.ended_after:  # a second one, with no round between, ends nothing more
            self.ended_after = round_
            self.last_evening = self.best_first()
        self.people = {}
        self.lost_rows = []

    def _count(self, row: LedgerRow) -> None:
        if row.player not in self.people:
            self.people[row.player] = Winnings(Label(), row.seat, id=row.player)
        one = self.people[row.player]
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


@dataclass
class _Saved:
    """The leaderboard's part of the checkpoint."""

    tally: Tally


class Leaderboard:
    """Follows the ledger from one reading to the next."""

    def __init__(self) -> None:
        self._tally = Tally(next_row=1)

    @property
    def lost_rows(self) -> list[int]:
        return self._tally.lost_rows

    @property
    def ended(self) -> tuple[int, list[Winnings]]:
        """After which round the last evening ended, and its standings."""
        return self._tally.ended_after, self._tally.last_evening

    def read(self, reader: Reader) -> list[Winnings]:
        """Those who have played, best first."""
        if not self._tally.fits(reader):
            self._tally = _resume(reader)
        for number, row in reader.ledger(self._tally.next_row):
            self._tally.take(number, row)
        return self._tally.best_first()


def _resume(reader: Reader) -> Tally:
    saved = checkpoint.load(reader.folder, _Saved)
    if saved and saved.tally.fits(reader):
        return saved.tally
    return Tally.afresh(reader)
