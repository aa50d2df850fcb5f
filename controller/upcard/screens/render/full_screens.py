"""The two screens that are not laid out like the rest."""

from PIL import Image

from upcard.contract.message import Message
from upcard.contract.view import DEALER
from upcard.screens.felt import HEIGHT, WIDTH
from upcard.screens.model import Invitation, Pattern
from upcard.screens.render.canvas import Canvas
from upcard.screens.render.fonts import BOLD, LARGE, SMALL

_QR_HOLDS = 53  # bytes in version 3, the largest that fits at two pixels a module


def paint_invitation(canvas: Canvas, body: Invitation) -> None:
    import segno  # only a table with a panel needs it

    left = 0
    if len(body.link) <= _QR_HOLDS:
        square, left = Image.new("1", (HEIGHT, HEIGHT), 255), HEIGHT + 2
        for y, row in enumerate(segno.make_qr(body.link, version=3).matrix):
            for x, dark in enumerate(row):
                square.paste(0 if dark else 255, (3 + 2 * x, 3 + 2 * y, 5 + 2 * x, 5 + 2 * y))
        canvas.stamp(square, 0, 0)
    lines = [""]
    for part in body.address.replace(".", ". ").replace(":", " :").split():
        if SMALL.width(lines[-1] + part) > WIDTH - left and lines[-1]:
            lines.append("")
        lines[-1] += part
    for i, text in enumerate([str(Message("Scan/open")), *lines[:3]] if left else lines[:4]):
        canvas.text(SMALL.shorten(text, WIDTH - left), SMALL, left, 9 * i)
    canvas.text(Message("Code"), SMALL, left, 37)
    canvas.text(f"{body.code[:3]} {body.code[3:]}", BOLD, left, 46)
    canvas.text(body.hint, SMALL, left, 56)


def paint_pattern(canvas: Canvas, body: Pattern) -> None:
    # The frame is on the outermost pixels, where the other chip's two-column offset breaks it.
    for y in (0, HEIGHT - 1):
        canvas.stamp(Image.new("1", (WIDTH, 1), 255), 0, y)
    for x in (0, WIDTH - 1):
        canvas.stamp(Image.new("1", (1, HEIGHT - 2), 255), x, 1)
    canvas.centred(Message("^ TOP ^"), BOLD, 4)
    if body.display == DEALER:
        canvas.centred(Message("DEALER"), BOLD, 28)
    else:
        canvas.text(Message("Seat"), SMALL, 28, 28)
        canvas.centred(str(body.display), LARGE, 22)
    canvas.centred(body.text, SMALL, 51)
