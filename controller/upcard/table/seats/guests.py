"""Guests who play from their phones."""

from collections.abc import Callable

from upcard.contract.commands import Join
from upcard.contract.events import Snapshot
from upcard.contract.message import Message, folded, is_reserved
from upcard.contract.view import Guest
from upcard.errors import InputError
from upcard.table.seats.player import Player
from upcard.table.seats.roster import Roster
from upcard.table.seats.seat import Seat

MOST_QUEUED = 30
MOST_PLAYERS = 100  # with those who are away, since each is saved with every move


class Guests:
    """Owns the queue for a seat, and ties each phone to its player."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self.queue: tuple[Guest, ...] = ()

    def seat_of(self, phone: str) -> Seat:
        for seat in self._roster.seats.values():
            if seat.on_phone and seat.player.phone == phone:
                return seat
        raise InputError(Message("You have no seat at this table."))

    def join(self, command: Join, keep_player: bool) -> None:
        """With `keep_player`, a phone that has played cannot start afresh under another name."""
        guest, own = Guest(*command), self._roster.with_phone(command.phone)
        if self._roster.seat_of(own) or any(one.phone == guest.phone for one in self.queue):
            return  # a second tap
        if own and keep_player:
            guest = guest._replace(name=own.name)
        if len(self._roster.places()) >= MOST_PLAYERS:
            self._roster.forget_passers_by()
        self._check(guest)
        self.queue += (guest,)

    def leave_queue(self, phone: str) -> None:
        self.queue = tuple(guest for guest in self.queue if guest.phone != phone)

    def admit(self, is_busy: Callable[[Seat], bool]) -> bool:
        """Seats those at the head of the queue, and says whether there were any."""
        waiting = self.queue
        for guest in waiting:
            known = self._claimed_by(guest)
            if seat := self._roster.seat_of(known) or next(iter(self.free_seats(is_busy)), None):
                self._seat(guest, known, seat)
        return self.queue != waiting

    def free_seats(self, is_busy: Callable[[Seat], bool]) -> list[Seat]:
        """Those that nobody could play by hand come first."""
        seats = (s for s in self._roster.seats.values() if s.takes_phone and not s.player.name)
        free = (seat for seat in seats if not (seat.has_buttons and is_busy(seat)))
        return sorted(free, key=lambda seat: (seat.has_buttons, seat.active_in is not None))

    def snapshot(self) -> Snapshot:
        # So that a power cut does not give a guest the seat of someone who plays its buttons.
        active = {str(seat.number): seat.active_in for seat in self._shared_seats()}
        return {"queue": [list(guest) for guest in self.queue], "active_in": active}

    def restore(self, saved: Snapshot) -> None:
        self.queue = tuple(Guest(*guest) for guest in saved.get("queue", ()))
        for seat in self._shared_seats():
            seat.active_in = saved.get("active_in", {}).get(str(seat.number))

    def _shared_seats(self) -> list[Seat]:
        return [s for s in self._roster.seats.values() if s.takes_phone and s.has_buttons]

    def _check(self, guest: Guest) -> None:
        if not any(seat.takes_phone for seat in self._roster.seats.values()):
            raise InputError(Message("This table has no seats for phones."))
        if not guest.name:
            raise InputError(Message("Type your name first."))
        reserved = is_reserved(guest.name)
        queued = any(folded(one.name) == folded(guest.name) for one in self.queue)
        if reserved or queued or (self._roster.called(guest.name) and not self._claimed_by(guest)):
            raise InputError(Message("That name is taken. Add an initial."))
        if len(self._roster.places()) >= MOST_PLAYERS and not self._claimed_by(guest):
            raise InputError(Message("This evening has all the players it can take. Ask the host."))
        if len(self.queue) >= MOST_QUEUED:
            raise InputError(Message("The queue is full. Ask the host."))

    def _claimed_by(self, guest: Guest) -> Player | None:
        """The player of this name, if they are this phone's or were seated to wait for a phone."""
        if (player := self._roster.called(guest.name)) is None or player.bot:
            return None
        seat = self._roster.seat_of(player)
        awaited = seat and seat.takes_phone and not player.phone
        awaited = awaited and seat and (player.novice or not seat.has_buttons)  # or they play there
        return player if player.phone == guest.phone or awaited else None

    def _seat(self, guest: Guest, known: Player | None, seat: Seat) -> None:
        roster = self._roster
        self.leave_queue(guest.phone)
        if earlier := roster.with_phone(guest.phone):
            earlier.phone = ""
        if known:
            roster.move(known, seat)
        else:
            taken = roster.called(guest.name)  # the host has given it out meanwhile
            roster.replace(seat, f"{guest.name} ({seat.number})" if taken else guest.name)
            roster.report_seated(seat.player)
        seat.player.phone, seat.player.chosen_language = guest.phone, guest.language
