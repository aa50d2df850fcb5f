"""A person at the table."""

from dataclasses import dataclass
from typing import Self

from upcard.contract.events import Snapshot
from upcard.contract.settings import Coaching, Settings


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
    novice: bool = True  # has yet to be dealt a hand
    first_seat: int = 0  # its language in the config goes with them to any other
    chosen_language: str = ""

    def language(self, settings: Settings) -> str:
        chosen = self.chosen_language
        return chosen if chosen in settings.languages else self._given_language(settings)

    def next_language(self, settings: Settings) -> None:
        codes = settings.languages
        code = codes[(codes.index(self.language(settings)) + 1) % len(codes)]
        self.chosen_language = "" if code == self._given_language(settings) else code

    def snapshot(self) -> Snapshot:
        saved = vars(self) | {"player": self.name, "coaching": self.coaching.value}
        return {key: value for key, value in saved.items() if key != "name"}

    @classmethod
    def restored(cls, saved: Snapshot, seat: int) -> Self:
        older = vars(cls(0, novice=not saved["used"], first_seat=seat))  # for keys added since
        own = {key: saved.get(key, default) for key, default in older.items()}
        own |= {"name": saved["player"], "coaching": Coaching(saved["coaching"])}
        return cls(**own)

    def _given_language(self, settings: Settings) -> str:
        return settings.seat_languages.get(self.first_seat, settings.language)
