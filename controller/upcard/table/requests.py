"""What guests have asked for that waits for a host's yes or no."""

from typing import NamedTuple

from upcard.contract.events import NO_PLAYER, Snapshot
from upcard.contract.message import English, Message
from upcard.contract.view import Guest, Wish
from upcard.errors import InputError

MOST_REQUESTS = 60  # they are saved with every move
# From one address, so that it cannot bury the others'. A crowd's are shown to the host as one.
MOST_OF_A_CROWD, MOST_OF_ANOTHER_WISH = 30, 3


class GuestRequest(NamedTuple):
    """One request. It is from a phone's guest, or else from the player at a seat's buttons."""

    number: int
    wish: Wish
    guest: Guest | None
    player: int = NO_PLAYER  # whom it is about; nobody yet, for a place in the queue


class RequestList:
    """The open requests, oldest first. A phone has one at most, and so has a seat."""

    def __init__(self) -> None:
        self.open: tuple[GuestRequest, ...] = ()
        self._made = 0

    def numbered(self, number: int) -> GuestRequest:
        for request in self.open:
            if request.number == number:
                return request
        raise InputError(English("That request is no longer waiting."))

    def crowd_at(self, address: str) -> list[GuestRequest]:
        return [one for one in self._from(address) if one.wish is Wish.CROWD]

    def add(self, wish: Wish, guest: Guest | None, player: int = NO_PLAYER) -> None:
        if any((one.wish, one.guest, one.player) == (wish, guest, player) for one in self.open):
            return  # a second tap
        if guest:
            self._check_room(wish, guest)
            self.withdraw(guest.phone)
        self._made += 1
        self.open += (GuestRequest(self._made, wish, guest, player),)

    def remove(self, request: GuestRequest) -> None:
        self.open = tuple(one for one in self.open if one.number != request.number)

    def withdraw(self, phone: str) -> None:
        self.open = tuple(one for one in self.open if not (one.guest and one.guest.phone == phone))

    def snapshot(self) -> Snapshot:
        requests = [
            {
                "number": one.number,
                "wish": one.wish.value,
                "guest": list(one.guest) if one.guest else None,
                "player": one.player,
            }
            for one in self.open
        ]
        return {"requests": requests, "requests_made": self._made}

    def restore(self, saved: Snapshot) -> None:
        self._made = saved["requests_made"]
        self.open = tuple(_restored(one) for one in saved["requests"])

    def _from(self, address: str) -> list[GuestRequest]:
        return [one for one in self.open if one.guest and one.guest.address == address]

    def _check_room(self, wish: Wish, guest: Guest) -> None:
        alike = [one for one in self._from(guest.address) if one.wish is wish]
        others = [one for one in alike if one.guest and one.guest.phone != guest.phone]
        most = MOST_OF_A_CROWD if wish is Wish.CROWD else MOST_OF_ANOTHER_WISH
        if len(others) >= most or len(self.open) >= MOST_REQUESTS:
            raise InputError(Message("Too many requests are waiting. Ask the host."))


def _restored(saved: Snapshot) -> GuestRequest:
    guest = Guest(*saved["guest"]) if saved["guest"] else None
    return GuestRequest(saved["number"], Wish(saved["wish"]), guest, saved["player"])
