"""A place at the table."""

from collections.abc import Sequence

from upcard.contract.fittings import Fittings
from upcard.contract.message import Message
from upcard.contract.prompt import Action
from upcard.contract.settings import Coaching, Settings
from upcard.contract.timing import NEVER, SECOND, Millis
from upcard.contract.view import MenuEntry
from upcard.table.seats.menu import Menu
from upcard.table.seats.player import Player

NOTICE_LASTS: Millis = 3 * SECOND
DRUMMING: Millis = SECOND
REGULAR_FOR = 3  # rounds for which the deal waits for a seat that has played
MENU_CLOSED = Message("Menu closed")
# Scripts count on the third step being off, so counting has an entry of its own.
_NEXT_COACH = {Coaching.OFF: Coaching.HINT, Coaching.HINT: Coaching.REVIEW}


class Seat:
    """Owns what belongs to the place and not to its player: its menu, notice and display."""

    def __init__(
        self, number: int, player: Player, has_buttons: bool = False, takes_phone: bool = False
    ) -> None:
        self.number, self.player = number, player
        self.has_buttons, self.takes_phone = has_buttons, takes_phone
        self.active_in: int | None = None  # the last round it played or touched a button in
        self.display_failed, self.display_back_at = False, 0
        self.phone_lost_at = NEVER  # since when the phone that plays here has not been connected
        self.is_leaving = False  # its phone has left, and the seat is freed once it can be
        self.menu = Menu()
        self.notice: Message | None = None
        self._notice_until = self._bet_shown_until = NEVER
        self._touched_at: tuple[Millis, Millis] = -NEVER, -NEVER  # the last two times

    @property
    def on_phone(self) -> bool:
        return self.takes_phone and bool(self.player.phone)

    @property
    def can_answer(self) -> bool:
        return (self.has_buttons or self.on_phone) and not self.is_leaving

    @property
    def has_a_person(self) -> bool:
        return self.can_answer and not self.player.bot

    @property
    def menu_lapsed(self) -> bool:
        """Its menu has just closed unasked, so a tap may still be meant for that."""
        return self.notice is MENU_CLOSED

    @property
    def is_changing_its_bet(self) -> bool:
        return self._bet_shown_until != NEVER

    @property
    def is_drumming(self) -> bool:
        """Its last press came hard on the one before."""
        return self._touched_at[1] - self._touched_at[0] < DRUMMING

    def touch(self, rounds: int, now: Millis) -> None:
        self.active_in, self._touched_at = rounds, (self._touched_at[1], now)

    def show_bet(self, now: Millis) -> None:
        """On a display that others see too. A phone shows its own."""
        if not self.on_phone:
            self._bet_shown_until = now + NOTICE_LASTS

    def is_a_regular(self, rounds: int) -> bool:
        return self.active_in is not None and rounds - self.active_in < REGULAR_FOR

    def shares_a_display(self, other: "Seat", fittings: Fittings) -> bool:
        on_phones = self.on_phone or other.on_phone
        return not on_phones and fittings.share_a_display(self.number, other.number)

    def language(self, settings: Settings) -> str:
        codes = self.player.chosen_language, self._given_language(settings)
        return next((code for code in codes if code in settings.languages), settings.language)

    def use_menu(
        self, action: Action, entries: Sequence[MenuEntry], settings: Settings, now: Millis
    ) -> None:
        player = self.player
        match self.menu.entry if action is Action.CHOOSE else None:
            case MenuEntry.COACH:
                player.choose_coach(_NEXT_COACH.get(player.coaching, Coaching.OFF))
            case MenuEntry.COUNTING:
                counts = player.coaching is Coaching.COUNT
                player.choose_coach(Coaching.OFF if counts else Coaching.COUNT)
            case MenuEntry.LANGUAGE:
                code = _after(self.language(settings), settings.languages)
                usual = self._given_language(settings) or settings.language
                player.chosen_language = "" if code == usual else code
            case MenuEntry.SLOWER_BUTTONS:
                player.slow = not player.slow
                on, off = Message("Slower buttons on"), Message("Slower buttons off")
                self.tell(on if player.slow else off, now)
        self.menu.navigate(action, entries, settings, now)

    def follow_config(self, settings: Settings) -> None:
        """A player with a name keeps this seat's language from now on, wherever they go."""
        if not self.player.chose_coach:
            self.player.coaching = settings.coaches.get(self.number, Coaching.OFF)
        if self.player.name and self.player.first_seat in (0, self.number):
            self.player.first_seat = self.number
            self.player.given_language = self._given_language(settings)

    def tell(self, notice: Message | None, now: Millis) -> None:
        self.notice, self._notice_until = notice, now + NOTICE_LASTS if notice else NEVER

    def lapse(self, now: Millis) -> None:
        self.menu.close()
        self.tell(MENU_CLOSED, now)

    def expire(self, now: Millis) -> None:
        if now >= self.menu.closes_at:
            self.lapse(now)
        if now >= self._notice_until:
            self.tell(None, now)
        if now >= self._bet_shown_until:
            self._bet_shown_until = NEVER

    @property
    def deadline(self) -> Millis:
        return min(self.menu.closes_at, self._notice_until, self._bet_shown_until)

    def _given_language(self, settings: Settings) -> str:
        if self.player.name and self.player.first_seat not in (0, self.number):
            return self.player.given_language
        return settings.seat_languages.get(self.number, "")


def _after(value: str, values: Sequence[str]) -> str:
    return values[(values.index(value) + 1) % len(values)]
