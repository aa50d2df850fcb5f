"""The order of play: betting, a round, its results, and betting again."""

from enum import Enum
from typing import cast

from upcard.blackjack.round import Round
from upcard.blackjack.rules import Rules
from upcard.cards import OutOfCardsError
from upcard.contract.chips import ChipKind
from upcard.contract.events import (
    ChipsMoved,
    Event,
    Reason,
    Remark,
    RoundReversed,
    RoundSettled,
    Snapshot,
)
from upcard.contract.message import English, Message
from upcard.contract.prompt import Pause
from upcard.contract.settings import Settings
from upcard.contract.timing import Millis
from upcard.contract.view import RAN_OUT, Announcement, Phase
from upcard.errors import InputError
from upcard.table import commentary
from upcard.table.betting import Attendance, Betting, Results
from upcard.table.changes import WaitingChanges
from upcard.table.dealing.source import CardSource
from upcard.table.door import Door
from upcard.table.idle import Idle
from upcard.table.phases import Cause, Closed, Pauses, TablePhase
from upcard.table.round_runner import RoundRunner
from upcard.table.seats.bank import Bank
from upcard.table.seats.guests import Guests
from upcard.table.seats.roster import Roster
from upcard.table.seats.seat import Seat
from upcard.table.snapshot import history_record, restore_round, snapshot_round
from upcard.table.tournament.schedule import Schedule
from upcard.table.trainer.coach import Coach
from upcard.table.trainer.trainer import Trainer
from upcard.table.undo_window import UndoWindow

BY_OPERATOR = Pause(Message("By the operator"), Message("Any seat can go on."), Message("Go on"))

Trigger = Enum("Trigger", "OPEN RESUME DEAL SETTLE VOID UNDO TIME_UP REOPEN")
# Every change of phase. `Flow._go` makes them.
TRANSITIONS: dict[type[TablePhase], dict[Trigger, type[TablePhase]]] = {
    Closed: {Trigger.OPEN: Betting, Trigger.RESUME: RoundRunner, Trigger.VOID: Results},
    Betting: {Trigger.DEAL: RoundRunner, Trigger.UNDO: RoundRunner, Trigger.REOPEN: Betting},
    RoundRunner: {Trigger.SETTLE: Results, Trigger.VOID: Results, Trigger.UNDO: RoundRunner},
    Results: {Trigger.TIME_UP: Betting, Trigger.UNDO: RoundRunner},
}


class Flow:
    """Owns the phase, the pauses and the settings in force. Others only read them."""

    def __init__(
        self,
        settings: Settings,
        roster: Roster,
        bank: Bank,
        source: CardSource,
        schedule: Schedule,
        guests: Guests,
        changes: WaitingChanges,
        coach: Coach,
        door: Door,
        trainer: Trainer,
        idle: Idle,
        events: list[Event],
    ) -> None:
        self.settings = settings
        self.phase: TablePhase = Closed()
        self.pauses = Pauses()
        self.rounds = 0
        self.announcement: Announcement | None = None  # stands until the next deal
        self._roster, self._seats, self._bank, self._source = roster, roster.seats, bank, source
        self._schedule, self._guests, self._changes = schedule, guests, changes
        self._coach, self._trainer, self._idle, self._events = coach, trainer, idle, events
        self._door = door
        self.undo_window = UndoWindow()
        self._evening = 1
        self._evening_began = 0  # after this round
        self._stage = schedule.stage  # that betting last opened in

    @property
    def rules(self) -> Rules:
        """A round that goes on after a restart keeps its own."""
        return self.phase.round.rules if self.phase.round else self.settings.rules

    @property
    def moment(self) -> str:
        round_, pause = self.phase.on_show, self.pauses.shown
        return f"{self.rounds}/{len(round_.answers) if round_ else 0}/{hash(pause) if pause else 0}"

    @property
    def can_undo(self) -> bool:
        round_, seats, bank = self.phase.on_show, self._seats, self._schedule.format.bank
        computers = [number for number, seat in seats.items() if seat.player.bot]
        if round_ is None or not self._source.can_undo(round_, computers):
            return False
        paid = round_.boxes if self.phase.last_round else ()
        return all(n in seats and bank.can_reverse(round_, seats[n]) for n in paid)

    def is_busy(self, seat: Seat) -> bool:
        """Someone who gave no name seems to be playing here."""
        plays = seat.is_a_regular(self.rounds) and not seat.player.newcomer
        return plays or self.phase.is_ready(seat) or self._schedule.format.has_entrant(seat.player)

    def advance(self, now: Millis) -> None:
        """Does all that is due."""
        if isinstance(self.phase, Closed):
            return
        if Cause.SOURCE in self.pauses:
            self._poll_source(now)  # an answer may have ended that pause
        if isinstance(self.phase, Betting):
            self._take_bets(now)
        if isinstance(self.phase, RoundRunner) and not self.pauses:
            self._play(self.phase, now)
        if isinstance(self.phase, Results) and now >= self.phase.deadline(now):
            self._go(Trigger.TIME_UP, self.phase.last_round, now)
            self._poll_source(now)  # everyone may be ready, and the cards due for a shuffle
            if not (self.pauses or self._source.shuffled):
                self._trainer.ask_for_counts(self.rules, self.rounds, now)
            self._take_bets(now)
        self._poll_source(now)
        self._trainer.follow(self.rules, self._source.shuffled, now)

    def void(self, cause: Message, now: Millis) -> None:
        self.announce(
            Announcement(cause, Message("Round void: bets returned"), Message("Round void"))
        )
        self._bank.mark(Reason.VOID)
        for seat in self._seats.values():
            seat.menu.close()
        self._go(Trigger.VOID, None, now)

    def undo(self, now: Millis) -> None:
        if (round_ := self.phase.on_show) is None or not self.can_undo:
            raise InputError(
                English(
                    "That is past a player's decision or a change of chips. Void the round instead."
                )
            )
        if self.phase.last_round:
            self._events.append(RoundReversed(self.rounds))
            self._schedule.format.reverse(round_, self._seats)
        self._events.append(Remark(English("The dealer takes back his last key")))
        self._go(Trigger.UNDO, self._source.undo(round_), now)

    def announce(self, news: Announcement) -> None:
        self.announcement = news
        self._events.append(Remark(news.message, warning=True))

    # Pauses.

    def set_pause(self, cause: Cause, pause: Pause | None, now: Millis) -> None:
        if pause and pause != self.pauses.get(cause):
            self.pauses[cause] = pause
            self.phase.on_pause()
        elif pause is None and cause in self.pauses:
            del self.pauses[cause]
            self.phase.on_resume(now)
            self._idle.wake(now)

    def hold(self, paused: bool, now: Millis) -> None:
        """The operator's pause."""
        self.set_pause(Cause.OPERATOR, BY_OPERATOR if paused else None, now)

    def answer_pause(self, yes: bool, now: Millis) -> None:
        pause = self.pauses.shown
        if pause is None or not (pause.yes if yes else pause.no):
            answer = "yes" if yes else "no"
            raise InputError(
                English("The table is not asking anything that takes a {answer}.", answer=answer)
            )
        if Cause.OPERATOR in self.pauses:
            self.hold(False, now)
        else:
            self._source.reply(yes, self.phase.round)

    def _poll_source(self, now: Millis) -> None:
        self.set_pause(Cause.SOURCE, self._source.poll(self.phase.round, now), now)

    # Saving.

    def snapshot(self) -> Snapshot:
        """Who is ready is left out: whoever was may be gone when the power returns."""
        phase = self.phase
        return {
            "rounds": self.rounds,
            "evening": self._evening,
            "evening_began": self._evening_began,
            "seen": self._coach.snapshot(),
            "held": Cause.OPERATOR in self.pauses,
            "cards": self._source.kind,
            "shoe": self._source.snapshot(),
            "play": phase.snapshot() if isinstance(phase, RoundRunner) else None,
            "last_round": phase.last_round and snapshot_round(phase.last_round),
        }

    def restore(self, saved: Snapshot, from_backup: bool, now: Millis) -> None:
        """A round that was in play goes on, or is void."""
        self.rounds = saved["rounds"]
        self._evening = saved["evening"]
        self._evening_began = saved["evening_began"]
        self.hold(saved["held"], now)
        same_cards = saved["cards"] == self._source.kind
        if same_cards and not from_backup:  # a backup's next cards may have been seen since
            self._source.restore(saved["shoe"], in_play=bool(saved["play"]))
            self._coach.restore(saved["seen"])
        else:
            self._source.shuffle(self._source.decks)
        if not saved["play"]:
            return
        if from_backup or (round_ := restore_round(saved["play"])) is None:
            self.void(Message("The last round was lost"), now)
        elif not same_cards:
            self.void(Message("The kind of cards changed"), now)
        elif gone := round_.boxes.keys() - self._seats.keys():
            self.void(Message("Seat {seat} is gone", seat=min(gone)), now)
        else:
            self._go(Trigger.RESUME, round_, now)
            cast(RoundRunner, self.phase).restore(saved["play"], now)
            goes_on = English("Round {number} goes on from where it stopped", number=self.rounds)
            self._events.append(Remark(goes_on))

    def open(self, last_round: Snapshot | None, now: Millis) -> None:
        """For betting, unless `restore` has left another phase."""
        if isinstance(self.phase, Closed):
            self._go(Trigger.OPEN, restore_round(last_round) if last_round else None, now)
        self._poll_source(now)

    # Phases.

    def _go(self, trigger: Trigger, round_: Round | None, now: Millis) -> None:
        """Changes phase. `round_` is the one to play, or the one to leave on show."""
        ways = next(ways for kind, ways in TRANSITIONS.items() if isinstance(self.phase, kind))
        phase, seats, format_ = ways[trigger], self._seats.values(), self._schedule.format
        self.undo_window.close()
        if phase is Betting:
            self.undo_window.open(now)
            ready = filter(self.phase.is_ready, () if trigger is Trigger.REOPEN else seats)
            self.phase = betting = format_.betting(round_, seats, ready, now)
            self._stage = self._schedule.stage
            if self._source.kind != "virtual" or self._bank.kind is ChipKind.REAL:
                betting.wait_for_the_dealer(now)
            self._source.sweep(self.settings.rules.penetration)
            for seat in seats:
                self._bank.open_betting(seat)
        elif phase is Results:
            for seat in seats:
                format_.bank.end_round(seat.player)
            self.phase = Results(round_, format_.bank, now + self.settings.results_pause)
        else:
            assert round_ is not None
            parts = self._seats, self.settings, self._source, self._coach, self._events
            self.phase, self._idle.cold = RoundRunner(round_, *parts, now), False
            self._coach.resume(round_)
            self._roster.begin_round(round_.boxes, self.rounds)

    def _take_bets(self, now: Millis) -> None:
        self._make_changes(now)
        if self._is_time_to_deal(now) and self.undo_window.is_holding:
            self._make_held_changes(now)
        if self._is_time_to_deal(now):
            self._deal(now)

    def _is_time_to_deal(self, now: Millis) -> bool:
        betting = cast(Betting, self.phase)
        at_the_door = self._door.has_someone_waiting() and self._guests.free_seats(self.is_busy)
        countdown = self.settings.betting_time
        attendance = Attendance(countdown, self.rounds, self._idle.cold, bool(at_the_door))
        betting.set_deal_time(attendance, now)
        return now >= betting.deal_at and not self.pauses

    def _deal(self, now: Millis) -> None:
        wagers = cast(Betting, self.phase).wagers()
        self.rounds, self.announcement = self.rounds + 1, None
        round_ = self._schedule.format.deal(wagers, self._seats, self.settings)
        self._coach.begin_round(self._source.cards_undrawn, self._source.shuffled)
        self._source.begin_round()
        self._events.append(commentary.opening(self.rounds, round_))
        self._go(Trigger.DEAL, round_, now)

    def _make_changes(self, now: Millis) -> None:
        """All that has to wait until no round is in play."""
        asked_for = self._changes.waiting
        self._hold_changes_for_an_undo(now)
        if not self.undo_window.is_holding:
            self._carry_out_changes()
        if self._guests.admit(self.is_busy) or asked_for != self._changes.waiting:
            self._idle.wake(now)
        self._schedule.review(self.settings)
        if self._schedule.stage != self._stage:
            self._go(Trigger.REOPEN, None, now)  # the last round was played for other chips
            self._make_changes(now)  # which leaves nothing to undo

    def _hold_changes_for_an_undo(self, now: Millis) -> None:
        self.undo_window.release()
        last_round = self.phase.last_round
        if last_round is None or not self._changes.waiting or not self.can_undo:
            return
        if self._changes.would_unsettle(last_round.boxes, self.settings):
            has_no_deal = self.phase.shown_as is Phase.PODIUM
            self.undo_window.hold(has_no_deal or self._changes.keep_someone_from_playing(), now)

    def _make_held_changes(self, now: Millis) -> None:
        betting = cast(Betting, self.phase)
        awaited = betting.awaited()
        self.undo_window.close()
        self._make_changes(now)
        newcomers = betting.awaited() - awaited
        if any(player.name or self._bank.is_used(player) for player in newcomers):
            betting.count_afresh(now)

    def _carry_out_changes(self) -> None:
        already = len(self._events)
        self.settings = self._changes.carry_out(self.settings, cast(Betting, self.phase))
        for event in self._events[already:]:
            if isinstance(event, ChipsMoved) and event.reason is Reason.NEW_EVENING:
                self._begin_evening()

    def _begin_evening(self) -> None:
        self._door.new_evening()
        if self.rounds > self._evening_began:  # one with no round in it is not counted
            self._evening += 1
            self._evening_began = self.rounds

    def _play(self, runner: RoundRunner, now: Millis) -> None:
        try:
            if runner.advance(now):
                self._idle.wake(now)
        except OutOfCardsError:
            self.void(RAN_OUT.cause, now)
            return
        if runner.is_over(now):
            round_ = runner.round
            self._events += [commentary.result(round_, number) for number in round_.boxes]
            record = history_record(round_, self._seats, self._evening)
            self._trainer.settle(round_, self.rounds, record)
            self._events.append(RoundSettled(self.rounds, record))
            record |= self._schedule.format.settle(round_, self._seats)
            self._go(Trigger.SETTLE, round_, now)
