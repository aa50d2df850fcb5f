"""Chooses each display's screen, and the order in which they are to be sent."""

from collections.abc import Collection, Mapping
from functools import cache, partial

from upcard.contract.fittings import DEALER
from upcard.contract.view import Light, SeatView, View
from upcard.screens.compose.dealer import dealer_screen
from upcard.screens.compose.seat import seat_screen
from upcard.screens.compose.shared import shared_screen
from upcard.screens.compose.words import seat_name
from upcard.screens.model import Invitation, Scene, Screen
from upcard.screens.render.fonts import drawable


def scene_of(view: View, displays: Collection[int], invitations: Mapping[int, Invitation]) -> Scene:
    view = _with_drawable_names(view)
    fittings, failed = view.settings.fittings, view.failed_displays
    seated = (seat for seat in view.seats if seat.bot or fittings.has_buttons(seat.seat))
    shown_on = {seat.seat: fittings.shown_on(seat.seat, failed) for seat in seated}
    deciding = [seat.seat for seat in view.seats if seat.prompt.in_round]
    waiting = (shown_on.get(seat) for seat in (view.last_press, *deciding) if seat)
    order = [*waiting, DEALER, *(seat.seat for seat in view.seats)]
    dealer_shows = DEALER in displays and DEALER not in failed
    own = partial(seat_screen, view, dealer_shows=dealer_shows, invitations=invitations)

    @cache  # each is composed when it is first asked for, so the most urgent waits for no other
    def screen(number: int) -> Screen:
        if view.light is Light.DARK:
            return Screen(language=view.settings.language)
        seats = [view.seats[seat - 1] for seat, display in shown_on.items() if display == number]
        if any(seat.seat != number for seat in seats):
            return shared_screen(
                view, seats, partial(own, dealer_shows=True), is_dealers=number == DEALER
            )
        if number in shown_on:
            return own(view.seats[number - 1])
        return dealer_screen(view)._replace(language=view.settings.language)

    numbers = [*dict.fromkeys(n for n in order if n is not None and n in displays)]
    return Scene(numbers, screen, view.light, view.pressing)


def _with_drawable_names(view: View) -> View:
    def drawn(seat: SeatView) -> SeatView:
        if isinstance(seat.name, str) and (name := drawable(seat.name)) != seat.name:
            return seat._replace(name=name or seat_name(seat.seat))
        return seat

    return view._replace(seats=tuple(map(drawn, view.seats)))
