"""What the operator asks for that has to wait until no round is in play."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

from upcard.contract.commands import (
    Cancel,
    ChangeKind,
    ChangeSettings,
    DeferredCommand,
    WaitingCommand,
)
from upcard.contract.events import Event, Remark, Snapshot
from upcard.contract.message import Amount, English, Message, Text
from upcard.contract.names import folded
from upcard.contract.settings import Settings, taken_while_running
from upcard.contract.view import WaitingChange
from upcard.errors import InputError
from upcard.table.betting import Betting
from upcard.table.dealing.source import CardSource
from upcard.table.seats.bank import Bank
from upcard.table.seats.guests import Guests
from upcard.table.seats.player import Player
from upcard.table.seats.roster import Roster
from upcard.table.seats.seating import Seating
from upcard.table.tournament.schedule import Schedule, restored_plan, saved_plan

MOST_WAITING = 50
_PLAIN_FIELDS = DeferredCommand._fields.index("plan")  # older saves have no more
_OF_A_PLAYER = (ChangeKind.RENAME, ChangeKind.MOVE, ChangeKind.LEAVE, ChangeKind.CHIPS)
_LEAVING = (ChangeKind.LEAVE, ChangeKind.WALK_AWAY)
OF_THE_WHOLE_TABLE = (
    ChangeKind.NEW_EVENING,
    ChangeKind.TOURNAMENT,
    ChangeKind.END_TOURNAMENT,
    ChangeKind.CLOSE_TOURNAMENT,
)


class WaitingChanges:
    """Owns the deferred commands, from when they are accepted until they are carried out."""

    def __init__(
        self,
        roster: Roster,
        bank: Bank,
        source: CardSource,
        schedule: Schedule,
        guests: Guests,
        is_reserved: Callable[[str], bool],
        events: list[Event],
    ) -> None:
        self._roster, self._bank, self._source, self._events = roster, bank, source, events
        self._schedule = schedule
        self._guests = guests
        self._is_reserved = is_reserved
        self._seating = Seating(roster, events)
        self._last_number = 0
        self._commands: list[DeferredCommand] = []
        self._settings: dict[int, ChangeSettings] = {}  # not saved: table.toml is their store
        self._before = self._commands, self._settings  # the last `add` or `cancel`

    @property
    def waiting(self) -> tuple[WaitingChange, ...]:
        """Oldest first. New settings count as one, however often they were changed."""
        changes = [WaitingChange(one.number, self._describe(one)) for one in self._commands]
        changes += [WaitingChange(n, English("New settings"), True) for n in [*self._settings][-1:]]
        return tuple(sorted(changes, key=lambda change: change.number))

    @property
    def next_settings(self) -> Settings | None:
        return self._settings[max(self._settings)].settings if self._settings else None

    def add(self, command: WaitingCommand, settings: Settings) -> None:
        if len(self._commands) + len(self._settings) >= MOST_WAITING:
            raise InputError(English("Too many changes are waiting. Let this round end first."))
        number = self._last_number + 1
        self._before = self._commands.copy(), self._settings.copy()
        if isinstance(command, ChangeSettings):
            self._settings[number] = command
        else:
            if command.change is ChangeKind.TOURNAMENT:
                if command.plan is None:
                    raise InputError(English("Give the tournament's rounds and chips."))
                self._schedule.check(command.plan, self.next_settings or settings)
            self._commands.append(self._checked(command)._replace(number=number))
        self._last_number = number

    def cancel(self, command: Cancel) -> None:
        kept = [one for one in self._commands if one.number != command.number]
        self._before = self._commands.copy(), self._settings.copy()
        if self._settings and command.number == max(self._settings):
            self._settings.clear()
        elif kept == self._commands:
            raise InputError(English("That change is no longer waiting."))
        self._commands = kept
        self._mark_leavers()

    def take_back(self) -> None:
        """Undoes the `add` or `cancel` that has just been done."""
        self._commands, self._settings = self._before
        self._mark_leavers()

    def walk_away(self, player: Player) -> None:
        """A guest's own leave. It comes after whatever the host has in store for them."""
        seat = self._roster.seat_of(player)
        if seat and not seat.is_leaving:
            self._last_number += 1
            self._commands.append(
                DeferredCommand(ChangeKind.WALK_AWAY, player=player.id, number=self._last_number)
            )
            self._mark_leavers()

    def stay(self, player: Player) -> None:
        """A guest who walked away is back before their seat was freed."""
        own = (ChangeKind.WALK_AWAY, player.id)
        self._commands = [one for one in self._commands if (one.change, one.player) != own]
        self._mark_leavers()

    def would_unsettle(self, seats: Collection[int], settings: Settings) -> bool:
        """Whether they would change who is in one of these seats, or the chips there."""
        new = self.next_settings
        reseats = any(change.reseat_bots for change in self._settings.values())
        if reseats or (new and (new.bots, new.names) != (settings.bots, settings.names)):
            return True
        places = {player.id: place for player, place in self._roster.places().items()}
        for command in self._commands:
            if command.change in OF_THE_WHOLE_TABLE:
                return True
            is_theirs = command.seat in seats or places.get(command.player) in seats
            if is_theirs and command.change is not ChangeKind.RENAME:
                return True
        return False

    def keep_someone_from_playing(self) -> bool:
        """The next deal is no time to make these: it may never come, or not be wanted."""
        broke = {player.id for player in self._roster.places() if self._bank.is_broke(player)}
        for command in self._commands:
            is_needed = command.change is ChangeKind.CHIPS and command.player in broke
            if is_needed or command.change in OF_THE_WHOLE_TABLE:
                return True
        anyone_stays = any(seat.has_a_person for seat in self._roster.seats.values())
        return bool(self._guests.queue) or not anyone_stays

    def carry_out(self, settings: Settings, betting: Betting) -> Settings:
        """Returns the settings that are now in force."""
        seats, changing = self._roster.seats.values(), bool(self._commands or self._settings)
        if new := self.next_settings:
            before = replace(
                settings, lock_pairing=new.lock_pairing, lock_new_player=new.lock_new_player
            )
            settings = taken_while_running(new, settings)
            if any(change.reseat_bots for change in self._settings.values()):
                self._seating.forget_bots()
            self._settings.clear()
            self._bank.use_settings(settings)
            betting.unready(seats if settings != before else ())  # they agreed to another game
            self._events.append(Remark(English("New settings are in force")))
        while self._commands:
            said = self._describe(command := self._commands.pop(0))
            try:
                self._carry_out(command, settings, betting)
            except InputError as error:  # an earlier change has made it impossible
                failed = English("Not done: {change}. {why}", change=said, why=error.args[0])
                self._events.append(Remark(failed, warning=True))
        if changing:
            self._mark_leavers()
        self._seating.seat_names(settings.names)
        self._seating.seat_bots(settings.bots)
        for seat in seats:
            seat.follow_config(settings)
        if self._source.decks != settings.rules.decks:
            self._source.shuffle(settings.rules.decks)
        for seat in seats if changing else ():
            self._bank.open_betting(seat)
        return settings

    def snapshot(self) -> Snapshot:
        orders = [[*one[:_PLAIN_FIELDS], saved_plan(one.plan)] for one in self._commands]
        return self._seating.snapshot() | {"orders": orders, "changes": self._last_number}

    def restore(self, saved: Snapshot | None, settings: Settings) -> None:
        if saved:
            self._commands = [*map(_restored, saved["orders"])]
            self._last_number = saved["changes"]
            self._seating.restore(saved, settings.names)
            self._mark_leavers()
        self._seating.name_guests(settings.names)

    def _mark_leavers(self) -> None:
        leavers = {one.player for one in self._commands if one.change is ChangeKind.WALK_AWAY}
        for seat in self._roster.seats.values():
            seat.is_leaving = seat.player.id in leavers

    def _player(self, command: DeferredCommand) -> Player:
        roster = self._roster
        return (
            roster.with_id(command.player) if command.player else roster.seat(command.seat).player
        )

    def _checked(self, command: DeferredCommand) -> DeferredCommand:
        if command.change in (ChangeKind.MOVE, ChangeKind.NAME):
            self._roster.seat(command.seat)
        if command.change is ChangeKind.END_TOURNAMENT and not self._schedule.is_under_way:
            return command._replace(change=ChangeKind.CLOSE_TOURNAMENT)
        if command.change not in _OF_A_PLAYER:
            return command
        player = self._player(command)
        self._check_unaffected(command, player)
        if command.change is ChangeKind.CHIPS:
            waiting = sum(one.amount for one in self._commands if one.player == player.id)
            self._bank.check_gift(player, command.amount, waiting)
        elif command.change is ChangeKind.RENAME:
            self._check_name(player, command.name)
            if any(folded(one.name) == folded(command.name) for one in self._commands):
                raise InputError(English("A waiting change already gives out that name."))
        return command._replace(player=player.id)

    def _check_unaffected(self, command: DeferredCommand, player: Player) -> None:
        """Refuses what an earlier waiting change would turn into something else."""
        going, moving = self._affected()
        involved = [player]
        if command.change is ChangeKind.MOVE:
            involved.append(self._roster.seats[command.seat].player)
        if command.change in (ChangeKind.MOVE, ChangeKind.LEAVE):
            going |= moving
        if busy := next((one for one in involved if one in going), None):
            why = English(
                "A waiting change already affects {who}. Cancel that, or do this after the round.",
                who=self._roster.describe(busy),
            )
            raise InputError(why)

    def _affected(self) -> tuple[set[Player], set[Player]]:
        """Who may lose their seat or chips by the waiting changes, and who only changes seats."""
        places, seats = self._roster.places(), self._roster.seats
        going, moving = set[Player](), set[Player]()
        if any(change.reseat_bots for change in self._settings.values()):
            going |= {player for player in places if player.bot or not player.name}
        for command in self._commands:
            own = {player for player in places if player.id == command.player}
            if command.change is ChangeKind.NEW_EVENING:
                going |= places.keys()
            elif command.change in _LEAVING:
                going |= own
            elif command.change is ChangeKind.MOVE and command.seat in seats:
                swaps = all(places[player] in seats for player in own)
                (moving if swaps else going).add(seats[command.seat].player)
                moving |= own
        return going, moving

    def _check_name(self, player: Player, name: str) -> None:
        if player.bot:
            raise InputError(English("A computer player keeps its name. Free its seat first."))
        if not name:
            raise InputError(English("Type a name. To free the seat, use Leave."))
        if self._is_reserved(name):
            raise InputError(English("The table keeps that name for its own use. Choose another."))
        if (holder := self._roster.called(name)) and holder is not player:
            taken = English(
                "Someone is already called {name}. Move them here, or add an initial.",
                name=holder.name,
            )
            raise InputError(taken)
        queued = self._guests.queued_as(name)
        if queued and self._guests.claimed_by(queued) is not player:
            why = English(
                "A guest in the queue is called {name}. Add an initial.", name=queued.name
            )
            raise InputError(why)

    def _carry_out(self, command: DeferredCommand, settings: Settings, betting: Betting) -> None:
        roster = self._roster
        match command.change:
            case ChangeKind.SHUFFLE:
                self._source.shuffle(settings.rules.decks)
            case ChangeKind.NEW_EVENING:
                self._schedule.new_evening()
                self._guests.drop_absent(reserved=settings.names)
                roster.new_evening()
                self._seating.forget_bots()
                betting.unready(roster.seats.values())
                betting.last_round = None
            case ChangeKind.TOURNAMENT if command.plan:
                self._schedule.start(command.plan, settings)
            case ChangeKind.END_TOURNAMENT:
                self._schedule.end()
            case ChangeKind.CLOSE_TOURNAMENT:
                self._schedule.close()
            case ChangeKind.NAME:
                roster.seat_by_name(roster.seat(command.seat), command.name)
            case ChangeKind.RENAME:
                self._rename(self._player(command), command.name)
            case _:
                self._change_player(command, self._player(command), betting)

    def _rename(self, player: Player, name: str) -> None:
        self._check_name(player, name)
        for guest in self._guests.queue:
            if self._guests.claimed_by(guest) is player:
                self._guests.change(guest, guest._replace(name=name))
        self._roster.rename(player, name)
        self._roster.report_seated(player)

    def _change_player(self, command: DeferredCommand, player: Player, betting: Betting) -> None:
        roster, place = self._roster, self._roster.places()[player]
        seats = [seat for n, seat in roster.seats.items() if n in (place, command.seat)]
        if command.change is ChangeKind.CHIPS:
            given = self._bank.give(place, player, command.amount)
            self._events.append(Remark(self._describe(command._replace(amount=given))))
            betting.keep_stakes(seats)
            return
        betting.unready(seats)
        if command.change is ChangeKind.MOVE:
            roster.move(player, roster.seat(command.seat))
        elif place in roster.seats:
            roster.leave(roster.seats[place])

    def _describe(self, command: DeferredCommand) -> Message:
        who: Text = English("Someone")
        with suppress(InputError):
            who = self._roster.describe(self._player(command))
        name, chips = command.name or English("A new player"), Amount(command.amount, signed=True)
        return {
            ChangeKind.RENAME: English("{who} is renamed {name}", who=who, name=name),
            ChangeKind.MOVE: English("{who} moves to seat {seat}", who=who, seat=command.seat),
            ChangeKind.LEAVE: English("{who} leaves", who=who),
            ChangeKind.WALK_AWAY: English("{who} has left", who=who),
            ChangeKind.CHIPS: English("{who}: {chips} chips", who=who, chips=chips),
            ChangeKind.NEW_EVENING: English("A new evening"),
            ChangeKind.TOURNAMENT: English("A tournament starts"),
            ChangeKind.END_TOURNAMENT: English("The tournament ends"),
            ChangeKind.CLOSE_TOURNAMENT: English("The tournament is closed"),
            ChangeKind.SHUFFLE: English("Shuffle"),
            ChangeKind.NAME: English("{name} takes seat {seat}", name=name, seat=command.seat),
        }[command.change]


def _restored(saved: list[Any]) -> DeferredCommand:
    kind, *rest = saved[:_PLAIN_FIELDS]
    plan = restored_plan(saved[_PLAIN_FIELDS]) if saved[_PLAIN_FIELDS:] else None
    return DeferredCommand(ChangeKind(kind), *rest)._replace(plan=plan)
