from dataclasses import dataclass
from enum import IntEnum, auto


class Cause(IntEnum):
    """Who holds the game. Of several, the first is shown."""

    DISK = auto()
    OPERATOR = auto()
    DEALER = auto()


@dataclass(frozen=True)
class Pause:
    """With labels for `yes` or `no` it is a question, which any seat's buttons can answer."""

    title: str
    text: str
    yes: str = ""
    no: str = ""
    routine: bool = False  # part of an ordinary round


BY_OPERATOR = Pause("By the operator", "Any seat can go on.", yes="Go on")
