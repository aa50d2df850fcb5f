"""A person at the table."""

from dataclasses import dataclass, field
from typing import Self

from upcard.contract.events import Snapshot
from upcard.contract.settings import Coaching
from upcard.table.trainer.progress import Progress

_ADDED_SINCE: Snapshot = {"first_seat": 0, "given_language": "", "chosen_language": "", "phone": ""}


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
    first_seat: int = 0  # where they were given their name
    given_language: str = ""  # that seat's, which goes with them to any other
    chosen_language: str = ""
    phone: str = ""  # that they joined with
    chose_coach: bool = False  # so the config's no longer counts
    progress: Progress = field(default_factory=Progress)

    def choose_coach(self, coaching: Coaching) -> None:
        self.chose_coach |= coaching is not self.coaching
        self.coaching = coaching

    def start_afresh(self) -> None:
        """They have learnt nothing, and the config's coach and language count again."""
        self.progress, self.novice = Progress(), True
        self.chosen_language, self.chose_coach = "", False

    def snapshot(self) -> Snapshot:
        saved = vars(self) | {"player": self.name, "coaching": self.coaching.value}
        saved["progress"] = self.progress.snapshot()
        return {key: value for key, value in saved.items() if key != "name"}

    @classmethod
    def restored(cls, saved: Snapshot) -> Self:
        saved = (
            _ADDED_SINCE
            | {"novice": not saved["used"], "chose_coach": saved["coaching"] != "off"}
            | saved
        )
        saved["progress"] = Progress.restored(saved.get("progress"))
        saved |= {"name": saved["player"], "coaching": Coaching(saved["coaching"])}
        return cls(**{key: saved[key] for key in vars(cls(0))})
