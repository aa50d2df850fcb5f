"""Who is in a tournament, who leaves it, and in what order they stand."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import TypeAlias

from upcard.blackjack.money import Money
from upcard.contract.message import shown_name
from upcard.contract.tournament import Plan, Standing
from upcard.table.seats.player import Player

Chips: TypeAlias = Callable[[Player], Money]


@dataclass
class Entrant:
    """One player's part. The seat and name are as they last were at the table."""

    player: Player
    seat: int
    name: str
    out_after: float | None = None  # a round's number, or between two for one who walked away


class Ranking:
    """Owns the entrants, the count of rounds, and the eliminations that are due."""

    def __init__(self, plan: Plan, chips: Chips) -> None:
        self._plan, self._chips = plan, chips
        self.entrants: list[Entrant] = []
        self.played = 0
        self.put_off = 0  # eliminations that wait for a tie to be broken
        self.over = False

    @property
    def still_in(self) -> list[Entrant]:
        return [one for one in self.entrants if one.out_after is None]

    @property
    def eliminates(self) -> bool:
        return bool(self.put_off) or self.played + 1 in self._plan.eliminate_after

    def after_round(self, broke: Collection[Player]) -> None:
        self.played += 1
        self.put_off += self.played in self._plan.eliminate_after
        gone = [one for one in self.still_in if one.player in broke]
        self._put_out(gone, self.played)
        self.put_off = max(0, self.put_off - len(gone))  # theirs were the smallest stacks
        while self.put_off and len(self.still_in) > 1 and len(last := self._level_at(min)) == 1:
            self._put_out(last, self.played)
            self.put_off -= 1
        if self.played >= self._plan.rounds and not self.over:
            leaders = self._level_at(max)
            if len(leaders) == 1:
                self.over = True
            else:
                self._put_out([one for one in self.still_in if one not in leaders], self.played)

    def withdraw(self, players: Collection[Player]) -> None:
        """Between rounds. They stand below all who are still in, whatever their chips."""
        if gone := [one for one in self.still_in if one.player in players]:
            self._put_out(gone, self.played + 0.5)

    def standings(self) -> tuple[Standing, ...]:
        def rank(one: Entrant) -> tuple[bool, float, Money]:
            return one.out_after is None, one.out_after or 0, self._chips(one.player)

        ranks = [rank(one) for one in self.entrants]
        lines = (
            Standing(
                place=1 + sum(other > own for other in ranks),
                seat=one.seat,
                name=shown_name(one.name),
                chips=self._chips(one.player),
                out=one.out_after is not None,
                player=one.player.id,
            )
            for one, own in zip(self.entrants, ranks, strict=True)
        )
        return tuple(sorted(lines, key=lambda line: (line.place, line.seat)))

    def _level_at(self, end: Callable[[list[Money]], Money]) -> list[Entrant]:
        chips = end([self._chips(one.player) for one in self.still_in])
        return [one for one in self.still_in if self._chips(one.player) == chips]

    def _put_out(self, entrants: list[Entrant], after: float) -> None:
        for one in entrants:
            one.out_after = after
        self.over = len(self.still_in) < min(2, len(self.entrants))
