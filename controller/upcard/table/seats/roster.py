"""Who sits where. A named player's chips wait for them while they are away from a seat."""

from upcard.blackjack.money import Money, format_chips
from upcard.contract.events import NO_SEAT, ChipsMoved, Event, Reason, Remark
from upcard.contract.settings import Settings
from upcard.table.seats.seat import Seat


class Players:
    def __init__(self, events: list[Event]) -> None:
        self.away: dict[str, Money] = {}
        self._events = events

    def name(self, seat: Seat, name: str, seats: list[Seat], settings: Settings) -> None:
        """Sits this player here. With no name, whoever is here leaves."""
        at = next((s for s in seats if name and s.player.casefold() == name.casefold()), None)
        if at is not None and at is not seat:
            self.replace(at, settings)
        known = next((known for known in self.away if known.casefold() == name.casefold()), None)
        if known is not None:
            self._vacate(seat)
            seat.player, chips = known, self._take_from_away(known, Reason.RETURN)
            seat.move_chips(chips, Reason.RETURN)
            seat.fit_bet(settings)
        elif name and (at is seat or not seat.player):
            seat.rename(name)
        elif name or seat.player:
            self.replace(seat, settings, name)
        if name:
            self._events.append(Remark(f"{seat.player} is at seat {seat.number}"))

    def replace(self, seat: Seat, settings: Settings, name: str = "") -> None:
        """A new player, with a fresh buy-in."""
        self._vacate(seat)
        seat.player = name
        seat.buy_in(settings)

    def new_evening(self, seats: list[Seat], settings: Settings) -> None:
        """Everyone cashes out, and those who are seated buy in again."""
        for name in list(self.away):
            self._take_from_away(name, Reason.CASH_OUT)
        for seat in seats:
            seat.move_chips(-seat.chips, Reason.CASH_OUT)
        self._events += [ChipsMoved(NO_SEAT, "", 0, Reason.NEW_EVENING), Remark("A new evening")]
        for seat in seats:
            seat.bet, seat.ready_at = 0, None
            if seat.number <= settings.seats:
                seat.buy_in(settings)

    def _vacate(self, seat: Seat) -> None:
        chips, name = seat.chips, seat.player
        self._events.append(
            Remark(f"{name or f'Seat {seat.number}'} leaves with {format_chips(chips)}")
        )
        may_return = name and not seat.bot
        seat.move_chips(-chips, Reason.LEAVE if may_return else Reason.CASH_OUT)
        if may_return:
            self.away[name] = self.away.get(name, 0) + chips
            self._events.append(ChipsMoved(NO_SEAT, name, chips, Reason.LEAVE))
        seat.forget_player()

    def _take_from_away(self, name: str, reason: Reason) -> Money:
        chips = self.away.pop(name)
        self._events.append(ChipsMoved(NO_SEAT, name, -chips, reason))
        return chips
