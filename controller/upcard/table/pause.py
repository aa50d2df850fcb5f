from dataclasses import dataclass
from enum import IntEnum, auto


class Cause(IntEnum):
    """Who holds the game. Of several, the first is shown."""

    DISK = auto()


@dataclass(frozen=True)
class Pause:
    title: str
    text: str
