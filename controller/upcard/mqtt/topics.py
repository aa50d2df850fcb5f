"""The topics under upcard/NAME/."""

from enum import StrEnum, auto

# All that is sent on `status`. They are plain words, not JSON.
ONLINE = b"online"
OFFLINE = b"offline"


class Subtopic(StrEnum):
    """The last level of a table's topic."""

    STATUS = auto()
    VIEW = auto()
    STANDINGS = auto()
    ROUND = auto()
    UNDO = auto()
    EVENT = auto()
    ASK = auto()  # whether a table has this name
    ANSWER = auto()

    def of(self, table: str) -> str:
        return f"upcard/{table}/{self}"


RETAINED = Subtopic.STATUS, Subtopic.VIEW, Subtopic.STANDINGS
