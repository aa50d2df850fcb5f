"""Seats whom the settings ask for: the players named in table.toml, and computers."""

from collections.abc import Mapping

from upcard.contract.events import Event, Remark, Snapshot
from upcard.contract.message import English
from upcard.table.seats.roster import Roster
from upcard.table.seats.seat import Seat


class Seating:
    """Owns what has been done of that. Each is seated once, and is then a player like any other."""

    def __init__(self, roster: Roster, events: list[Event]) -> None:
        self._roster, self._events = roster, events
        self._names: dict[int, str] = {}
        self._bots: int | None = 0  # None seats them afresh

    def name_guests(self, names: Mapping[int, str]) -> None:
        """The part of `seat_names` that moves nobody, and so may happen in a round."""
        for seat, name in self._changed(names):
            if name and not seat.player.name and not self._roster.called(name):
                self._roster.rename(seat.player, name)
                self._names[seat.number], seat.player.first_seat = name, seat.number

    def seat_names(self, names: Mapping[int, str]) -> None:
        changed = self._changed(names)
        for seat, _ in changed:
            if seat.player is self._roster.called(self._names.get(seat.number, "")):
                self._roster.replace(seat)
        for seat, name in changed:
            self._names[seat.number] = name
            holder = seat.player
            if name and holder.name and not holder.bot and holder is not self._roster.called(name):
                why = English(
                    "{name} is not seated: {holder} has seat {seat}.",
                    name=name,
                    holder=holder.name,
                    seat=seat.number,
                )
                self._events.append(Remark(why, warning=True))
            elif name:
                self._seat(seat, name)

    def _seat(self, seat: Seat, name: str) -> None:
        if seat.player.bot:
            self.forget_bots()  # it looks for another seat
        self._roster.seat_by_name(seat, name)
        seat.player.first_seat = seat.number
        if seat.player.name != name:  # only its letter case has changed
            self._roster.rename(seat.player, name)

    def forget_bots(self) -> None:
        self._bots = None

    def seat_bots(self, wanted: int) -> None:
        """They take the last seats that have no named player, and first those with no buttons."""
        roster = self._roster
        if wanted == self._bots and not roster.stranded_bots():
            return
        self._bots = wanted
        for seat in roster.stranded_bots():
            roster.leave(seat)
        free = [s for s in reversed(roster.seats.values()) if s.player.bot or not s.player.name]
        free.sort(key=lambda seat: (seat.has_buttons, not seat.player.bot))  # the seated stay
        for i, seat in enumerate(free):
            if i < wanted and not seat.player.bot:
                roster.seat_bot(seat)
            elif i >= wanted and seat.player.bot:
                roster.leave(seat)
        if wanted > len(free):
            why = English(
                "Only {seated} of {wanted} computer players found a seat with no named player.",
                seated=len(free),
                wanted=wanted,
            )
            self._events.append(Remark(why, warning=True))

    def snapshot(self) -> Snapshot:
        return {
            "named": {str(n): name for n, name in self._names.items()},
            "bots_seated": self._bots,
            "buttons": self._buttons(),
        }

    def restore(self, saved: Snapshot, names: Mapping[int, str]) -> None:
        self._bots, seats = saved["bots_seated"], self._roster.seats.values()
        is_rewired = saved.get("buttons") != self._buttons()
        has_room = any(not (s.has_buttons or s.player.bot or s.player.name) for s in seats)
        if is_rewired and has_room and any(s.player.bot and s.has_buttons for s in seats):
            self.forget_bots()
        if saved["named"] is not None:
            self._names = {int(number): name for number, name in saved["named"].items()}
            return
        # In format 1 a name in the config was only a label, which the panel's names overrode.
        for seat, name in self._changed(names):
            guest = self._roster.stood_in_for(seat.player)
            if self._roster.called(name) or (seat.player.name and not seat.player.bot):
                self._names[seat.number] = name
            elif guest:  # it played under that label until the computer came
                self._roster.rename(guest, name)

    def _buttons(self) -> list[bool]:
        return [seat.has_buttons for seat in self._roster.seats.values()]

    def _changed(self, names: Mapping[int, str]) -> list[tuple[Seat, str]]:
        return [
            (seat, names.get(number, ""))
            for number, seat in self._roster.seats.items()
            if names.get(number, "") != self._names.get(number, "")
        ]
