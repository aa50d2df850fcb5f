"""What is on one display before it is drawn, and the same as text."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from upcard.cards import Card
from upcard.contract.message import Amount, Message, Text
from upcard.contract.view import HoldBar, Light
from upcard.screens.felt import card_text

MOST_LISTED = 7
Wording: TypeAlias = tuple[Text, ...]  # ways to say one thing; the first that fits is drawn


@dataclass(frozen=True)
class Line:
    """One row of text, in up to three places."""

    left: Wording = ()
    middle: Wording = ()
    right: Wording = ()
    bold: bool = False


class Heading(NamedTuple):
    """The two rows above a seat's hand."""

    dealer: Text  # his card or his total, in large letters
    stake: Wording
    chips: Wording
    whose: Wording = ()  # on a display that seats share, a tag in place of the chips

    @property
    def line(self) -> Line:
        dealer = (Message("Dealer {shown}", shown=self.dealer),) if self.dealer else ()
        return Line(self.stake, dealer, self.whose or self.chips)


class Cards(NamedTuple):
    """One hand, with its total."""

    cards: tuple[Card | None, ...]
    total: int
    caption: Text = ""  # under the total
    aside: tuple[Text, ...] = ()  # lines in the gap beside two cards


class Stake(NamedTuple):
    """A bet, in large figures."""

    label: Text
    amount: Amount
    note: Line


class Lines(NamedTuple):
    """Up to four rows."""

    lines: tuple[Line, ...]


class Listing(NamedTuple):
    """Rows from just under the header. The last that fits takes the hint's place."""

    lines: tuple[Line, ...]


class Paragraph(NamedTuple):
    """Text that is wrapped, under a title that is drawn in capitals."""

    text: Text
    title: Text = ""


class Pattern(NamedTuple):
    """The self-test's picture. It fills the display."""

    display: int | None  # None while it is not known whose it is
    text: Text


class Invitation(NamedTuple):
    """How a phone gets to the panel. It fills the display."""

    address: str
    code: str
    hint: Text = ""

    @property
    def link(self) -> str:
        return f"http://{self.address}/pair?code={self.code}"


class Keys(NamedTuple):
    """What a tap does, drawn in capitals above each button."""

    left: Text
    right: Text
    between: Text = ""


class Holds(NamedTuple):
    """How to double and to split."""

    left: Wording
    right: Wording

    @property
    def line(self) -> Line:
        return Line(left=self.left, right=self.right)


Body: TypeAlias = Cards | Stake | Lines | Listing | Paragraph | Pattern | Invitation


class Screen(NamedTuple):
    """One display's rows, from the top down."""

    header: Line | Heading = Line()
    body: Body = Lines(())
    action: Keys | Line | HoldBar = Line()
    hint: Line | Holds = Line()
    lit: bool = False  # this seat has to decide


class Scene(NamedTuple):
    """Every display's screen at one moment."""

    order: Collection[int]  # the most urgent first
    screen: Callable[[int], Screen]
    light: Light = Light.ON
    imminent: bool = False  # the next scene is about to come, and someone is waiting for it


BLANK = Screen()


def centred(*wording: Text, bold: bool = False) -> Line:
    return Line(middle=wording, bold=bold)


def to_text(screen: Screen, compact: bool = False) -> str:
    """For screen readers, the terminal and tests."""
    rows = (_row(row, compact) for row in (screen.action, screen.hint))
    return _joined("\n", _row(screen.header), *_body(screen.body), *rows)


def _body(body: Body) -> list[Text]:
    match body:
        case Cards(cards, total, caption, aside):
            shown = " ".join(map(card_text, cards))
            return [
                _joined(" ", shown, "=", str(total), caption) if total else shown,
                _joined(" ", *aside),
            ]
        case Stake(label, amount, note):
            return [f"{label} {amount}", _row(note)]
        case Lines(lines) | Listing(lines):
            return [_row(line) for line in lines]
        case Paragraph(text, title):
            return [str(title).upper(), text]
        case Invitation(address, code):
            return [Message("Open {address}", address=address), Message("Code {code}", code=code)]
        case Pattern(display, text):
            return [
                Message("Test pattern {number}", number="?" if display is None else display),
                text,
            ]


def _row(row: Line | Heading | Keys | Holds | HoldBar, compact: bool = False) -> str:
    match row:
        case Line(left, middle, right):
            return " · ".join(str(wording[0]) for wording in (left, middle, right) if wording)
        case Holds() | Heading():
            return _row(row.line)
        case Keys():
            sides = ("<", ">") if compact else (Message("Left:"), Message("Right:"))
            labels = zip(sides, (row.left, row.right), strict=True)
            on_left, on_right = (key and f"{side} {str(key).upper()}" for side, key in labels)
            return _joined(" · ", on_left, row.between, on_right)
        case HoldBar(label):
            return str(Message("{label}? Keep holding", label=str(label).upper()))


def _joined(between: str, *parts: Text) -> str:
    return between.join(str(part) for part in parts if part)
