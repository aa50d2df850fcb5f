"""Which format is being played: tournaments start and end here."""

from typing import Any

from upcard.blackjack.money import Money
from upcard.contract.chips import ChipKind
from upcard.contract.events import Event, Remark, Snapshot
from upcard.contract.message import Amount, English, shown_name
from upcard.contract.settings import Settings
from upcard.contract.tournament import FEWEST_ENTRANTS, Plan, Result, Standing
from upcard.errors import InputError
from upcard.table.format import Format
from upcard.table.seats.bank import Bank
from upcard.table.seats.roster import Roster
from upcard.table.tournament.tournament import Tournament

MOST_RESULTS = 20  # they are saved with every move; the history has every round


class Schedule:
    """Owns the tournament under way, the results of earlier ones, and what the config asked for."""

    def __init__(self, roster: Roster, bank: Bank, events: list[Event]) -> None:
        self._roster, self._bank, self._events = roster, bank, events
        self._open_play = Format(bank)
        self._tournament: Tournament | None = None
        self._results: tuple[Result, ...] = ()
        self._opened: Plan | None = None  # the config's, once it has been started this evening

    @property
    def format(self) -> Format:
        return self._tournament or self._open_play

    @property
    def stage(self) -> tuple[Format, bool]:
        """When this changes between rounds, betting has to open afresh."""
        return self.format, bool(self._tournament and self._tournament.ranking.over)

    @property
    def results(self) -> tuple[Result, ...]:
        on_podium = self._tournament and self._tournament.ranking.over and self._tournament.result
        return (*self._results, on_podium) if on_podium else self._results

    @property
    def is_under_way(self) -> bool:
        running = self._tournament
        return running is not None and running.has_begun and not running.ranking.over

    @property
    def _has_room(self) -> bool:
        return len(self._roster.seats) >= FEWEST_ENTRANTS

    def check(self, plan: Plan, settings: Settings) -> None:
        if self._bank.kind is ChipKind.REAL:
            raise InputError(
                English("A tournament has to count every stack, and this table uses real chips.")
            )
        if not self._has_room:
            raise InputError(English("A tournament needs two entrants, and there is one seat."))
        if plan.chips < (least := min(settings.bets)):
            raise InputError(
                English("Each stack must cover the smallest bet. Use {n} or more.", n=Amount(least))
            )
        if self.is_under_way:
            raise InputError(English("A tournament is under way. End it first."))

    def start(self, plan: Plan, settings: Settings) -> None:
        self.check(plan, settings)
        self.close()
        number = self._results[-1].number + 1 if self._results else 1
        self._tournament = Tournament(number, plan, settings, self._bank, self._events)
        self._events.append(Remark(English("Tournament {number} is open", number=number)))

    def end(self) -> None:
        """It goes to its podium as it stands, unless no round has been settled."""
        if (running := self._tournament) and running.ranking.played:
            running.ranking.over = True
        else:
            self.close()

    def close(self) -> None:
        if self._tournament and self._tournament.ranking.played:
            self._results = (*self._results, self._tournament.result)[-MOST_RESULTS:]
        self._tournament = None

    def new_evening(self) -> None:
        self.close()
        self._opened = None

    def review(self, settings: Settings) -> None:
        """Between rounds: follows the config, and what the host has changed."""
        if self._tournament and self._bank.kind is ChipKind.REAL:
            why = English("The tournament is closed: it cannot go on with real chips.")
            self._events.append(Remark(why, warning=True))
            self.close()
        if (waiting := self._tournament) and not waiting.has_begun:
            is_configs = self._opened and waiting.plan == _with_chips(
                self._opened, waiting.plan.chips
            )
            withdrawn = is_configs and self._opened != settings.tournament
            if withdrawn or waiting.plan.chips < min(settings.bets) or not self._has_room:
                self.close()
        if self._opened != settings.tournament and self._tournament is None:
            self._opened = settings.tournament
            if self._opened and self._bank.kind is ChipKind.VIRTUAL and self._has_room:
                self.start(_with_chips(self._opened, settings.buy_in), settings)
        if self._tournament:
            self._tournament.review(self._roster.seats.values(), settings)

    def snapshot(self) -> Snapshot:
        running = self._tournament
        return {
            "tournament": running
            and running.snapshot(self._roster.seats.values())
            | {"number": running.number, "plan": saved_plan(running.plan)},
            "opened": saved_plan(self._opened),
            "results": [
                [number, rounds, [[*line._replace(name=str(line.name))] for line in standings]]
                for number, rounds, standings in self._results
            ],
        }

    def restore(self, saved: Snapshot, settings: Settings) -> None:
        self._opened = restored_plan(saved.get("opened"))
        self._results = tuple(
            Result(number, rounds, tuple(map(_standing, lines)))
            for number, rounds, lines in saved.get("results", ())
        )
        if (kept := saved.get("tournament")) and (plan := restored_plan(kept["plan"])):
            self._tournament = Tournament(kept["number"], plan, settings, self._bank, self._events)
            self._tournament.restore(kept, self._roster.places())


def _with_chips(plan: Plan, usual: Money) -> Plan:
    return plan._replace(chips=plan.chips or usual)


def _standing(saved: list[Any]) -> Standing:
    line = Standing(*saved)
    return line._replace(name=shown_name(str(line.name)))


def saved_plan(plan: Plan | None) -> list[int] | None:
    return [plan.rounds, plan.chips, *plan.eliminate_after] if plan else None


def restored_plan(saved: list[int] | None) -> Plan | None:
    return Plan(saved[0], saved[1], tuple(saved[2:])) if saved else None
