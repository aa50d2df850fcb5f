"""Every display's screen at one moment."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from upcard.contract.view import DEALER, Light, View
from upcard.screens.compose.dealer import dealer_screen
from upcard.screens.compose.seat import seat_screen
from upcard.screens.model import BLANK, Invitation, Screen


@dataclass(frozen=True)
class Scene:
    screens: dict[int, Screen]  # the most urgent first
    light: Light = Light.ON


def scene_of(
    view: View, displays: Collection[int], invitations: Mapping[int, Invitation] | None = None
) -> Scene:
    dealer_shows = DEALER in displays and DEALER not in view.blind
    screens = {seat.seat: seat_screen(view, seat, dealer_shows) for seat in view.seats}
    screens[DEALER] = dealer_screen(view)
    screens |= {seat: Screen(body=invitation) for seat, invitation in (invitations or {}).items()}
    deciding = [seat.seat for seat in view.seats if seat.question.in_round]
    order = [view.last_press, *deciding, DEALER, *screens]
    dark = view.light is Light.DARK
    return Scene(
        {n: BLANK if dark else screens[n] for n in order if n is not None and n in displays},
        view.light,
    )
