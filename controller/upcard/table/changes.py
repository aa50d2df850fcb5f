"""What the operator asks for that has to wait until no round is in play."""

from dataclasses import replace
from typing import Any

from upcard.contract.commands import ChangeKind, ChangeSettings, DeferredCommand, WaitingCommand
from upcard.contract.events import Event, Remark
from upcard.contract.message import Message
from upcard.contract.settings import Settings
from upcard.errors import InputError
from upcard.table.dealing.source import CardSource
from upcard.table.phases import Betting
from upcard.table.seats.bank import Bank
from upcard.table.seats.roster import Roster

MOST_WAITING = 50


class WaitingChanges:
    """Owns the deferred commands, from when they are accepted until they are carried out."""

    def __init__(self, roster: Roster, bank: Bank, source: CardSource, events: list[Event]) -> None:
        self._roster, self._bank, self._source, self._events = roster, bank, source, events
        self._commands: list[DeferredCommand] = []
        self._settings: list[ChangeSettings] = []  # only the latest; table.toml is their store

    @property
    def waiting(self) -> tuple[WaitingCommand, ...]:
        return (*self._commands, *self._settings)

    def add(self, command: WaitingCommand) -> None:
        if isinstance(command, ChangeSettings):
            self._settings = [command]
            return
        if command.change is ChangeKind.NAME:
            self._roster.find(command.seat)
        elif command.change is ChangeKind.CHIPS:
            self._bank.check_gift(self._roster.find(command.seat), command.amount)
        if len(self._commands) >= MOST_WAITING:
            raise InputError(Message("Too many changes are waiting. Let this round end first."))
        self._commands.append(command)

    def carry_out(self, settings: Settings, betting: Betting) -> Settings:
        """Returns the settings that are now in force."""
        seats, changing = self._roster.seats.values(), bool(self.waiting)
        if self._settings:
            new = self._settings.pop().settings
            settings = replace(new, seats=settings.seats, physical_chips=settings.physical_chips)
            self._bank.use_settings(settings)
            self._roster.use_settings(settings)
            betting.unready(seats)  # they agreed to another game
            self._events.append(Remark(Message("New settings are in force")))
        while self._commands:
            self._carry_out(self._commands.pop(0), settings, betting)
        self._roster.seat_bots(settings.bots)
        if self._source.decks != settings.rules.decks:
            self._source.shuffle(settings.rules.decks)
        for seat in seats if changing else ():
            self._bank.fit_bet(seat)
        return settings

    def snapshot(self) -> list[list[object]]:
        return [list(command) for command in self._commands]

    def restore(self, saved: list[list[Any]]) -> None:
        self._commands = [
            DeferredCommand(ChangeKind(change), *details) for change, *details in saved
        ]

    def _carry_out(self, command: DeferredCommand, settings: Settings, betting: Betting) -> None:
        seat = self._roster.seats.get(command.seat)  # it may have left the config in a restart
        if command.change is ChangeKind.SHUFFLE:
            self._source.shuffle(settings.rules.decks)
        elif command.change is ChangeKind.NEW_EVENING:
            self._roster.new_evening()
            betting.unready(self._roster.seats.values())
            betting.last_round = None
        elif seat and command.change is ChangeKind.NAME:
            self._roster.name(seat, command.name)
        elif seat:
            given = self._bank.give(seat, command.amount)
            betting.unready([seat])
            self._events.append(Remark(command._replace(amount=given).message))
