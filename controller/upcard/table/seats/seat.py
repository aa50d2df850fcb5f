"""A seat, the player in it, and its menu."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from upcard.contract.events import Snapshot
from upcard.contract.message import Message
from upcard.contract.prompt import Action
from upcard.contract.settings import Coaching
from upcard.contract.timing import NEVER, SECOND, Millis
from upcard.contract.view import MenuEntry

MENU_CLOSES: Millis = 15 * SECOND
PAIRING_CLOSES: Millis = 120 * SECOND
NOTICE_LASTS: Millis = 2 * SECOND


@dataclass(eq=False)
class Player:
    """Owns one person's name and preferences, at any seat or away. The bank has their chips."""

    id: int
    name: str = ""
    bot: bool = False
    newcomer: bool = True  # the last round at this seat was someone else's
    slow: bool = False
    coaching: Coaching = Coaching.OFF
    stands_in_for: str = ""  # the guest whose seat this computer took

    def snapshot(self) -> Snapshot:
        saved = vars(self) | {"player": self.name, "coaching": self.coaching.value}
        return {key: value for key, value in saved.items() if key != "name"}

    @classmethod
    def restored(cls, saved: Snapshot) -> Self:
        flags = saved["bot"], saved["newcomer"], saved["slow"]
        coaching = Coaching(saved["coaching"])
        return cls(saved["id"], saved["player"], *flags, coaching, saved["stands_in_for"])


class Seat:
    """Owns what belongs to the place and not to its player: its menu, notice and display."""

    def __init__(self, number: int, player: Player, has_buttons: bool = False) -> None:
        self.number, self.player, self.has_buttons = number, player, has_buttons
        self.active_in: int | None = None  # the last round it played or touched a button in
        self.display_failed, self.display_back_at = False, 0
        self.entry: MenuEntry | None = None  # where its open menu stands
        self.pairing = self.confirming_void = self.confirming_new_player = False
        self.notice: Message | None = None
        self._menu_until = self._notice_until = NEVER

    def tell(self, notice: Message | None, now: Millis) -> None:
        self.notice, self._notice_until = notice, now + NOTICE_LASTS if notice else NEVER

    def use_menu(self, action: Action, menu: Sequence[MenuEntry], now: Millis) -> None:
        match action, self.entry:
            case Action.OPEN_MENU, _:
                self._show(menu[0], now)
            case Action.NEXT_ENTRY, MenuEntry() as entry:
                self._show(menu[(menu.index(entry) + 1) % len(menu)], now)
            case Action.CHOOSE, MenuEntry() as entry:
                self._choose(entry, now)
            case Action.ASK_TO_VOID, _:
                self.confirming_void, self._menu_until = True, now + MENU_CLOSES
            case Action.CLOSE_MENU, _:
                self.close_menu()

    def close_menu(self) -> None:
        self.entry = None
        self.pairing = self.confirming_void = self.confirming_new_player = False
        self._menu_until = NEVER

    def end_pairing(self, paired: bool, now: Millis) -> None:
        if self.pairing:
            self.close_menu()
            self.tell(Message("Phone paired") if paired else Message("Too many wrong codes"), now)

    def expire(self, now: Millis) -> None:
        if now >= self._menu_until:
            self.close_menu()
        if now >= self._notice_until:
            self.tell(None, now)

    @property
    def deadline(self) -> Millis:
        return min(self._menu_until, self._notice_until)

    def _show(self, entry: MenuEntry, now: Millis) -> None:
        self.entry, self._menu_until = entry, now + MENU_CLOSES

    def _choose(self, entry: MenuEntry, now: Millis) -> None:
        self.close_menu()
        player = self.player
        if entry is MenuEntry.NEW_PLAYER:
            self.confirming_new_player, self._menu_until = True, now + MENU_CLOSES
        elif entry is MenuEntry.COACH:
            kinds = list(Coaching)
            player.coaching = kinds[(kinds.index(player.coaching) + 1) % len(kinds)]
            self._show(entry, now)  # it stays open, to choose again
        elif entry is MenuEntry.PAIR:
            self.pairing, self._menu_until = True, now + PAIRING_CLOSES
        elif entry is MenuEntry.SLOWER_BUTTONS:
            player.slow = not player.slow
            on, off = Message("Slower buttons on"), Message("Slower buttons off")
            self.tell(on if player.slow else off, now)
