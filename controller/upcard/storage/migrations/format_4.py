"""Format 4: every row of the ledger has its player's id, and nobody is kept by name.

The older rows have only a seat and a name, so `Numbering` follows each player through them, from
seat to seat and onto the away list. It numbers the players in the order in which they appear. A
row's number thus depends only on the rows before it, and a backup that lags gets the same numbers
as its database. The saved table's players are then renumbered to match.
"""

import re
from collections import Counter, deque

from upcard.blackjack.money import Money
from upcard.contract.events import NO_SEAT, Reason
from upcard.contract.player import NO_PLAYER, Label
from upcard.storage.schema import LedgerRow, Row, lost_row

OLD_COLUMNS = 7  # of the ledger, less the crc


def widened(old: Row) -> Row:
    """An older row of the ledger in today's shape, with no player yet."""
    lost = lost_row("ledger", old[0])
    if old == lost[:OLD_COLUMNS]:
        return lost
    label = label_of(str(old[4]))
    return (*old, NO_PLAYER, label.kind.value, label.ordinal)


def label_of(name: str) -> Label:
    """Up to format 3, computers and unnamed players were known by names of these forms."""
    if computer := re.fullmatch(r"Computer (\d)", name):
        return Label.computer(int(computer[1]))
    if guest := re.fullmatch(r"Seat (\d)'s guest(?: (\d+))?", name):
        return Label.guest_of(int(guest[1]), int(guest[2] or 1))
    return Label.named(name) if name else Label()


class Numbering:
    """Works out whose each row of an older ledger is. It takes them in order, from the first."""

    def __init__(self) -> None:
        self.last_id = 0
        self.seated: dict[int, int] = {}  # by seat
        self.evenings_ended: set[int] = set()  # after these rounds
        self._away: dict[int, str] = {}  # each one's name
        self._chips: Counter[int] = Counter()
        # A move, a new name, a leaving and a return each take chips out, and then put them in.
        self._taken_out: deque[int] = deque()
        self._last_reason = ""

    def numbered(self, row: LedgerRow) -> LedgerRow:
        player = self._player_of(row)
        self._chips[player] += row.amount
        self._last_reason = row.reason
        return row._replace(player=player)

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def take_away_player(self, name: str, chips: Money) -> int | None:
        """Two may have one name. The chips tell them apart, or else the last to leave is meant."""
        named = [player for player, known in self._away.items() if known == name]
        with_the_chips = [player for player in named if self._chips[player] == chips]
        if not named:
            return None
        player = (with_the_chips or named)[-1]
        del self._away[player]
        return player

    def _player_of(self, row: LedgerRow) -> int:
        if row.reason == Reason.VOID:
            return NO_PLAYER
        if row.reason == Reason.NEW_EVENING:
            self.seated = {}
            self._away = {}
            if row.round:
                self.evenings_ended.add(row.round)
            return NO_PLAYER
        if self._puts_in(row):
            return self._place(self._taken_out.popleft(), row)
        player = self._take_from_place(row)
        if row.reason != Reason.MOVE_OUT or self._last_reason != Reason.MOVE_OUT:
            self._taken_out.clear()  # the other half of that pair is lost
        if row.reason in (Reason.NAMED, Reason.LEAVE, Reason.RETURN, Reason.MOVE_OUT):
            self._taken_out.append(player)
        elif row.reason != Reason.CASH_OUT:
            self._place(player, row)
        return player

    def _puts_in(self, row: LedgerRow) -> bool:
        if not self._taken_out or row.reason == Reason.MOVE_OUT:
            return False
        return row.reason in (Reason.MOVE_IN, self._last_reason)

    def _take_from_place(self, row: LedgerRow) -> int:
        if row.seat == NO_SEAT:
            known = self.take_away_player(row.name, -row.amount)
        else:
            known = self.seated.pop(row.seat, None)
        return known or self.new_id()

    def _place(self, player: int, row: LedgerRow) -> int:
        if row.seat == NO_SEAT:
            self._away[player] = row.name
        else:
            self.seated[row.seat] = player
        return player
