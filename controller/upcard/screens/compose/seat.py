"""Chooses one seat's screen."""

from upcard.contract.message import Message
from upcard.contract.prompt import DRILLS, MAIN_BUTTONS, Button, Topic
from upcard.contract.view import Phase, SeatView, View
from upcard.screens.compose.betting import betting_screen, sitting_out
from upcard.screens.compose.drills import drill_screen
from upcard.screens.compose.lesson import lesson_screen
from upcard.screens.compose.menu import menu_screen, new_player_screen
from upcard.screens.compose.playing import playing_screen
from upcard.screens.compose.tournament import seat_between_hands
from upcard.screens.compose.words import PAUSED, hold_both, keys, paused
from upcard.screens.model import Line, Notice, Paragraph, Screen

# Translators: a seat's buttons.
_BUTTONS = {
    Button.HIT: Message("HIT"),
    Button.STAND: Message("STAND"),
    Button.DOUBLE: Message("DOUBLE"),
    Button.SPLIT: Message("SPLIT"),
}


def seat_screen(view: View, seat: SeatView, dealer_shows: bool) -> Screen:
    screen = _by_phase(view, seat, dealer_shows)._replace(language=seat.player.language)
    if seat.buttons.bar:
        return screen._replace(action=seat.buttons.bar, hint=Line())
    return screen._replace(hint=Notice(notice)) if (notice := notice_for(seat)) else screen


def notice_for(seat: SeatView) -> Message | None:
    if seat.notice or not seat.buttons.stuck:
        return seat.notice
    if set(MAIN_BUTTONS) <= set(seat.buttons.stuck):
        return Message("Both buttons stuck")
    return Message("{button} button stuck", button=_BUTTONS[seat.buttons.stuck[0]])


def _by_phase(view: View, seat: SeatView, dealer_shows: bool) -> Screen:
    topic = seat.prompt.topic
    if topic is Topic.VOID:
        body = Paragraph(Message("Every stake goes back."), Message("Void the round?"))
        return Screen(PAUSED, body, keys(seat), lit=True)
    if view.pause and topic is Topic.PAUSE:
        return paused(view.pause)._replace(action=keys(seat), hint=hold_both(seat))
    if view.pause:
        return paused(view.pause)
    if topic is Topic.NEW_PLAYER:
        return new_player_screen(view, seat)
    if topic is Topic.MENU and seat.menu.entry:
        return menu_screen(view, seat, seat.menu.entry)
    if topic in DRILLS:
        return drill_screen(view, seat)
    if topic is Topic.LESSON and seat.menu.page:
        return lesson_screen(view, seat, seat.menu.page)
    return _of_the_game(view, seat, dealer_shows)


def _of_the_game(view: View, seat: SeatView, dealer_shows: bool) -> Screen:
    if view.tournament and (view.phase in (Phase.BETTING, Phase.PODIUM) or not seat.hands):
        return seat_between_hands(view, view.tournament, seat)
    if view.phase is Phase.BETTING:
        return betting_screen(view, seat)
    return playing_screen(view, seat, dealer_shows) if seat.hands else sitting_out(view, seat)
