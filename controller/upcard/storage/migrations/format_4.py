"""Format 4: every row of the ledger has its player's id, and nobody is kept by name.

The older rows have only a seat and a name, so `Numbering` follows each player through them, from
seat to seat and onto the away list. It numbers the players in the order in which they appear. A
row's number thus depends only on the rows before it, and a backup that lags gets the same numbers
as its database. The saved table's players are then renumbered to match.
"""

import json
import sqlite3
from collections import Counter, deque
from typing import Any

from upcard.blackjack.money import Money
from upcard.contract.events import NO_PLAYER, NO_SEAT, Reason, Snapshot
from upcard.contract.names import folded
from upcard.storage.schema import FACTS, LedgerRow, Row, lost_row, put_row, put_state

_PLAYER_OF_AN_ORDER, _PLAYER_OF_A_STANDING = 4, 5  # their places in those lists


def convert(db: sqlite3.Connection) -> None:
    numbering = Numbering()
    for *values, _crc in db.execute("SELECT * FROM ledger_by_name ORDER BY id"):
        row = widened(tuple(values))
        if row != lost_row("ledger", row[0]):
            row = numbering.numbered(LedgerRow(*row))
        put_row(db, "ledger", row)
    db.execute("DROP TABLE ledger_by_name")
    db.execute("CREATE INDEX evenings ON ledger (id) WHERE reason = 'new-evening'")
    saved = db.execute("SELECT json, rounds, ledger, reversals FROM state").fetchone()
    if saved:
        text, *ends = saved
        state = converted(json.loads(text), numbering)
        put_state(db, json.dumps(state, separators=(",", ":")), dict(zip(FACTS, ends, strict=True)))


def widened(old: Row) -> Row:
    """An older row of the ledger in today's shape, with no player yet."""
    lost = lost_row("ledger", old[0])
    return lost if old == lost[:-1] else (*old, NO_PLAYER)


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
            self.seated, self._away = {}, {}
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


def converted(state: Snapshot, numbering: Numbering) -> Snapshot:
    """The saved table, once `numbering` has been through the whole ledger."""
    away = list(state["away"].values())
    everyone = [*state["seats"].values(), *away]
    _renumber(state, everyone, numbering)
    ids_by_name = {player["player"]: player["id"] for player in away}
    for player in everyone:
        player["stands_in_for"] = ids_by_name.get(player["stands_in_for"], NO_PLAYER)
        player |= {"earlier_phone": "", "address": "", "dealt_at": NO_SEAT}
    stacks = state["tournament"]["stacks"].values() if state.get("tournament") else ()
    for account in (*everyone, *stacks):
        account |= {"all_in": 0, "lowered_from": 0}
    return state | {
        "away": away,
        "people": numbering.last_id,
        "learners": {folded(name): kept for name, kept in state.get("learners", {}).items()},
        "queue": [[*guest, ""] for guest in state.get("queue", ())],
        "requests": [],
        "requests_made": 0,
        "allowed_addresses": [],
        "evening": 1 + len(numbering.evenings_ended),
        "evening_began": max(numbering.evenings_ended, default=0),
    }


def _renumber(state: Snapshot, everyone: list[Snapshot], numbering: Numbering) -> None:
    ids: dict[int, int | None] = {}
    for seat, player in state["seats"].items():
        ids[player["id"]] = numbering.seated.get(int(seat))
    for player in state["away"].values():
        ids[player["id"]] = numbering.take_away_player(player["player"], player["chips"])

    def new_id(old: int) -> int:
        """Someone who has never had chips, or has cashed out, is not among the ledger's."""
        ids[old] = new = ids.get(old) or numbering.new_id()
        return new

    def renumber_at(place: int, lines: list[list[Any]]) -> None:
        for line in lines:
            line[place] = line[place] and new_id(line[place])

    for player in everyone:
        player["id"] = new_id(player["id"])
    renumber_at(_PLAYER_OF_AN_ORDER, state["orders"])
    for _number, _rounds, standings in state.get("results", ()):
        renumber_at(_PLAYER_OF_A_STANDING, standings)
    if tournament := state.get("tournament"):
        renumber_at(0, tournament["entrants"])
        stacks = tournament["stacks"].items()
        tournament["stacks"] = {str(new_id(int(old))): stack for old, stack in stacks}
