"""What a seat can open over the game: its menu, the lesson, a code to pair by, or a question."""

from collections.abc import Sequence

from upcard.contract.lesson import Page, page_after
from upcard.contract.message import Message
from upcard.contract.prompt import Action, Prompt, Topic
from upcard.contract.settings import Coaching, Settings
from upcard.contract.timing import NEVER, SECOND, Millis
from upcard.contract.view import MenuEntry
from upcard.table import prompts
from upcard.table.seats.player import Player

MENU_CLOSES: Millis = 15 * SECOND
_SLOW_TO_CLOSE = {Topic.PAIRING: 120 * SECOND, Topic.LESSON: 60 * SECOND}
_PROMPTS = {
    Topic.MENU: prompts.MENU,
    Topic.PAIRING: prompts.PAIRING,
    Topic.NEW_PLAYER: prompts.NEW_PLAYER,
    Topic.LESSON: prompts.LESSON,
}


class Menu:
    """Owns what one seat has open, and when that closes by itself."""

    def __init__(self) -> None:
        self.close()

    def close(self) -> None:
        self.topic = Topic.NOTHING
        self.entry: MenuEntry | None = None
        self.page: Page | None = None
        self.closes_at = NEVER

    @property
    def prompt(self) -> Prompt | None:
        return prompts.LESSONS_END if self.page is max(Page) else _PROMPTS.get(self.topic)

    def use(
        self,
        action: Action,
        entries: Sequence[MenuEntry],
        player: Player,
        settings: Settings,
        now: Millis,
    ) -> Message | None:
        """Returns what the seat is to be told."""
        match action, self.entry, self.page:
            case Action.OPEN_MENU, _, _:
                self._open(Topic.MENU, now, entries[0])
            case Action.NEXT_ENTRY, MenuEntry() as entry, _:
                self._open(Topic.MENU, now, entries[(entries.index(entry) + 1) % len(entries)])
            case Action.CHOOSE, MenuEntry() as entry, _:
                return self._choose(entry, player, settings, now)
            case Action.OPEN_LESSON, _, _:
                self._open(Topic.LESSON, now, page=min(Page))
            case Action.NEXT_PAGE, _, Page() as page:
                self._open(Topic.LESSON, now, page=page_after(page, settings))
            case Action.ASK_TO_VOID, _, _:
                self._open(Topic.VOID, now)
            case Action.CLOSE_MENU, _, _:
                self.close()
        return None

    def _open(
        self, topic: Topic, now: Millis, entry: MenuEntry | None = None, page: Page | None = None
    ) -> None:
        self.topic, self.entry, self.page = topic, entry, page
        self.closes_at = now + _SLOW_TO_CLOSE.get(topic, MENU_CLOSES)

    def _choose(
        self, entry: MenuEntry, player: Player, settings: Settings, now: Millis
    ) -> Message | None:
        self._open(Topic.MENU, now, entry)  # a setting with several values is chosen again
        match entry:
            case MenuEntry.COACH:
                kinds = list(Coaching)
                player.coaching = kinds[(kinds.index(player.coaching) + 1) % len(kinds)]
            case MenuEntry.LANGUAGE:
                player.next_language(settings)
            case MenuEntry.NEW_PLAYER:
                self._open(Topic.NEW_PLAYER, now)
            case MenuEntry.PAIR:
                self._open(Topic.PAIRING, now)
            case MenuEntry.LESSON:
                self._open(Topic.LESSON, now, page=min(Page))
            case MenuEntry.BACK:
                self.close()
            case MenuEntry.SLOWER_BUTTONS:
                self.close()
                player.slow = not player.slow
                return (
                    Message("Slower buttons on") if player.slow else Message("Slower buttons off")
                )
        return None
