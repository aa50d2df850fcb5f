"""Who sits where. A named player's chips wait for them while they are away from a seat."""

from collections.abc import Collection

from upcard.contract.events import Event, Remark, Snapshot
from upcard.contract.message import COMPUTER_KEY, GUEST_KEY, Amount, Message, shown_name
from upcard.contract.settings import Coaching, Settings
from upcard.contract.timing import Millis
from upcard.errors import InputError
from upcard.table.seats.bank import Bank
from upcard.table.seats.seat import Player, Seat


class Roster:
    """Owns the seats, and is the only one to change who is in them."""

    def __init__(self, settings: Settings, bank: Bank, events: list[Event]) -> None:
        self.seats = {number: Seat(number) for number in range(1, settings.seats + 1)}
        self._removed: dict[int, Seat] = {}  # out of the config, but their chips are kept
        self.failed_displays: frozenset[int] = frozenset()
        self._bots_asked = 0  # by the settings; a person may have taken one's seat since
        self._bank, self._events = bank, events
        self.use_settings(settings)

    def use_settings(self, settings: Settings) -> None:
        for number, seat in self.seats.items():
            seat.label = settings.names.get(number, "")

    def set_failed_displays(self, displays: Collection[int], now: Millis) -> None:
        self.failed_displays = frozenset(displays)
        for number, seat in self.seats.items():
            if seat.display_failed and number not in displays:
                seat.display_back_at = now
            seat.display_failed = number in displays

    def find(self, number: int) -> Seat:
        if number not in self.seats:
            raise InputError(
                Message(
                    "There is no seat {seat}. Use 1 to {last}.", seat=number, last=len(self.seats)
                )
            )
        return self.seats[number]

    def name(self, seat: Seat, name: str) -> None:
        """Sits this player here. With no name, whoever is here leaves."""
        same = name.casefold()
        at = next((s for s in self._all() if name and s.player.name.casefold() == same), None)
        if at is not None and at is not seat:
            self.replace(at)
        if known := next((away for away in self._bank.away if away.casefold() == same), None):
            self._vacate(seat, known)
            self._bank.bring_back(seat)
        elif name and (at is seat or not seat.player.name):
            self._rename(seat, name)
        elif name or seat.player.name:
            self.replace(seat, name)
        if name:
            here = shown_name(seat.player.name)
            self._events.append(
                Remark(Message("{name} is at seat {seat}", name=here, seat=seat.number))
            )

    def replace(self, seat: Seat, name: str = "") -> None:
        """A new player, with a fresh buy-in."""
        self._vacate(seat, name)
        self._bank.buy_in(seat)

    def seat_bots(self, count: int) -> None:
        """They take the last seats that have no named player, whenever `count` changes."""
        stranded = [seat for seat in self._removed.values() if seat.player.bot]
        if count == self._bots_asked and not stranded:
            return
        self._bots_asked = count
        for seat in stranded:
            self.unseat_bot(seat)
        free = [s for s in reversed(self.seats.values()) if s.player.bot or not s.player.name]
        for i, seat in enumerate(free):
            if i >= count:
                self.unseat_bot(seat)
            elif not seat.player.bot:
                if self._bank.differs_from_buy_in(seat):  # so they wait for the computer to leave
                    self._rename(seat, GUEST_KEY.format(seat.number))
                self.replace(seat, COMPUTER_KEY.format(seat.number))
                seat.player.bot = True

    def unseat_bot(self, seat: Seat) -> None:
        guest = GUEST_KEY.format(seat.number)
        if seat.player.bot and guest in self._bank.away:
            self.name(seat, guest)
            self._rename(seat, "")
        elif seat.player.bot:
            self.replace(seat)

    def new_evening(self) -> None:
        """Everyone cashes out, and those who are seated buy in again."""
        self._bank.end_evening(self._all())
        self._removed.clear()
        self._events.append(Remark(Message("A new evening")))
        for seat in self.seats.values():
            self._bank.buy_in(seat)

    def snapshot(self) -> Snapshot:
        seats = {
            str(seat.number): self._bank.snapshot(seat)
            | {"player": p.name, "bot": p.bot, "newcomer": p.newcomer, "slow": p.slow}
            | {"coaching": p.coaching.value}
            for seat in self._all()
            for p in [seat.player]
        }
        return {"seats": seats, "away": dict(self._bank.away), "bots_seated": self._bots_asked}

    def restore(self, saved: Snapshot) -> None:
        self._bank.restore(saved)
        self._bots_asked = saved["bots_seated"]
        for number, kept in ((int(number), kept) for number, kept in saved["seats"].items()):
            seat = self.seats.get(number) or self._removed.setdefault(number, Seat(number))
            coaching = Coaching(kept["coaching"])
            seat.player = Player(
                kept["player"], kept["bot"], kept["newcomer"], kept["slow"], coaching
            )

    def _all(self) -> list[Seat]:
        return [*self.seats.values(), *self._removed.values()]

    def _rename(self, seat: Seat, name: str) -> None:
        """The same person, and the same chips."""
        self._bank.rename(seat, name)
        seat.player.name = name

    def _vacate(self, seat: Seat, successor: str) -> None:
        name = shown_name(seat.player.name) or Message("Seat {seat}", seat=seat.number)
        chips = Amount(self._bank.chips(seat))
        self._events.append(Remark(Message("{name} leaves with {chips}", name=name, chips=chips)))
        if seat.player.name and not seat.player.bot:
            self._bank.put_away(seat)
        else:
            self._bank.cash_out(seat)
        seat.player = Player(successor, newcomer=True)
