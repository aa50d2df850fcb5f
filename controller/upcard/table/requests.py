"""What guests have asked for that waits for a host's yes or no."""

from upcard.contract.message import English, Message
from upcard.contract.player import NO_PLAYER
from upcard.contract.records import LiveRecord, TypedRecord
from upcard.contract.view import Guest, Wish
from upcard.errors import InputError

MOST_REQUESTS = 60  # they are saved with every move
# From one address, so that it cannot bury the others'. A crowd's are shown to the host as one.
MOST_OF_A_CROWD = 30
MOST_OF_ANOTHER_WISH = 3


class GuestRequest(TypedRecord, frozen=True):
    """One request. It is from a phone's guest, or else from the player at a seat's buttons."""

    number: int
    wish: Wish
    guest: Guest | None
    player: int = NO_PLAYER  # whom it is about; nobody yet, for a place in the queue


class RequestList(LiveRecord):
    """The open requests, oldest first. A phone has one at most, and so has a seat."""

    open: tuple[GuestRequest, ...] = ()
    made: int = 0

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
        self.made += 1
        self.open += (GuestRequest(self.made, wish, guest, player),)

    def remove(self, request: GuestRequest) -> None:
        self.open = tuple(one for one in self.open if one.number != request.number)

    def withdraw(self, phone: str) -> None:
        self.open = tuple(one for one in self.open if not (one.guest and one.guest.phone == phone))

    def _from(self, address: str) -> list[GuestRequest]:
        return [one for one in self.open if one.guest and one.guest.address == address]

    def _check_room(self, wish: Wish, guest: Guest) -> None:
        alike = [one for one in self._from(guest.address) if one.wish is wish]
        others = [one for one in alike if one.guest and one.guest.phone != guest.phone]
        most = MOST_OF_A_CROWD if wish is Wish.CROWD else MOST_OF_ANOTHER_WISH
        if len(others) >= most or len(self.open) >= MOST_REQUESTS:
            raise InputError(Message("Too many requests are waiting. Ask the host."))
