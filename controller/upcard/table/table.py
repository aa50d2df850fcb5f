"""The table: commands go in, and a view, events and requests come out.

`restore` it once. Then `handle` each command, and `step` it whenever its `deadline` has come. After
a step, save `snapshot` and `take_events`, and only then show `view` and act on `requests`. Then say
that it is `shown`.

A step is one pass. Presses become at most one choice, the `Flow` does what is due, and every seat
gets its prompt.
"""

from upcard.contract import commands
from upcard.contract.commands import Edge, FromGuest, FromMachine, FromOperator
from upcard.contract.events import Event, Recovery, Requests, Snapshot
from upcard.contract.message import Message
from upcard.contract.prompt import DRILLS, Action, Offer, Pause, Topic
from upcard.contract.settings import Admission, CardSupply, Settings
from upcard.contract.shoe import ShoeReply, ShoeRequest
from upcard.contract.timing import NEVER, Millis
from upcard.contract.view import Announcement, Light, View
from upcard.table import commentary, prompts
from upcard.table.asking import Asking
from upcard.table.betting import Betting
from upcard.table.changes import WaitingChanges
from upcard.table.controls import Controls
from upcard.table.dealing import SOURCES
from upcard.table.door import Door
from upcard.table.flow import Flow
from upcard.table.idle import Idle
from upcard.table.operator import OperatorControls
from upcard.table.phases import Cause
from upcard.table.phones import PhoneControls
from upcard.table.presenter import Presenter
from upcard.table.round_runner import RoundRunner
from upcard.table.seats.bank import Bank, PhysicalChips
from upcard.table.seats.guests import Guests
from upcard.table.seats.roster import Roster
from upcard.table.seats.seat import Seat
from upcard.table.tournament.schedule import Schedule
from upcard.table.trainer.coach import Coach
from upcard.table.trainer.trainer import Trainer

_RECOVERED = {
    Recovery.MENDED: Message("Mended with the backup"),
    Recovery.SOME_LOST: Message("Some history is lost, but no chips"),
    Recovery.FROM_BACKUP: Message("Chips are back from the backup"),
}
_CANNOT_SAVE = Message("Cannot save")


class Table:
    """Owns the time and the events, and hands each command and choice to one of its parts."""

    def __init__(
        self, settings: Settings, supply: CardSupply, admission: Admission, now: Millis
    ) -> None:
        self._now = now
        self._logged_pause: Pause | None = None
        self._step_due = False
        self._deadline: Millis | None = None  # as last worked out
        self._events = events = list[Event]()
        self._bank = bank = (PhysicalChips if settings.physical_chips else Bank)(settings, events)
        self._roster = roster = Roster(settings.seats, settings.fittings, admission, bank, events)
        self._seats = roster.seats
        self._source = source = SOURCES[supply.kind](settings.rules.decks, supply, events)
        self._controls = controls = Controls(roster.seats, settings.debounce, events)
        self._schedule = schedule = Schedule(roster, bank, events)
        self._guests = guests = Guests(roster)
        self._changes = changes = WaitingChanges(
            roster, bank, source, schedule, guests, admission.is_reserved, events
        )
        self._door = door = Door(admission, roster, guests, changes, events)
        self._coach, self._idle = coach, idle = Coach(), Idle(settings, now)
        self._trainer = trainer = Trainer(coach, roster.seats)
        parts = roster, bank, source, schedule, guests, changes, coach
        self._flow = flow = Flow(settings, *parts, door, trainer, idle, events)
        self._asking = asking = Asking(flow, schedule, trainer)
        self._presenter = Presenter(flow, *parts, door, idle, controls, asking)
        self._operator = OperatorControls(flow, roster, source, changes, door, idle)
        self._phones = PhoneControls(roster, guests, door, controls, changes)

    def restore(self, saved: Snapshot | None, recovery: Recovery | None, now: Millis) -> None:
        """Opens the table where `saved` left off, or afresh."""
        self._now, self._step_due, self._deadline = max(now, self._now), True, None
        if saved:
            self._roster.restore(saved)
            self._guests.restore(saved)
            self._door.restore(saved)
            self._schedule.restore(saved, self._flow.settings)
            self._flow.restore(saved, recovery is Recovery.FROM_BACKUP, self._now)
        self._changes.restore(saved, self._flow.settings)
        for seat in self._seats.values():
            if not self._bank.bet(seat.player):  # new since the last start
                self._bank.open_betting(seat)
        self._flow.open(saved and saved["last_round"], self._now)
        if recovery:
            outcome = _RECOVERED[recovery] if saved else Message("Starting afresh")
            self._flow.announce(Announcement(Message("Data was damaged"), outcome))

    def handle(self, command: commands.Command, now: Millis) -> None:
        """Acts, or raises InputError and changes nothing. What follows from it waits for `step`."""
        self._deadline = None
        if isinstance(command, Edge):
            self._controls.add(command)
            return
        self._now = max(now, self._now)
        if isinstance(command, FromOperator):
            self._operator.obey(command, self._now)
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
        self._roster.follow_phones(self._now)
        self._flow.advance(self._now)
        self._door.review(self._asking.takes_new_players)
        for seat in self._seats.values():
            if seat.menu.topic is not Topic.NOTHING and seat.menu.is_past(self._asking.menu):
                seat.lapse(self._now)
        self._update_prompts()

    def deadline(self) -> Millis:
        """When a step is next due."""
        if self._deadline is None:
            now, phase = self._now, self._flow.phase
            self._deadline = min(
                now if self._step_due else NEVER,
                phase.deadline(now) if phase.runs_when_paused or not self._flow.pauses else NEVER,
                self._flow.undo_window.deadline,
                self._source.deadline(),
                self._controls.deadline(now),
                self._idle.deadline(now),
                *(seat.deadline for seat in self._seats.values()),
            )
        return self._deadline

    def shown(self, now: Millis) -> None:
        """The view has been published."""
        for gestures in self._controls.gestures.values():
            gestures.shown(now)

    def take_back(self) -> None:
        """Undoes the waiting command or the `Cancel` just handled, which could not be saved."""
        self._changes.take_back()

    def take_events(self) -> list[Event]:
        events = self._events.copy()
        self._events.clear()
        return events

    def view(self) -> View:
        return self._presenter.view(self._now)

    def snapshot(self) -> Snapshot:
        parts = self._roster, self._changes, self._schedule, self._guests, self._door, self._flow
        return {key: value for part in parts for key, value in part.snapshot().items()}

    def requests(self) -> Requests:
        phase = self._flow.phase
        asked = phase.situations().values() if isinstance(phase, RoundRunner) else ()
        studies = self._coach.unanswered(self._trainer.studies(self._flow.rules))
        return Requests(self._source.shoe_request(), self._coach.wanted(asked), studies)

    def _serve(self, command: FromGuest) -> None:
        self._update_prompts()  # a command just before this one may have changed them
        flow = self._flow
        menu = self._asking.menu if isinstance(flow.phase, Betting) and not flow.pauses else ()
        if choice := self._phones.serve(command, flow.settings, menu, self._now):
            self._touch(seat := self._seats[choice.seat])
            if not isinstance(command, commands.Pick):  # as when the menu is opened by hand
                flow.phase.choose(seat, prompts.OPEN_MENU, self._now)
            self._choose(seat, choice.offer)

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
            case commands.PhonesConnected(phones):
                self._roster.connected = phones
            case commands.DisplayStatus(troubles):
                self._roster.set_failed_displays(troubles, self._now)
            case commands.DiskStatus(problem):
                pause = Pause(_CANNOT_SAVE, problem) if problem else None
                self._flow.set_pause(Cause.DISK, pause, self._now)
                # The loop shows this pause at once, with no step, which could move unsaved cards.
                self._update_prompts()

    def _touch(self, seat: Seat) -> None:
        seat.touch(self._flow.rounds, self._now)
        self._flow.phase.on_touch(seat, self._now)
        self._idle.wake(self._now)
        self._roster.clear_display_for(seat, self._now)

    def _choose(self, seat: Seat, offer: Offer) -> None:
        seat.tell(offer.refusal, self._now)
        if offer.refusal:
            return
        if seat.menu.topic in DRILLS and not self._flow.pauses:
            self._trainer.choose(seat, offer, self._flow.rules, self._now)
            return
        self._flow.phase.choose(seat, offer, self._now)
        match offer.action:
            case Action.YES | Action.NO:
                self._flow.answer_pause(offer.action is Action.YES, self._now)
            case Action.LEAVE_PODIUM if not seat.is_drumming:  # on what was READY until now
                self._schedule.close()
            case Action.SIT_HERE:
                self._roster.leave(seat)
            case Action.VOID:
                self._flow.void(Message("Asked by seat {seat}", seat=seat.number), self._now)
            case Action.NEW_PLAYER:
                self._door.new_player(seat, self._flow.settings, self._now)
            case Action() as action:
                seat.use_menu(action, self._asking.menu, self._flow.settings, self._now)

    def _update_prompts(self) -> None:
        if (pause := self._flow.pauses.shown) != self._logged_pause:
            self._events += commentary.pause_changed(self._logged_pause, pause)
            self._logged_pause = pause
        dark = self._idle.light(self._now) is Light.DARK
        for seat in self._seats.values():
            prompt = prompts.NOTHING if dark and not seat.on_phone else self._asking.prompt(seat)
            self._controls.ask(seat.number, prompt, seat.player.slow, self._now)
