"""What guests' phones ask for. Like the buttons' controls, it yields choices."""

from collections.abc import Collection
from dataclasses import dataclass

from upcard.contract import commands
from upcard.contract.commands import FromGuest
from upcard.contract.message import Message
from upcard.contract.prompt import Topic
from upcard.contract.settings import Settings
from upcard.contract.timing import Millis
from upcard.contract.view import MenuEntry
from upcard.errors import InputError
from upcard.table import prompts
from upcard.table.changes import WaitingChanges
from upcard.table.controls import Choice, Controls
from upcard.table.seats.guests import Guests
from upcard.table.seats.roster import Roster


@dataclass(frozen=True)
class PhoneControls:
    """Knows whom each command concerns, and owns nothing."""

    roster: Roster
    guests: Guests
    controls: Controls
    changes: WaitingChanges

    def serve(
        self, command: FromGuest, settings: Settings, menu: Collection[MenuEntry], now: Millis
    ) -> Choice | None:
        match command:
            case commands.Join():
                self.guests.join(command, keep_player=settings.lock_new_player)
            case commands.Leave():
                self._leave(command)
            case commands.Prefer(phone, language, coaching):
                player = self.guests.seat_of(phone).player
                player.chosen_language = language
                player.choose_coach(coaching)
            case commands.ChooseEntry(phone, entry) if entry in menu:
                (seat := self.guests.seat_of(phone)).menu.open(Topic.MENU, now, entry)
                return Choice(seat.number, prompts.CHOOSE)
            case commands.ChooseEntry():
                raise InputError(Message("That cannot be done now."))
            case commands.Pick(phone):
                seat = self.guests.seat_of(phone)
                if offer := self.controls.gestures[seat.number].pick(command, now):
                    return Choice(seat.number, offer)
                raise InputError(Message("The table had moved on. Look again."))
        return None

    def _leave(self, command: commands.Leave) -> None:
        self.guests.leave_queue(command.phone)
        if player := self.roster.with_phone(command.phone):
            self.changes.add_leave(player)
            if command.revoked:
                player.phone = ""
