"""A screen as text, for screen readers and tests."""

from upcard.screens.model import (
    Body,
    Cards,
    Invitation,
    Keys,
    Line,
    Lines,
    Message,
    Pattern,
    Prompt,
    Screen,
    Stake,
)
from upcard.screens.render.faces import card_text
from upcard.table.input.gestures import HoldBar


def to_text(screen: Screen) -> str:
    lines = [_line(screen.header), *_body(screen.body), _prompt(screen.prompt), _line(screen.hint)]
    return "\n".join(line for line in lines if line)


def _line(line: Line) -> str:
    return " · ".join(wording[0] for wording in (line.left, line.middle, line.right) if wording)


def _body(body: Body) -> list[str]:
    match body:
        case Cards(cards, total, caption, aside):
            shown = " ".join(map(card_text, cards))
            return [f"{shown} = {total} {caption}".strip() if total else shown, " ".join(aside)]
        case Stake(label, amount, below):
            return [f"{label} {amount}", _line(below)]
        case Lines(lines):
            return [_line(line) for line in lines]
        case Message(title, text):
            return [title, text]
        case Invitation(address, code):
            return [f"Open {address}", f"Code {code}"]
        case Pattern(display, prompt):
            return [f"Test pattern {display}", prompt]


def _prompt(prompt: Prompt) -> str:
    match prompt:
        case Keys(hit, stand, between):
            parts = (hit and f"Left: {hit.upper()}", between, stand and f"Right: {stand.upper()}")
            return " · ".join(part for part in parts if part)
        case HoldBar(label):
            return f"{label.upper()}? Keep holding"
        case Line():
            return _line(prompt)
