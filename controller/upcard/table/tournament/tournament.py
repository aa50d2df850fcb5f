"""One tournament, from signing up to the podium."""

from collections.abc import Collection, Iterable, Mapping

from upcard.blackjack.box import Wager
from upcard.blackjack.round import Round
from upcard.contract.events import Event, Remark, Snapshot
from upcard.contract.message import English, Listed
from upcard.contract.settings import Settings
from upcard.contract.timing import Millis
from upcard.contract.tournament import Plan, Result, TournamentView
from upcard.table.betting import Betting
from upcard.table.format import Format
from upcard.table.seats.bank import Bank
from upcard.table.seats.player import Player
from upcard.table.seats.seat import Seat
from upcard.table.tournament.phases import NextRound, Podium, SignUp
from upcard.table.tournament.ranking import Entrant, Ranking
from upcard.table.tournament.stacks import Stacks


class Tournament(Format):
    """Owns the stacks, the ranking, and which seat is first."""

    takes_new_players = False

    def __init__(
        self, number: int, plan: Plan, settings: Settings, evening: Bank, events: list[Event]
    ) -> None:
        super().__init__(Stacks(plan.chips, settings, self.concerns))
        self.number, self.plan, self._evening, self._events = number, plan, evening, events
        self.ranking = Ranking(plan, self.bank.chips)
        self._first = 0  # in the last round that was settled
        self._before: Snapshot | None = None  # that round, for an undo
        self._attended = False  # since the power came on

    @property
    def has_begun(self) -> bool:
        return bool(self.ranking.entrants)

    @property
    def result(self) -> Result:
        return Result(self.number, self.ranking.played, self.ranking.standings())

    def has_entrant(self, player: Player) -> bool:
        return any(one.player is player for one in self.ranking.entrants)

    def concerns(self, player: Player) -> bool:
        is_in = any(one.player is player for one in self.ranking.still_in)
        return (is_in and not self.ranking.over) or not self.has_begun

    def bank_of(self, player: Player) -> Bank:
        return self._evening if self.has_begun and not self.has_entrant(player) else self.bank

    def betting(
        self, last_round: Round | None, seats: Collection[Seat], ready: Iterable[Seat], now: Millis
    ) -> Betting:
        kind = Podium if self.ranking.over else NextRound if self.has_begun else SignUp
        phase = kind(last_round, self.bank, seats, ready, now)
        if isinstance(phase, NextRound) and self._attended:
            phase.start_countdown(now)
        return phase

    def deal(self, wagers: list[Wager], seats: Mapping[int, Seat], settings: Settings) -> Round:
        numbers, self._attended = [wager.seat for wager in wagers], True
        if not self.has_begun:
            players = ((seats[number].player, number) for number in numbers)
            self.ranking.entrants = [Entrant(one, number, one.name) for one, number in players]
        return Round(settings.rules, wagers, min(numbers, key=lambda n: (n <= self._first, n)))

    def settle(self, round_: Round, seats: Mapping[int, Seat]) -> Snapshot:
        self._before, self._first, self._attended = self._progress(), round_.first or 0, True
        super().settle(round_, seats)
        were_in = self.ranking.still_in
        self.ranking.after_round([one.player for one in were_in if self.bank.is_broke(one.player)])
        self._report(were_in)
        return {"tournament": self.number}

    def reverse(self, round_: Round, seats: Mapping[int, Seat]) -> None:
        super().reverse(round_, seats)
        assert self._before is not None
        self._resume(self._before)

    def review(self, seats: Collection[Seat], settings: Settings) -> None:
        """Between rounds: follows what the host has done to the seats and the bets."""
        self.bank.use_settings(settings)
        places = {seat.player: seat.number for seat in seats}
        for one in self.ranking.entrants:
            if one.player in places:
                one.seat, one.name = places[one.player], one.player.name
        if not self.ranking.over:
            were_in = self.ranking.still_in
            players = (one.player for one in were_in)
            self.ranking.withdraw([p for p in players if p not in places or self.bank.is_broke(p)])
            self._report(were_in)
        for seat in seats:
            self.bank.open_betting(seat)

    def view(self, in_play: bool) -> TournamentView:
        ranking = self.ranking
        state = ranking.played, in_play, ranking.over, ranking.eliminates, ranking.standings()
        return TournamentView(self.number, self.plan, *state)

    def snapshot(self, seats: Iterable[Seat]) -> Snapshot:
        entrants = self.ranking.entrants
        players = [one.player for one in entrants] or [seat.player for seat in seats]
        return self._progress() | {
            "entrants": [[one.player.id, one.seat, one.name] for one in entrants],
            "stacks": {str(player.id): self.bank.snapshot(player) for player in players},
            "before": self._before,
        }

    def restore(self, saved: Snapshot, known: Iterable[Player]) -> None:
        # An entrant who has since cashed out is no longer known, but keeps their place.
        players = {int(id_): Player(int(id_)) for id_ in saved["stacks"]} | {p.id: p for p in known}
        self.ranking.entrants = [Entrant(players[id_], *rest) for id_, *rest in saved["entrants"]]
        for id_, stack in saved["stacks"].items():
            self.bank.restore(players[int(id_)], stack)
        self._resume(saved)
        self._before = saved["before"]

    def _progress(self) -> Snapshot:
        ranking = self.ranking
        return {
            "played": ranking.played,
            "put_off": ranking.put_off,
            "over": ranking.over,
            "first": self._first,
            "out_after": [one.out_after for one in ranking.entrants],
        }

    def _resume(self, progress: Snapshot) -> None:
        ranking, self._first = self.ranking, progress["first"]
        ranking.played, ranking.put_off = progress["played"], progress["put_off"]
        ranking.over = progress["over"]
        for one, out_after in zip(ranking.entrants, progress["out_after"], strict=True):
            one.out_after = out_after

    def _report(self, were_in: list[Entrant]) -> None:
        for one in were_in:
            if one.out_after is not None:
                self._events.append(Remark(English("Seat {seat} is out", seat=one.seat)))
        if self.ranking.over:
            seats = Listed(one.seat for one in self.ranking.standings() if one.place == 1)
            self._events.append(Remark(English("Seat {seats} wins the tournament", seats=seats)))
