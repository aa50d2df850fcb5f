"""A place at the table."""

from upcard.contract.message import Message
from upcard.contract.prompt import Topic
from upcard.contract.timing import NEVER, SECOND, Millis
from upcard.table.seats.menu import Menu
from upcard.table.seats.player import Player

NOTICE_LASTS: Millis = 3 * SECOND
MENU_CLOSED = Message("Menu closed")


class Seat:
    """Owns what belongs to the place and not to its player: its menu, notice and display."""

    def __init__(self, number: int, player: Player, has_buttons: bool = False) -> None:
        self.number, self.player, self.has_buttons = number, player, has_buttons
        self.active_in: int | None = None  # the last round it played or touched a button in
        self.display_failed, self.display_back_at = False, 0
        self.menu = Menu()
        self.notice: Message | None = None
        self._notice_until = NEVER

    @property
    def menu_lapsed(self) -> bool:
        """Its menu has just closed by itself, so a tap may still be meant for that."""
        return self.notice is MENU_CLOSED

    def tell(self, notice: Message | None, now: Millis) -> None:
        self.notice, self._notice_until = notice, now + NOTICE_LASTS if notice else NEVER

    def end_pairing(self, paired: bool, now: Millis) -> None:
        if self.menu.topic is Topic.PAIRING:
            self.menu.close()
            self.tell(Message("Phone paired") if paired else Message("Too many wrong codes"), now)

    def expire(self, now: Millis) -> None:
        if now >= self.menu.closes_at:
            self.menu.close()
            self.tell(MENU_CLOSED, now)
        if now >= self._notice_until:
            self.tell(None, now)

    @property
    def deadline(self) -> Millis:
        return min(self.menu.closes_at, self._notice_until)
