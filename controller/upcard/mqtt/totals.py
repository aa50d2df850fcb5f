"""One leaderboard over all tables, on which each round counts once.

A table whose data folder is a copy of another's reports some of the same stretches of play.
Each stretch is counted at one table only: the one that has most of it, or on a tie the one where
it was played. Rounds from before a table's oldest listed stretch are counted at the table whose
list reaches furthest back from that stretch.
"""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from upcard.blackjack.money import Money
from upcard.contract.player import Label
from upcard.mqtt.reports import PlayerReport, Standings


class Total(NamedTuple):
    """One person's winnings over all tables."""

    label: Label
    seat: int
    table: str  # only for someone who has no name of their own, and so is known at one table
    won: Money
    rounds: int


class _Claim(NamedTuple):
    """A table's claim to count a stretch. The greatest wins."""

    size: int
    played_here: bool
    table: str


class _Counters:
    """Which table counts each stretch, and which counts what came before it."""

    def __init__(self, tables: Mapping[str, Standings]) -> None:
        self._longest: dict[str, _Claim] = {}
        self._furthest_back: dict[str, _Claim] = {}
        for table, standings in tables.items():
            for earlier, stretch in enumerate(standings.stretches):
                here = stretch.played_here
                _offer(self._longest, stretch.id, _Claim(stretch.results, here, table))
                _offer(self._furthest_back, stretch.id, _Claim(earlier, here, table))

    def of(self, stretch: str) -> str:
        return self._longest[stretch].table

    def before(self, stretch: str) -> str:
        return self._furthest_back[stretch].table


def leaderboard(tables: Mapping[str, Standings], most: int) -> list[Total]:
    """The best. It adds up standings, not rounds, so a repeat or an undo needs no care here."""
    counters = _Counters(tables)
    totals: dict[object, Total] = {}
    for table, standings in sorted(tables.items()):
        for place, line in enumerate(_counted_at(table, standings, counters)):
            if line.rounds <= 0:
                continue
            key = line.person or (table, place)
            where = "" if line.person else table
            total = totals.get(key, Total(line.label, line.seat, where, 0, 0))
            totals[key] = total._replace(
                won=total.won + line.won, rounds=total.rounds + line.rounds
            )
    return sorted(totals.values(), key=lambda one: -one.won)[:most]


def _counted_at(table: str, standings: Standings, counters: _Counters) -> list[PlayerReport]:
    """A table's lines, less what another table counts."""
    stretches = standings.stretches
    won = Counter[int]()
    rounds = Counter[int]()
    # Only the latest stretches are listed. What they leave of each line was played before them.
    if not stretches or counters.before(stretches[0].id) == table:
        for place, line in enumerate(standings.players):
            won[place] = line.won
            rounds[place] = line.rounds
        for stretch in stretches:
            for share in stretch.shares:
                won[share.place] -= share.won
                rounds[share.place] -= share.rounds
    for stretch in stretches:
        if counters.of(stretch.id) == table:
            for share in stretch.shares:
                won[share.place] += share.won
                rounds[share.place] += share.rounds
    return [
        line._replace(won=won[place], rounds=rounds[place])
        for place, line in enumerate(standings.players)
    ]


def _offer(claims: dict[str, _Claim], stretch: str, claim: _Claim) -> None:
    claims[stretch] = max(claim, claims.get(stretch, claim))
