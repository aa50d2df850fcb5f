"""The evening's winnings, split by the start of the table in which they were won.

Two copies of one folder give the same id to each stretch that they share, so that it can be
counted once. If the folder was copied during play, one copy has more of that stretch.
"""

import copy
import hashlib
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from upcard.blackjack.money import Money
from upcard.contract.events import Reason
from upcard.storage.leaderboard import Leaderboard, Winnings
from upcard.storage.reader import Reader
from upcard.storage.schema import LedgerRow, Row
from upcard.storage.starts import Start, Starts

MOST_STRETCHES = 100


class Share(NamedTuple):
    """What one player won in one stretch."""

    place: int  # in the list of players, from 0
    won: Money
    rounds: int


class Stretch(NamedTuple):
    """The rounds from one start of the table to the next."""

    id: str
    played_here: bool  # under the name that the table has now
    results: int  # rows of the ledger that pay a round or take one back
    shares: tuple[Share, ...]


class _Score(NamedTuple):
    won: Money = 0
    rounds: int = 0


_Scores: TypeAlias = dict[int, _Score]  # by player's id


@dataclass
class _Opening:
    """Where a stretch begins.

    That is at its first round, so an undo stays in the stretch of the round that it takes back.
    """

    row: int
    start: Start | None  # with None, each round is a stretch of its own
    round: int
    facts: Row  # of that row
    results: int = 0
    id: str = ""
    before: _Scores | None = None

    def goes_on_to(self, start: Start | None, round_: int) -> bool:
        return start == self.start and (start is not None or round_ == self.round)


class SplitLeaderboard:
    """Follows the ledger, and keeps the scores as they were at the opening of each stretch."""

    def __init__(self, starts: Starts) -> None:
        self._starts = starts
        self._clear()

    def read(self, reader: Reader) -> tuple[list[Winnings], list[Stretch]]:
        """Those who have played, best first, and the latest stretches, oldest first."""
        if reader.newest.ends["ledger"] < self._last_row:  # it went back to its backup
            self._clear()
        self._find_openings(reader)
        for opening in self._openings:
            if opening.before is None:
                opening.id = _id_of(opening, reader)
                opening.before = _scores(self._leaderboard.read(_up_to(opening.row - 1, reader)))
        players = self._leaderboard.read(reader)
        stretches: list[Stretch] = []
        after = _scores(players)
        for opening in reversed(self._openings):
            before = opening.before or {}
            shares = _shares(players, before, after)
            table = opening.start.table if opening.start else None
            played_here = table == self._starts.current.table
            stretches.insert(0, Stretch(opening.id, played_here, opening.results, shares))
            after = before
        return players, stretches

    def _clear(self) -> None:
        self._leaderboard = Leaderboard()
        self._openings = deque[_Opening](maxlen=MOST_STRETCHES)
        self._last_row = 0

    def _find_openings(self, reader: Reader) -> None:
        first = self._last_row + 1 if self._last_row else reader.newest.evening_start()
        for number, row in reader.rows("ledger", first):
            self._last_row = number
            if row:
                self._take(LedgerRow(*row))

    def _take(self, row: LedgerRow) -> None:
        openings = self._openings
        if row.reason == Reason.NEW_EVENING:
            openings.clear()
        if row.reason == Reason.ROUND:
            start = self._starts.writer_of(row.id)
            if not openings or not openings[-1].goes_on_to(start, row.round):
                facts = row.time, row.seat, row.name, row.amount
                openings.append(_Opening(row.id, start, row.round, facts))
        if openings and row.reason in (Reason.ROUND, Reason.REVERSAL):
            openings[-1].results += 1


def _id_of(opening: _Opening, reader: Reader) -> str:
    if opening.start:
        return f"{opening.start.run}-{opening.row}"
    # The folder's first round tells it from a stranger that paid the same in the same second.
    first_round = next(reader.rows("rounds"), None)
    facts = ascii((opening.row, opening.facts, first_round))
    return hashlib.sha256(facts.encode()).hexdigest()[:16]


def _up_to(last_row: int, reader: Reader) -> Reader:
    """The same reader, with a ledger that ends at this row."""
    shorter = copy.copy(reader)
    shorter.newest = copy.copy(reader.newest)
    shorter.newest.ends = reader.newest.ends | {"ledger": last_row}
    return shorter


def _scores(players: list[Winnings]) -> _Scores:
    return {one.id: _Score(one.won, one.rounds) for one in players}


def _shares(players: list[Winnings], before: _Scores, after: _Scores) -> tuple[Share, ...]:
    shares = []
    for place, player in enumerate(players):
        earlier = before.get(player.id, _Score())
        later = after.get(player.id, _Score())
        if later != earlier:
            shares.append(Share(place, later.won - earlier.won, later.rounds - earlier.rounds))
    return tuple(shares)
