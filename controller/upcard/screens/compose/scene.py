"""Chooses each display's screen, and the order in which they are to be sent."""

from collections.abc import Collection, Mapping
from functools import cache

from upcard.contract.message import Message
from upcard.contract.prompt import TAP_HIT, Topic
from upcard.contract.view import DEALER, Light, Phase, SeatView, View
from upcard.screens.compose.betting import (
    betting_screen,
    menu_screen,
    new_player_screen,
    sitting_out,
)
from upcard.screens.compose.dealer import dealer_screen
from upcard.screens.compose.playing import playing_screen
from upcard.screens.compose.words import PAUSED, hold_both, keys, label, paused
from upcard.screens.model import BLANK, Invitation, Line, Paragraph, Scene, Screen, centred


def scene_of(view: View, displays: Collection[int], invitations: Mapping[int, Invitation]) -> Scene:
    deciding = [seat.seat for seat in view.seats if seat.prompt.in_round]
    order = [view.last_press, *deciding, DEALER, *(seat.seat for seat in view.seats)]
    dealer_shows = DEALER in displays and DEALER not in view.failed_displays

    @cache  # each is composed when it is first asked for, so the most urgent waits for no other
    def screen(number: int) -> Screen:
        if view.light is Light.DARK:
            return BLANK
        if number == DEALER:
            return dealer_screen(view)
        seat = view.seats[number - 1]
        if invitation := invitations.get(number):
            hint = Message("tap: {label}", label=label(seat, TAP_HIT))
            return Screen(body=invitation._replace(hint=hint))
        return _overlaid(_seat_screen(view, seat, dealer_shows), seat)

    numbers = [*dict.fromkeys(n for n in order if n is not None and n in displays)]
    return Scene(numbers, screen, view.light, view.pressing)


def _seat_screen(view: View, seat: SeatView, dealer_shows: bool) -> Screen:
    topic = seat.prompt.topic
    if topic is Topic.VOID:
        body = Paragraph(Message("Every stake goes back."), Message("Void the round?"))
        return Screen(PAUSED, body, keys(seat), lit=True)
    if view.pause and topic is Topic.PAUSE:
        return paused(view.pause)._replace(action=keys(seat), hint=hold_both(seat))
    if view.pause:
        return paused(view.pause)
    if topic is Topic.NEW_PLAYER:
        return new_player_screen(seat)
    if topic is Topic.MENU and seat.entry:
        return menu_screen(view, seat, seat.entry)
    if view.phase is Phase.BETTING:
        return betting_screen(view, seat)
    return playing_screen(view, seat, dealer_shows) if seat.hands else sitting_out(view, seat)


def _overlaid(screen: Screen, seat: SeatView) -> Screen:
    """With whatever is more pressing laid over it."""
    if seat.bar:
        return screen._replace(action=seat.bar, hint=Line())
    notice = seat.notice
    if len(seat.stuck) > 1:
        notice = notice or Message("Both buttons stuck")
    elif seat.stuck:
        notice = notice or Message("{button} button stuck", button=seat.stuck[0].name)
    return screen._replace(hint=centred(notice)) if notice else screen
