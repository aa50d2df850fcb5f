"""A person at the table."""

from dataclasses import dataclass, field
from typing import Self

from upcard.contract.events import NO_PLAYER, NO_SEAT, Snapshot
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
    stands_in_for: int = NO_PLAYER  # the guest whose seat this computer took
    dealt_at: int = NO_SEAT  # where they played the latest round, if they did
    novice: bool = True  # has yet to be dealt a hand
    first_seat: int = 0  # where they were given their name
    given_language: str = ""  # that seat's, which goes with them to any other
    chosen_language: str = ""
    phone: str = ""  # that they joined with
    earlier_phone: str = ""  # that phone, once it has gone on under another name
    address: str = ""  # that it came from
    chose_coach: bool = False  # so the config's no longer counts
    progress: Progress = field(default_factory=Progress)

    def choose_coach(self, coaching: Coaching) -> None:
        self.chose_coach |= coaching is not self.coaching
        self.coaching = coaching

    def belongs_to(self, phone: str) -> bool:
        return bool(phone) and phone in (self.phone, self.earlier_phone)

    def give_to(self, phone: str, address: str) -> None:
        """Every other phone's claim ends."""
        self.phone = phone
        self.earlier_phone = ""
        self.address = address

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
