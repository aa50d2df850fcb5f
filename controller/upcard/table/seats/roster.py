"""Who sits where. Chips go with their player, and wait for one who is away."""

from collections.abc import Collection
from functools import partial
from itertools import count

from upcard.contract.events import NO_PLAYER, NO_SEAT, Event, Reason, Remark, Snapshot
from upcard.contract.fittings import DEALER, Fittings
from upcard.contract.message import (
    COMPUTER_KEY,
    GUEST_KEY,
    Amount,
    English,
    Text,
    shown_name,
)
from upcard.contract.names import folded
from upcard.contract.prompt import DRILLS, Topic
from upcard.contract.settings import Admission
from upcard.contract.timing import NEVER, Millis
from upcard.errors import InputError
from upcard.table.seats.bank import Bank
from upcard.table.seats.player import Player
from upcard.table.seats.seat import Seat
from upcard.table.trainer.progress import Progress

MOST_LEARNERS = 30  # they are saved with every move
# With no panel, nobody can seat an unnamed player again or end the evening.
MOST_UNNAMED_WITH_NO_HOST = 10


class Roster:
    """Owns the seats and the players who are away, and is the only one to move a player."""

    def __init__(
        self,
        seats: int,
        fittings: Fittings,
        admission: Admission,
        bank: Bank,
        events: list[Event],
    ) -> None:
        self._fittings, self._bank, self._events = fittings, bank, events
        self._has_host = admission.has_host
        self._last_id = 0
        self.seats = {
            n: Seat(n, self._new_player(), fittings.has_buttons(n), n in admission.for_phones)
            for n in range(1, seats + 1)
        }
        self.failed_displays: frozenset[int] = frozenset()
        self.connected: frozenset[str] = frozenset()  # the phones that have their page open
        self._removed: dict[int, Seat] = {}  # out of the config, but their chips are kept
        self._away: list[Player] = []
        self._learners: dict[str, Snapshot] = {}  # the progress of those who have gone, by name

    def set_failed_displays(self, displays: Collection[int], now: Millis) -> None:
        self.failed_displays = frozenset(displays)
        for number, seat in self.seats.items():
            failed = self._fittings.shown_on(number, displays) in (None, *displays)
            if seat.display_failed and not failed:
                seat.display_back_at = now
            seat.display_failed = failed and (seat.has_buttons or not seat.takes_phone)

    def follow_phones(self, now: Millis) -> None:
        for seat in self.seats.values():
            is_lost = seat.on_phone and seat.player.phone not in self.connected
            seat.phone_lost_at = min(seat.phone_lost_at, now) if is_lost else NEVER

    def begin_round(self, playing: Collection[int], rounds: int) -> None:
        for player, place in self.places().items():
            player.dealt_at = place if place in playing else NO_SEAT
        shown_on = partial(self._fittings.shown_on, failed=())
        needed = {DEALER, *map(shown_on, playing)}
        for number, seat in self.seats.items():
            seat.player.newcomer = False
            if number in playing:
                seat.active_in, seat.player.novice = rounds, False
            if number in playing or (shown_on(number) in needed and not seat.on_phone):
                seat.menu.close()

    def clear_display_for(self, seat: Seat, now: Millis) -> None:
        """A neighbour's menu or lesson gives way, or this seat would bet unseen."""
        for other in self.seats.values():
            covers = other.menu.topic in (Topic.MENU, Topic.LESSON, *DRILLS)
            if covers and seat.shares_a_display(other, self._fittings):
                other.lapse(now)

    # Finding.

    def seat(self, number: int) -> Seat:
        if number not in self.seats:
            raise InputError(
                English(
                    "There is no seat {seat}. Use 1 to {last}.", seat=number, last=len(self.seats)
                )
            )
        return self.seats[number]

    def places(self) -> dict[Player, int]:
        """Everyone, with their seat's number or NO_SEAT."""
        seated = {seat.player: number for number, seat in (self.seats | self._removed).items()}
        return seated | dict.fromkeys(self._away, NO_SEAT)

    def seat_of(self, player: Player | None) -> Seat | None:
        return next((seat for seat in self.seats.values() if seat.player is player), None)

    def with_id(self, wanted: int) -> Player:
        if player := next((player for player in self.places() if player.id == wanted), None):
            return player
        raise InputError(English("That player has left the table."))

    def with_phone(self, phone: str) -> Player | None:
        return next((player for player in self.places() if phone and player.phone == phone), None)

    def players_of(self, phone: str) -> list[Player]:
        """Everyone whom that phone has played as this evening."""
        return [player for player in self.places() if player.belongs_to(phone)]

    def called(self, name: str) -> Player | None:
        return next((p for p in self.places() if p.name and folded(p.name) == folded(name)), None)

    def stood_in_for(self, computer: Player) -> Player | None:
        return next((one for one in self._away if one.id == computer.stands_in_for), None)

    def without_seats(self) -> list[Player]:
        """Those who can be given a seat: the away, and players whose seat was removed."""
        stranded = (seat.player for seat in self._removed.values() if not seat.player.bot)
        return self._away + [one for one in stranded if one.name or self._bank.is_used(one)]

    def describe(self, player: Player) -> Text:
        if player.name:
            return shown_name(player.name)
        place = self.places()[player]
        return shown_name(
            GUEST_KEY.format(place) if place in self.seats else self._guest_key(place)
        )

    # Changing.

    def rename(self, player: Player, name: str) -> None:
        """The same person, and the same chips."""
        self._bank.take_out(place := self.places()[player], player, Reason.NAMED)
        player.name = name
        self._recognise(player)
        self._bank.put_in(place, player, Reason.NAMED)

    def move(self, player: Player, to: Seat) -> None:
        """From another seat, the two change places. From away, whoever is there makes way."""
        place = self.places()[player]
        if place == to.number:
            return
        if place in self.seats:
            self._swap(self.seats[place], to)
        else:
            if place in self._removed:
                self._make_way(self._removed[place])
                del self._removed[place]
                self.with_id(player.id)  # a computer, or nobody yet, is gone with that
            self._make_way(to)
            self._away.remove(player)
            self._bank.take_out(NO_SEAT, player, Reason.RETURN)
            self._bank.put_in(to.number, player, Reason.RETURN)
            self._sit(to, player)
            if shown_name(player.name) != player.name:  # a guest needs no name at a seat
                self.rename(player, "")
        self.report_seated(player)

    def leave(self, seat: Seat) -> None:
        """The seat is free again: for the guest whom a computer stood in for, or for anyone."""
        if guest := self.stood_in_for(seat.player):
            self.move(guest, seat)
        else:
            self.replace(seat)

    def replace(self, seat: Seat, name: str = "") -> None:
        """A new player, with a fresh buy-in."""
        self._make_way(seat)
        self._sit(seat, self._new_player(name))
        if not self._has_host:
            self._forget_the_oldest_unnamed()

    def seat_bot(self, seat: Seat) -> None:
        guest = seat.player
        self.replace(seat, COMPUTER_KEY.format(seat.number))
        seat.player.bot, seat.player.stands_in_for = True, guest.id

    def seat_by_name(self, seat: Seat, name: str) -> None:
        """Brings whoever has this name. A name that nobody has goes to the seat's unnamed guest."""
        if known := self.called(name):
            self.move(known, seat)
        elif seat.player.name:
            self.replace(seat, name)
        elif name:
            self.rename(seat.player, name)

    def report_seated(self, player: Player) -> None:
        if seat := self.seat_of(player):
            said = English("{name} is at seat {seat}", name=self.describe(player), seat=seat.number)
            self._events.append(Remark(said))

    def forget_passers_by(self, but: Collection[str]) -> None:
        """Those who are away, and went with no hand played and nothing given."""
        for player in self._away.copy():
            if player.novice and not self._bank.is_used(player) and player.name not in but:
                self._bank.cash_out(NO_SEAT, player)
                self._away.remove(player)

    def stranded_bots(self) -> list[Seat]:
        return [seat for seat in self._removed.values() if seat.player.bot]

    def new_evening(self) -> None:
        """Everyone cashes out, and those who are seated buy in again."""
        for player, place in self.places().items():
            self._bank.cash_out(place, player)
            if place not in self.seats and shown_name(player.name) == player.name != "":
                self._remember(player)
        self._away, self._removed = [], {}
        self._bank.mark(Reason.NEW_EVENING)
        self._events.append(Remark(English("A new evening")))
        for seat in self.seats.values():
            seat.player.stands_in_for = NO_PLAYER
            if not seat.player.name:  # the next guest there is someone else
                seat.player.start_afresh()
                seat.active_in = None if seat.takes_phone else seat.active_in
            self._bank.open_betting(seat)

    def snapshot(self) -> Snapshot:
        def saved(player: Player) -> Snapshot:
            return player.snapshot() | self._bank.snapshot(player)

        seats = self.seats | self._removed
        return {
            "people": self._last_id,
            "seats": {str(number): saved(seat.player) for number, seat in seats.items()},
            "away": [saved(player) for player in self._away],
            "learners": self._learners,
        }

    def restore(self, saved: Snapshot) -> None:
        def restored(kept: Snapshot) -> Player:
            self._bank.restore(player := Player.restored(kept), kept)
            return player

        self._last_id, self._away = saved["people"], [*map(restored, saved["away"])]
        self._learners = saved["learners"]
        players = {int(n): restored(kept) for n, kept in saved["seats"].items()}
        for number, seat in self.seats.items():
            seat.player = players.pop(number) if number in players else self._new_player()
        self._removed = {number: Seat(number, player) for number, player in players.items()}

    def _new_player(self, name: str = "") -> Player:
        self._last_id += 1
        self._recognise(player := Player(self._last_id, name))
        return player

    def _guest_key(self, seat: int) -> str:
        """The first that nobody who is away has."""
        key = GUEST_KEY.format(seat)
        keys = (f"{key} {n}" if n > 1 else key for n in count(1))
        return next(key for key in keys if not self.called(key))

    def _forget_the_oldest_unnamed(self) -> None:
        awaited = {seat.player.stands_in_for for seat in self.seats.values()}
        unnamed = [one for one in self._away if shown_name(one.name) != one.name]
        for player in unnamed[:-MOST_UNNAMED_WITH_NO_HOST]:
            if player.id not in awaited:
                self._bank.cash_out(NO_SEAT, player)
                self._away.remove(player)

    def _remember(self, player: Player) -> None:
        if progress := player.progress.snapshot():
            kept = [*self._learners.items(), (folded(player.name), progress)]
            self._learners = dict(kept[-MOST_LEARNERS:])

    def _recognise(self, player: Player) -> None:
        if player.name and (progress := self._learners.get(folded(player.name))):
            self._learners = {k: v for k, v in self._learners.items() if v is not progress}
            player.progress = Progress.restored(progress)

    def _sit(self, seat: Seat, player: Player) -> None:
        seat.player, player.newcomer = player, True
        seat.menu.close()
        if seat.number in self.seats:
            self._bank.open_betting(seat)

    def _swap(self, one: Seat, other: Seat) -> None:
        moves = [(one.player, one, other), (other.player, other, one)]
        for player, source, _ in moves:
            self._bank.take_out(source.number, player, Reason.MOVE_OUT)
        for player, _, target in moves:
            player.name = COMPUTER_KEY.format(target.number) if player.bot else player.name
            self._bank.put_in(target.number, player, Reason.MOVE_IN)
        for player, _, target in moves:
            self._sit(target, player)

    def _make_way(self, seat: Seat) -> None:
        """The seat's player goes away with their chips. A computer, or nobody yet, cashes out."""
        player, bank = seat.player, self._bank
        name = shown_name(player.name) or English("Seat {seat}", seat=seat.number)
        leaves = English("{name} leaves with {chips}", name=name, chips=Amount(bank.chips(player)))
        self._events.append(Remark(leaves))
        if player.bot or not (player.name or bank.is_used(player)):
            bank.cash_out(seat.number, player)
            return
        if not player.name:
            self.rename(player, self._guest_key(seat.number))
        bank.take_out(seat.number, player, Reason.LEAVE)
        bank.put_in(NO_SEAT, player, Reason.LEAVE)
        self._away.append(player)
