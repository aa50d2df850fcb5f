"""Decides what each seat is asked: by a pause, by its own menu, or else by the phase."""

from dataclasses import dataclass

from upcard.contract.prompt import Prompt, Topic
from upcard.contract.view import MenuEntry
from upcard.table import prompts
from upcard.table.flow import Flow
from upcard.table.phases import Cause
from upcard.table.round_runner import RoundRunner
from upcard.table.seats.seat import Seat
from upcard.table.tournament.schedule import Schedule
from upcard.table.trainer.trainer import Trainer


@dataclass(frozen=True)
class Asking:
    """Knows which question comes first, and owns nothing."""

    flow: Flow
    schedule: Schedule
    trainer: Trainer

    @property
    def takes_new_players(self) -> bool:
        settings = self.flow.settings
        may_start_afresh = not (settings.physical_chips or settings.lock_new_player)
        return may_start_afresh and self.schedule.format.takes_new_players

    @property
    def menu(self) -> tuple[MenuEntry, ...]:
        settings = self.flow.settings
        offered = {
            MenuEntry.BACK: not settings.physical_chips,
            MenuEntry.NEW_PLAYER: self.takes_new_players,
        }
        return tuple(entry for entry in MenuEntry if offered.get(entry, True))

    def prompt(self, seat: Seat) -> Prompt:
        phase, rules, pause = self.flow.phase, self.flow.rules, self.flow.pauses.shown
        stalled = isinstance(phase, RoundRunner) and (pause is not None or phase.awaits_card)
        # A table with phones has a host to do that, and a watcher has no say in a tournament.
        has_a_say = not seat.on_phone and self.schedule.format.concerns(seat.player)
        can_void = stalled and has_a_say and Cause.DISK not in self.flow.pauses
        if seat.is_leaving:
            return prompts.NOTHING
        if seat.menu.topic is Topic.VOID and can_void:
            return prompts.VOID
        if pause:
            return prompts.for_pause(pause, can_void)
        prompt = seat.menu.prompt or self.trainer.prompt(seat, rules) or phase.prompt(seat)
        if can_void and seat.menu.topic is Topic.NOTHING:
            prompt = prompts.with_void(prompt)
        return prompts.holds_of(prompt) if seat.menu_lapsed and not prompt.in_round else prompt
