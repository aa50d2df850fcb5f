"""What is on one display, before it is pixels. The picture and its text twin both come from it."""

from dataclasses import dataclass
from typing import TypeAlias

from upcard.cards import Card
from upcard.table.input.gestures import HoldBar

# Ways to say one thing, fullest first. The first that fits is drawn.
Wording: TypeAlias = tuple[str, ...]


@dataclass(frozen=True)
class Line:
    left: Wording = ()
    middle: Wording = ()
    right: Wording = ()
    bold: bool = False


@dataclass(frozen=True)
class Cards:
    """One hand, with its total."""

    cards: tuple[Card | None, ...]
    total: int
    caption: str = ""  # under the total
    aside: tuple[str, ...] = ()  # lines in the gap beside two cards


@dataclass(frozen=True)
class Stake:
    label: str
    amount: str
    below: Line


@dataclass(frozen=True)
class Lines:
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Message:
    title: str
    text: str = ""


@dataclass(frozen=True)
class Pattern:
    """The self-test's. It fills the display."""

    display: int
    prompt: str


@dataclass(frozen=True)
class Invitation:
    """How a phone gets to the panel. It fills the display."""

    address: str
    code: str

    @property
    def link(self) -> str:
        return f"http://{self.address}/pair?code={self.code}"


@dataclass(frozen=True)
class Keys:
    """What a tap does, drawn above each button."""

    hit: str
    stand: str
    between: str = ""


Body: TypeAlias = Cards | Stake | Lines | Message | Pattern | Invitation
Prompt: TypeAlias = Keys | Line | HoldBar


@dataclass(frozen=True)
class Screen:
    header: Line = Line()
    body: Body = Lines(())
    prompt: Prompt = Line()
    hint: Line = Line()
    lit: bool = False  # this seat has to decide


BLANK = Screen()
