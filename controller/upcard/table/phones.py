"""What guests' phones ask for. Like the buttons' controls, it yields choices."""

from collections.abc import Collection
from dataclasses import dataclass

from upcard.contract import commands
from upcard.contract.commands import FromGuest
from upcard.contract.message import Message
from upcard.contract.prompt import Offer, Topic
from upcard.contract.settings import Settings
from upcard.contract.timing import Millis
from upcard.contract.view import Guest, MenuEntry
from upcard.errors import InputError
from upcard.table import prompts
from upcard.table.changes import WaitingChanges
from upcard.table.controls import Choice, Controls
from upcard.table.door import Door
from upcard.table.seats.guests import Guests
from upcard.table.seats.roster import Roster
from upcard.table.seats.seat import Seat

_NOT_NOW = Message("That cannot be done now.")


@dataclass(frozen=True)
class PhoneControls:
    """Knows whom each command concerns, and owns nothing."""

    roster: Roster
    guests: Guests
    door: Door
    controls: Controls
    changes: WaitingChanges

    def serve(
        self, command: FromGuest, settings: Settings, menu: Collection[MenuEntry], now: Millis
    ) -> Choice | None:
        match command:
            case commands.Join():
                self.door.join(Guest(*command), settings)
            case commands.Leave():
                self._leave(command)
            case commands.Prefer(phone, language, coaching):
                player = self.guests.seat_of(phone).player
                player.chosen_language = language
                player.choose_coach(coaching)
            case commands.ChooseEntry(phone, entry):
                return self._choose_entry(self.guests.seat_of(phone), entry, menu, now)
            case commands.UseMenu(number, entry):
                return self._use_menu(self.roster.seat(number), entry, menu, now)
            case commands.Pick(phone):
                seat = self.guests.seat_of(phone)
                return Choice(seat.number, self._pick(seat, command, now))
        return None

    def _pick(self, seat: Seat, command: commands.Pick, now: Millis) -> Offer:
        if offer := self.controls.gestures[seat.number].pick(command, now):
            return offer
        raise InputError(Message("The table had moved on. Look again."))

    def _choose_entry(
        self, seat: Seat, entry: MenuEntry, menu: Collection[MenuEntry], now: Millis
    ) -> Choice | None:
        if entry not in menu or seat.is_leaving:
            raise InputError(_NOT_NOW)
        seat.menu.open(Topic.MENU, now, entry)
        if entry is MenuEntry.RECORD:  # the entry is the record, and choosing it would close it
            return None
        return Choice(seat.number, prompts.CHOOSE)

    def _use_menu(
        self, seat: Seat, entry: MenuEntry, menu: Collection[MenuEntry], now: Millis
    ) -> Choice | None:
        if seat.player.bot:
            raise InputError(_NOT_NOW)
        choice = self._choose_entry(seat, entry, menu, now)
        self.controls.last_seat = seat.number
        return choice

    def _leave(self, command: commands.Leave) -> None:
        self.door.give_up(command.phone)
        if player := self.roster.with_phone(command.phone):
            self.changes.walk_away(player)
        if command.revoked:
            for player in self.roster.players_of(command.phone):
                player.give_to("", "")
