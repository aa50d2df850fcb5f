"""Chooses each display's screen, and the order in which they are to be sent."""

from collections.abc import Callable, Collection
from functools import cache, partial

from upcard.contract.fittings import DEALER
from upcard.contract.message import Text
from upcard.contract.view import Light, Phase, SeatView, View
from upcard.screens.compose.dealer import dealer_screen, to_do
from upcard.screens.compose.real_chips import dealers_rows
from upcard.screens.compose.seat import seat_screen
from upcard.screens.compose.shared import shared_screen
from upcard.screens.compose.words import seat_name
from upcard.screens.model import Invitation, Scene, Screen
from upcard.screens.render.fonts import drawable


def scene_of(
    view: View, displays: Collection[int], address: Callable[[], str] | None = None
) -> Scene:
    view = _with_drawable_names(view)
    fittings, failed = view.settings.fittings, view.displays.failed
    seated = (
        seat for seat in view.seats if seat.player.is_computer or fittings.has_buttons(seat.seat)
    )
    shown_on = {seat.seat: fittings.shown_on(seat.seat, failed) for seat in seated}
    deciding = [seat.seat for seat in view.seats if seat.prompt.in_round]
    waiting = (shown_on.get(seat) for seat in (view.displays.last_press, *deciding) if seat)
    order = [*waiting, DEALER, *(seat.seat for seat in view.seats)]
    dealer_shows = DEALER in displays and DEALER not in failed
    own = partial(seat_screen, view, dealer_shows=dealer_shows)

    @cache  # each is composed when it is first asked for, so the most urgent waits for no other
    def screen(number: int) -> Screen:
        if view.displays.light is Light.DARK:
            return Screen(language=view.settings.language)
        seats = [view.seats[seat - 1] for seat, display in shown_on.items() if display == number]
        if (
            address
            and number == DEALER
            and _invites(view)
            and all(seat.player.is_computer for seat in seats)
        ):
            return Screen(body=Invitation(address()), language=view.settings.language)
        if any(seat.seat != number for seat in seats):
            return shared_screen(
                view, seats, partial(own, dealer_shows=True), is_dealers=number == DEALER
            )
        if number in shown_on:
            return own(view.seats[number - 1])
        return dealer_screen(view)._replace(language=view.settings.language)

    numbers = [*dict.fromkeys(n for n in order if n is not None and n in displays)]
    return Scene(numbers, screen, view.displays.light, view.displays.pressing)


def _invites(view: View) -> bool:
    """The dealer's display has nothing more pressing to show than how to take a free seat."""
    busy = view.deal_in or view.pause or view.announcement or to_do(view) or dealers_rows(view)
    in_tournament = view.tournament and view.tournament.has_begun
    has_room = any(seat.phone.is_free for seat in view.seats)
    return view.phase is Phase.BETTING and has_room and not (busy or in_tournament)


def _with_drawable_names(view: View) -> View:
    if tournament := view.tournament:
        standings = [one._replace(name=_drawn(one.name, one.seat)) for one in tournament.standings]
        view = view._replace(tournament=tournament._replace(standings=tuple(standings)))
    return view._replace(seats=tuple(_with_drawable_name(seat) for seat in view.seats))


def _with_drawable_name(seat: SeatView) -> SeatView:
    name = _drawn(seat.player.name, seat.seat)
    if name == seat.player.name:
        return seat
    return seat._replace(player=seat.player._replace(name=name))


def _drawn(name: Text, seat: int) -> Text:
    if name and isinstance(name, str):
        return drawable(name) or seat_name(seat)
    return name
