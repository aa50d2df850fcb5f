"""A screen as 128x64 pixels."""

from typing import NamedTuple

from PIL import Image

from upcard.contract.message import Message
from upcard.contract.view import BAR_STEPS, HoldBar
from upcard.screens.felt import WIDTH, Felt
from upcard.screens.model import (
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
    centred,
)
from upcard.screens.render.canvas import Canvas
from upcard.screens.render.faces import Size
from upcard.screens.render.fonts import BOLD, LARGE, SMALL
from upcard.screens.render.full_screens import paint_invitation, paint_pattern

# Rows follow the display's 8-pixel pages where they can: a change then costs fewer bytes.
HEADER_HEIGHT = 9
BODY_TOP, BODY_HEIGHT = 12, 28
ACTION_TOP = 43
HINT_TOP = 56
CARDS_WIDTH = 97


class _Layout(NamedTuple):
    size: Size
    spacing: int
    per_row: int


def paint(screen: Screen) -> Image.Image:
    canvas = Canvas()
    canvas.line(screen.header, 1, margin=1)
    if screen.lit:
        canvas.invert((0, 0, WIDTH, HEADER_HEIGHT))
    _paint_body(canvas, screen)
    match screen.action:
        case Keys() as keys:
            left = canvas.key(keys.left, ACTION_TOP, on_right=False, lit=screen.lit)
            right = canvas.key(keys.right, ACTION_TOP, on_right=True, lit=screen.lit)
            canvas.centred(keys.between, BOLD, ACTION_TOP + 2, left, WIDTH - right)
        case Line() as line:
            canvas.line(line, ACTION_TOP + 2)
        case HoldBar(label, steps):
            canvas.centred(Message("{label}?", label=str(label).upper()), BOLD, ACTION_TOP + 2)
            canvas.bar(steps / BAR_STEPS, HINT_TOP)
    canvas.line(screen.hint.line if isinstance(screen.hint, Holds) else screen.hint, HINT_TOP)
    return canvas.image


def newest_card(screen: Screen) -> tuple[int, int, int, int] | None:
    """The rectangle of the last card, which is what a player who has just hit is waiting to see."""
    if not isinstance(screen.body, Cards) or not screen.body.cards:
        return None
    size, spacing, per_row = _layout(len(screen.body.cards))
    row, place = divmod(len(screen.body.cards) - 1, per_row)
    x, y = place * spacing, BODY_TOP + _row_top(row)
    return x, y, x + size.value[0], y + size.value[1]


def _layout(count: int) -> _Layout:
    if count <= 4:
        return _Layout(Size.FULL, 22, 4)
    if count <= 7:  # fanned, with every rank and suit in sight
        return _Layout(Size.FULL, 12, 7)
    return _Layout(Size.HALF, 16, 6) if count <= 12 else _Layout(Size.RANK, 8, 12)


def _row_top(row: int) -> int:
    return row * (Size.HALF.value[1] + 2)


def _paint_body(canvas: Canvas, screen: Screen) -> None:
    match screen.body:
        case Cards() as cards:
            _paint_cards(canvas, cards, screen.lit)
        case Stake() as stake:
            _paint_stake(canvas, stake)
        case Lines(lines):
            for i, line in enumerate(lines):
                canvas.line(line, 11 + i * (8 if len(lines) > 3 else 10))
        case Paragraph() as paragraph:
            _paint_paragraph(canvas, paragraph, room=5 if screen.action == Line() else 4)
        case Pattern() as pattern:
            paint_pattern(canvas, pattern)
        case Invitation() as invitation:
            paint_invitation(canvas, invitation)


def _paint_cards(canvas: Canvas, body: Cards, lit: bool) -> None:
    size, spacing, per_row = _layout(len(body.cards))
    felt = Felt(CARDS_WIDTH, BODY_HEIGHT, size, lit)
    for row, first in enumerate(range(0, len(body.cards), per_row)):
        felt.show_hand(body.cards[first : first + per_row], 0, _row_top(row), spacing)
    canvas.stamp(felt.image(), 0, BODY_TOP)
    if body.total:
        canvas.text(str(body.total), LARGE, WIDTH - LARGE.width(str(body.total)), BODY_TOP)
    canvas.text(body.caption, SMALL, WIDTH - SMALL.width(str(body.caption)), 32)
    for i, text in enumerate(body.aside):
        canvas.text(text, SMALL, 44, 23 + 9 * i)


def _paint_stake(canvas: Canvas, body: Stake) -> None:
    label, amount = BOLD.width(str(body.label)) + 6, str(body.amount)
    font = LARGE if label + LARGE.width(amount) <= WIDTH else BOLD
    x = (WIDTH - label - font.width(amount)) // 2
    canvas.text(body.label, BOLD, x, BODY_TOP + 6)
    canvas.text(amount, font, x + label, BODY_TOP if font is LARGE else BODY_TOP + 6)
    canvas.line(body.below, 33)


def _paint_paragraph(canvas: Canvas, body: Paragraph, room: int) -> None:
    texts = SMALL.wrap(str(body.text), WIDTH)
    room -= bool(body.title)
    if len(texts) > room:
        texts[room - 1 :] = [SMALL.shorten(" ".join(texts[room - 1 :]), WIDTH)]
    lines = [centred(text) for text in texts]
    if body.title:
        lines.insert(0, centred(str(body.title).upper(), bold=True))
    pitch = 8 if len(lines) > 3 else 10
    top = 11 + max(0, 32 - pitch * len(lines)) // 2
    for i, line in enumerate(lines):
        canvas.line(line, top + pitch * i)
