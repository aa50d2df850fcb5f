"""A screen as text, for screen readers, the terminal and tests."""

from upcard.contract.message import Message, Text
from upcard.contract.view import HoldBar
from upcard.screens.model import (
    Body,
    Cards,
    Holds,
    Invitation,
    Keys,
    Line,
    Lines,
    Paragraph,
    Pattern,
    Screen,
    Stake,
)
from upcard.screens.render.faces import card_text


def to_text(screen: Screen, compact: bool = False) -> str:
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
        case Stake(label, amount, below):
            return [f"{label} {amount}", _row(below)]
        case Lines(lines):
            return [_row(line) for line in lines]
        case Paragraph(text, title):
            return [str(title).upper(), text]
        case Invitation(address, code):
            return [Message("Open {address}", address=address), Message("Code {code}", code=code)]
        case Pattern(display, text):
            return [Message("Test pattern {number}", number=display), text]


def _row(row: Line | Keys | Holds | HoldBar, compact: bool = False) -> str:
    match row:
        case Line(left, middle, right):
            return " · ".join(str(wording[0]) for wording in (left, middle, right) if wording)
        case Holds() if compact and all(row):
            return _joined(" · ", *row.line.left, row.right)
        case Holds():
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
