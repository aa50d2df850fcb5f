"""Chooses a seat's screen, and lays over it whatever is more pressing."""

from dataclasses import replace

from upcard.contract.prompt import Topic
from upcard.contract.view import Phase, SeatView, View
from upcard.screens.compose.betting import betting_screen, menu_screen, sitting_out_screen
from upcard.screens.compose.playing import playing_screen
from upcard.screens.compose.words import centred, keys, paused
from upcard.screens.model import Line, Message, Screen
from upcard.table.pause import Pause


def seat_screen(view: View, seat: SeatView, dealer_display: bool) -> Screen:
    if seat.question.topic is Topic.VOID:
        body = Message("VOID THE ROUND?", "Every stake goes back.")
        screen = Screen(centred("PAUSED"), body, keys(seat), lit=True)
    elif view.pause:
        screen = _paused(view.pause, seat)
    elif seat.question.topic is Topic.MENU:
        screen = menu_screen(view, seat)
    elif view.phase is Phase.BETTING:
        screen = betting_screen(view, seat)
    elif not seat.hands:
        screen = sitting_out_screen(view, seat)
    else:
        screen = playing_screen(view, seat, dealer_display)

    if seat.bar:
        return replace(screen, prompt=seat.bar, hint=Line())
    if seat.notice:
        return replace(screen, hint=centred(seat.notice))
    if seat.stuck:
        which = "Both buttons" if len(seat.stuck) > 1 else f"{seat.stuck[0].name} button"
        return replace(screen, hint=centred(f"{which} stuck"))
    return screen


def _paused(pause: Pause, seat: SeatView) -> Screen:
    question = seat.question
    if question.topic is not Topic.PAUSE:
        return paused(pause)
    hint = centred(f"hold both: {question.hold_both.label}") if question.hold_both else Line()
    return replace(paused(pause), prompt=keys(seat), hint=hint)
