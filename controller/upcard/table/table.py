"""The table: betting, a round, its results, and betting again.

`restore` it once. Then `handle` each command, and `step` it whenever its `deadline` has come. After
a step, save `snapshot` and `take_events`, and only then show `view` and act on `requests`.

A step is one pass. Presses become at most one choice, the phase does what is due, the card source
is polled, and every seat gets its prompt.
"""

from collections.abc import Collection
from enum import Enum
from functools import partial
from typing import cast

from upcard.blackjack.round import Round
from upcard.blackjack.rules import Rules
from upcard.cards import Card, OutOfCardsError
from upcard.contract import commands
from upcard.contract.commands import Edge, FromGuest, FromMachine, FromOperator, Keypad
from upcard.contract.events import (
    Event,
    Reason,
    Recovery,
    Remark,
    Requests,
    RoundReversed,
    RoundSettled,
    Snapshot,
)
from upcard.contract.message import English, Message
from upcard.contract.prompt import DRILLS, Action, Offer, Pause
from upcard.contract.settings import CardSupply, Settings
from upcard.contract.shoe import ShoeReply, ShoeRequest
from upcard.contract.timing import NEVER, Millis
from upcard.contract.view import RAN_OUT, Announcement, Light, View
from upcard.errors import InputError
from upcard.table import commentary, prompts
from upcard.table.asking import Asking
from upcard.table.betting import Betting, Results
from upcard.table.changes import WaitingChanges
from upcard.table.controls import Controls
from upcard.table.dealing import SOURCES
from upcard.table.idle import Idle
from upcard.table.phases import Cause, Closed, Pauses, TablePhase, can_undo
from upcard.table.phones import PhoneControls
from upcard.table.presenter import Presenter
from upcard.table.round_runner import RoundRunner
from upcard.table.seats.bank import Bank, PhysicalChips
from upcard.table.seats.guests import Guests
from upcard.table.seats.roster import Roster
from upcard.table.seats.seat import Seat
from upcard.table.snapshot import history_record, restore_round, snapshot_round
from upcard.table.tournament.schedule import Schedule
from upcard.table.trainer.coach import Coach
from upcard.table.trainer.trainer import Trainer

BY_OPERATOR = Pause(Message("By the operator"), Message("Any seat can go on."), Message("Go on"))
_RECOVERED = {
    Recovery.MENDED: Message("Mended with the backup"),
    Recovery.SOME_LOST: Message("Some history is lost, but no chips"),
    Recovery.FROM_BACKUP: Message("Chips are back from the backup"),
}
_CANNOT_SAVE = Message("Cannot save")

Trigger = Enum("Trigger", "OPEN RESUME DEAL SETTLE VOID UNDO TIME_UP REOPEN")
# Every change of phase. `Table._go` makes them.
TRANSITIONS: dict[type[TablePhase], dict[Trigger, type[TablePhase]]] = {
    Closed: {Trigger.OPEN: Betting, Trigger.RESUME: RoundRunner, Trigger.VOID: Results},
    Betting: {Trigger.DEAL: RoundRunner, Trigger.UNDO: RoundRunner, Trigger.REOPEN: Betting},
    RoundRunner: {Trigger.SETTLE: Results, Trigger.VOID: Results, Trigger.UNDO: RoundRunner},
    Results: {Trigger.TIME_UP: Betting, Trigger.UNDO: RoundRunner},
}


class Table:
    """Owns the phase, the pauses and the settings in force. Its parts own the rest."""

    def __init__(
        self,
        settings: Settings,
        supply: CardSupply,
        pairs: bool,
        now: Millis,
        for_phones: Collection[int] = (),
    ) -> None:
        """A table that `pairs` offers hosts a code in its menu. Guests sit `for_phones`."""
        self._settings, self._now = settings, now
        self._phase: TablePhase = Closed()
        self._pauses = Pauses()
        self._logged_pause: Pause | None = None
        self._rounds = 0
        self._announcement: Announcement | None = None  # stands until the next deal
        self._step_due = False
        self._deadline: Millis | None = None  # as last worked out
        self._events = events = list[Event]()
        self._bank = bank = (PhysicalChips if settings.physical_chips else Bank)(settings, events)
        self._roster = roster = Roster(settings.seats, settings.fittings, for_phones, bank, events)
        self._seats = roster.seats
        self._source = source = SOURCES[supply.kind](settings.rules.decks, supply, events)
        self._controls = Controls(roster.seats, settings.debounce, events)
        self._schedule, self._guests = Schedule(roster, bank, events), Guests(roster)
        self._stage = self._schedule.stage  # that betting last opened in
        self._changes = WaitingChanges(roster, bank, source, self._schedule, events)
        self._phones = PhoneControls(roster, self._guests, self._controls, self._changes)
        self._coach, self._idle = Coach(), Idle(settings, now)
        self._trainer = Trainer(self._coach, roster.seats)
        self._asking = Asking(self._pauses, self._schedule, self._trainer, pairs)
        self._menu = self._asking.menu(settings)
        self._presenter = Presenter(
            roster,
            bank,
            source,
            self._controls,
            self._coach,
            self._idle,
            self._changes,
            self._pauses,
            self._schedule,
            self._guests,
        )

    def restore(self, saved: Snapshot | None, recovery: Recovery | None, now: Millis) -> None:
        """Opens the table where `saved` left off, or afresh."""
        self._now, self._step_due, self._deadline = max(now, self._now), True, None
        if saved:
            self._restore(saved, from_backup=recovery is Recovery.FROM_BACKUP)
        self._changes.restore(saved, self._settings)
        for seat in self._seats.values():
            if not self._bank.bet(seat.player):  # new since the last start
                self._bank.open_betting(seat)
        if isinstance(self._phase, Closed):
            last = saved and saved["last_round"]
            self._go(Trigger.OPEN, restore_round(last) if last else None)
        if recovery:
            outcome = _RECOVERED[recovery] if saved else Message("Starting afresh")
            self._announce(Announcement(Message("Data was damaged"), outcome))
        self._poll_source()

    def handle(self, command: commands.Command, now: Millis) -> None:
        """Acts, or raises InputError and changes nothing. What follows from it waits for `step`."""
        self._deadline = None
        if isinstance(command, Edge):
            self._controls.add(command)
            return
        self._now = max(now, self._now)
        if isinstance(command, FromOperator):
            self._obey(command)
        elif isinstance(command, FromGuest):
            self._serve(command)
        else:
            self._note(command)
        self._step_due = True

    def step(self, now: Millis) -> None:
        # After a command the prompts may be out of date, so presses wait for the next step.
        self._now, after_command, self._step_due = max(now, self._now), self._step_due, False
        self._deadline = None
        touched, choice = ([], None) if after_command else self._controls.step(self._now)
        for number in touched:
            # A press that wakes a dark table is not also a move: it began with nothing on offer.
            self._touch(self._seats[number])
        if choice:
            self._choose(self._seats[choice.seat], choice.offer)
        for seat in self._seats.values():
            seat.expire(self._now)
        if not isinstance(self._phase, Closed):
            self._advance()
            self._trainer.follow(self._rules, self._source.shuffled, self._now)
        self._update_prompts()

    def deadline(self) -> Millis:
        """When a step is next due."""
        if self._deadline is None:
            now, phase = self._now, self._phase
            self._deadline = min(
                now if self._step_due else NEVER,
                phase.deadline(now) if phase.runs_when_paused or not self._pauses else NEVER,
                self._source.deadline(),
                self._controls.deadline(now),
                self._idle.deadline(now),
                *(seat.deadline for seat in self._seats.values()),
            )
        return self._deadline

    def take_events(self) -> list[Event]:
        events = self._events.copy()
        self._events.clear()
        return events

    def view(self) -> View:
        own = self._phase, self._settings, self._menu, self._rounds, self._announcement, self._now
        return self._presenter.view(*own)

    def snapshot(self) -> Snapshot:
        """Who is ready is left out: whoever was may be gone when the power returns."""
        phase = self._phase
        return (
            self._roster.snapshot()
            | self._changes.snapshot()
            | self._schedule.snapshot()
            | self._guests.snapshot()
            | {
                "rounds": self._rounds,
                "seen": self._coach.snapshot(),
                "held": Cause.OPERATOR in self._pauses,
                "cards": self._source.kind,
                "shoe": self._source.snapshot(),
                "play": phase.snapshot() if isinstance(phase, RoundRunner) else None,
                "last_round": phase.last_round and snapshot_round(phase.last_round),
            }
        )

    def requests(self) -> Requests:
        asked = self._phase.situations().values() if isinstance(self._phase, RoundRunner) else ()
        studies = self._coach.unanswered(self._trainer.studies(self._rules))
        return Requests(self._source.shoe_request(), self._coach.wanted(asked), studies)

    @property
    def _rules(self) -> Rules:
        """A round that goes on after a restart keeps its own."""
        return self._phase.round.rules if self._phase.round else self._settings.rules

    # Phases.

    def _advance(self) -> None:
        if Cause.SOURCE in self._pauses:
            self._poll_source()  # an answer may have ended that pause
        if isinstance(self._phase, Betting):
            self._take_bets()
        if isinstance(self._phase, RoundRunner) and not self._pauses:
            self._play(self._phase)
        if isinstance(self._phase, Results) and self._now >= self._phase.deadline(self._now):
            self._go(Trigger.TIME_UP, self._phase.last_round)
            self._poll_source()  # everyone may be ready, and the cards due for a shuffle
            if not (self._pauses or self._source.shuffled):
                self._trainer.ask_for_counts(self._rules, self._rounds, self._now)
            self._take_bets()
        self._poll_source()

    def _go(self, trigger: Trigger, round_: Round | None) -> None:
        """Changes phase. `round_` is the one to play, or the one to leave on show."""
        ways = next(ways for kind, ways in TRANSITIONS.items() if isinstance(self._phase, kind))
        phase, seats, format_ = ways[trigger], self._seats.values(), self._schedule.format
        if phase is Betting:
            ready = filter(self._phase.is_ready, () if trigger is Trigger.REOPEN else seats)
            self._phase = betting = format_.betting(round_, seats, ready, self._now)
            self._stage, self._menu = self._schedule.stage, self._asking.menu(self._settings)
            if self._source.kind != "virtual" or not self._bank.keeps_balances:
                betting.wait_for_the_dealer(self._now)
            self._source.sweep(self._settings.rules.penetration)
            for seat in seats:
                self._bank.open_betting(seat)
        elif phase is Results:
            self._phase = Results(round_, format_.bank, self._now + self._settings.results_pause)
        else:
            assert round_ is not None
            parts = self._seats, self._settings, self._source, self._coach, self._events
            self._phase, self._idle.cold = RoundRunner(round_, *parts, self._now), False
            self._coach.resume(round_)
            self._roster.begin_round(round_.boxes, self._rounds)

    def _take_bets(self) -> None:
        self._make_changes(cast(Betting, self._phase))
        betting = cast(Betting, self._phase)
        betting.set_deal_time(self._settings.betting_time, self._rounds, self._idle.cold, self._now)
        if self._now >= betting.deal_at and not self._pauses:
            self._rounds, self._announcement = self._rounds + 1, None
            round_ = self._schedule.format.deal(betting.wagers(), self._seats, self._settings)
            self._coach.begin_round(self._source.cards_undrawn, self._source.shuffled)
            self._source.begin_round()
            self._events.append(commentary.opening(self._rounds, round_))
            self._go(Trigger.DEAL, round_)

    def _make_changes(self, betting: Betting) -> None:
        """All that has to wait until no round is in play."""
        asked_for = self._changes.waiting
        self._settings = self._changes.carry_out(self._settings, betting)
        is_busy = partial(self._presenter.is_busy, betting, self._rounds)
        if self._guests.admit(is_busy) or asked_for:
            self._idle.wake(self._now)
        self._schedule.review(self._settings)
        self._menu = self._asking.menu(self._settings)
        for seat in self._seats.values():
            if seat.menu.is_past(self._menu):
                seat.lapse(self._now)
        if self._schedule.stage != self._stage:
            self._go(Trigger.REOPEN, None)  # the last round was played for other chips

    def _play(self, runner: RoundRunner) -> None:
        try:
            if runner.advance(self._now):
                self._idle.wake(self._now)
        except OutOfCardsError:
            self._void(RAN_OUT.cause)
            return
        if runner.is_over(self._now):
            round_ = runner.round
            self._events += [commentary.result(round_, number) for number in round_.boxes]
            record = history_record(round_, self._seats)
            self._trainer.settle(round_, self._rounds, record)
            self._events.append(RoundSettled(self._rounds, record))
            record |= self._schedule.format.settle(round_, self._seats)
            self._go(Trigger.SETTLE, round_)

    def _void(self, cause: Message) -> None:
        self._announce(
            Announcement(cause, Message("Round void: bets returned"), Message("Round void"))
        )
        self._bank.mark(Reason.VOID)
        for seat in self._seats.values():
            seat.menu.close()
        self._go(Trigger.VOID, None)

    def _undo(self) -> None:
        round_ = self._phase.round or self._phase.last_round
        format_ = self._schedule.format
        if round_ is None or not can_undo(self._phase, self._source, format_.bank, self._seats):
            raise InputError(
                English(
                    "That is past a player's decision or a change of chips. Void the round instead."
                )
            )
        if self._phase.last_round:
            self._events.append(RoundReversed(self._rounds))
            format_.reverse(round_, self._seats)
        self._events.append(Remark(English("The dealer takes back his last key")))
        self._go(Trigger.UNDO, self._source.undo(round_))

    def _restore(self, saved: Snapshot, from_backup: bool) -> None:
        self._rounds = saved["rounds"]
        self._roster.restore(saved)
        self._guests.restore(saved)
        self._schedule.restore(saved, self._settings)
        self._menu = self._asking.menu(self._settings)
        self._set_pause(Cause.OPERATOR, BY_OPERATOR if saved["held"] else None)
        same_cards = saved["cards"] == self._source.kind
        if same_cards and not from_backup:  # a backup's next cards may have been seen since
            self._source.restore(saved["shoe"], in_play=bool(saved["play"]))
            self._coach.restore(saved["seen"])
        else:
            self._source.shuffle(self._source.decks)
        if not saved["play"]:
            return
        if from_backup or (round_ := restore_round(saved["play"])) is None:
            self._void(Message("The last round was lost"))
        elif not same_cards:
            self._void(Message("The kind of cards changed"))
        elif gone := round_.boxes.keys() - self._seats.keys():
            self._void(Message("Seat {seat} is gone", seat=min(gone)))
        else:
            self._go(Trigger.RESUME, round_)
            cast(RoundRunner, self._phase).restore(saved["play"], self._now)
            goes_on = English("Round {number} goes on from where it stopped", number=self._rounds)
            self._events.append(Remark(goes_on))

    # Commands and choices.

    def _obey(self, command: FromOperator) -> None:
        match command:
            case commands.DeferredCommand() | commands.ChangeSettings():
                self._changes.add(command, self._settings)
            case commands.Cancel():
                self._changes.cancel(command)
            case commands.SetPaused(paused):
                self._set_pause(Cause.OPERATOR, BY_OPERATOR if paused else None)
            case commands.VoidRound(number) if self._phase.round and number == self._rounds:
                self._void(Message("By the operator"))
            case commands.VoidRound(number):
                raise InputError(
                    English("Round {number} is not in play, so it cannot be voided.", number=number)
                )
            case commands.SetCoaching(seat, coaching):
                self._roster.seat(seat).player.choose_coach(coaching)
            case commands.EndPairing(seats, paired):
                for seat in seats:
                    self._seats[seat].end_pairing(seat == paired, self._now)
            case Keypad():
                self._key(command)

    def _serve(self, command: FromGuest) -> None:
        self._update_prompts()  # a command just before this one may have changed them
        menu = self._menu if isinstance(self._phase, Betting) and not self._pauses else ()
        if choice := self._phones.serve(command, self._settings, menu, self._now):
            self._touch(seat := self._seats[choice.seat])
            self._choose(seat, choice.offer)

    def _key(self, command: Keypad) -> None:
        match command:
            case Keypad(_, str(moment)) if moment != self.view().moment:
                raise InputError(
                    English("The table had moved on, so that did nothing. Look again.")
                )
            case Keypad(Card()) if Cause.OPERATOR in self._pauses:
                raise InputError(English("The table is paused. Go on first."))
            case Keypad(Card() as card):
                self._source.key(card, self._phase.round)
                self._idle.wake(self._now)
            case Keypad("undo"):
                self._undo()
            case Keypad(answer):
                self._answer_pause(answer == "yes")

    def _note(self, command: FromMachine) -> None:
        match command:
            case commands.FoundDown(seat, button):
                self._controls.found_down(seat, button)
            case commands.DropPress(seat):
                self._controls.gestures[seat].drop(self._now)
            case commands.Advice() | commands.Studied():
                self._coach.learn(command)
            case ShoeReply(ShoeRequest(), report):
                self._source.hear(report, self._now)
            case commands.DisplayStatus(troubles):
                self._roster.set_failed_displays(troubles, self._now)
            case commands.DiskStatus(problem):
                self._set_pause(Cause.DISK, Pause(_CANNOT_SAVE, problem) if problem else None)
                # The loop shows this pause at once, with no step, which could move unsaved cards.
                self._update_prompts()

    def _touch(self, seat: Seat) -> None:
        seat.touch(self._rounds, self._now)
        self._phase.on_touch(seat, self._now)
        self._idle.wake(self._now)
        self._roster.clear_display_for(seat, self._now)

    def _choose(self, seat: Seat, offer: Offer) -> None:
        seat.tell(offer.refusal, self._now)
        if offer.refusal:
            return
        if seat.menu.topic in DRILLS and not self._pauses:
            self._trainer.choose(seat, offer, self._rules, self._now)
            return
        self._phase.choose(seat, offer, self._now)
        match offer.action:
            case Action.YES | Action.NO:
                self._answer_pause(offer.action is Action.YES)
            case Action.LEAVE_PODIUM if not seat.is_drumming:  # on what was READY until now
                self._schedule.close()
            case Action.SIT_HERE:
                self._roster.leave(seat)
            case Action.VOID:
                self._void(Message("Asked by seat {seat}", seat=seat.number))
            case Action.NEW_PLAYER:
                self._roster.replace(seat, keep_guest=False)
                seat.tell(Message("Welcome!"), self._now)
            case Action() as action:
                seat.use_menu(action, self._menu, self._settings, self._now)

    # Pauses and prompts.

    def _set_pause(self, cause: Cause, pause: Pause | None) -> None:
        if pause and pause != self._pauses.get(cause):
            self._pauses[cause] = pause
            self._phase.on_pause()
        elif pause is None and cause in self._pauses:
            del self._pauses[cause]
            self._phase.on_resume(self._now)
            self._idle.wake(self._now)

    def _poll_source(self) -> None:
        self._set_pause(Cause.SOURCE, self._source.poll(self._phase.round, self._now))

    def _answer_pause(self, yes: bool) -> None:
        pause = self._pauses.shown
        if pause is None or not (pause.yes if yes else pause.no):
            answer = "yes" if yes else "no"
            raise InputError(
                English("The table is not asking anything that takes a {answer}.", answer=answer)
            )
        if Cause.OPERATOR in self._pauses:
            self._set_pause(Cause.OPERATOR, None)
        else:
            self._source.reply(yes, self._phase.round)

    def _announce(self, news: Announcement) -> None:
        self._announcement = news
        self._events.append(Remark(news.message, warning=True))

    def _update_prompts(self) -> None:
        if (pause := self._pauses.shown) != self._logged_pause:
            self._events += commentary.pause_changed(self._logged_pause, pause)
            self._logged_pause = pause
        dark = self._idle.light(self._now) is Light.DARK
        for seat in self._seats.values():
            prompt = (
                prompts.NOTHING
                if dark and not seat.on_phone
                else self._asking.prompt(seat, self._phase, self._rules)
            )
            self._controls.ask(seat.number, prompt, seat.player.slow, self._now)
