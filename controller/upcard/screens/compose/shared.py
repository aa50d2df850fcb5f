"""A display that stands in for seats without one.

While one of its seats is acting, it shows that seat's own screen, marked with the player's name.
Otherwise it shows a row for each seat (see rows.py), or the dealer's screen.
"""

from collections.abc import Sequence

from upcard.contract.message import Message
from upcard.contract.view import SeatView, View
from upcard.screens.compose import rows
from upcard.screens.compose.dealer import dealer_screen
from upcard.screens.compose.seat import seat_screen
from upcard.screens.model import (
    MOST_LISTED,
    Heading,
    Keys,
    Line,
    Lines,
    Listing,
    Screen,
    Stake,
    centred,
)
from upcard.wording import in_brief, playing, stakes, words
from upcard.wording.seat import IN_TURN, OVER_THE_GAME, activity_of
from upcard.wording.status import Activity, Focus, TableStatus, Wording
from upcard.wording.table import table_status


def shared_screen(view: View, seats: Sequence[SeatView], is_dealers: bool) -> Screen:
    reader = _acting(view, seats)
    if reader:
        screen = _for_one(view, seats, reader)
    else:
        table = table_status(view)
        screen = _for_all(view, table, seats, is_dealers)
        if table.focus is Focus.BETS:
            reader = _numbered(seats, view.displays.last_press)
    return screen._replace(language=_language(view, seats, reader, is_dealers))


def _acting(view: View, seats: Sequence[SeatView]) -> SeatView | None:
    """The seat that has the display to itself, if any."""
    doing = {seat.seat: activity_of(view, seat) for seat in seats}
    busy = [seat for seat in seats if seat.buttons.bar or doing[seat.seat] in OVER_THE_GAME]
    if busy:
        return _numbered(busy, view.displays.last_press) or busy[0]
    unpaused = [seat for seat in seats if doing[seat.seat] is not Activity.PAUSED]
    if just_played := _numbered(unpaused, view.displays.just_played):
        return just_played
    for seat in unpaused:
        if doing[seat.seat] in IN_TURN or seat.seat == view.felt.turn:
            return seat
    return None


def _numbered(seats: Sequence[SeatView], number: int | None) -> SeatView | None:
    return next((seat for seat in seats if seat.seat == number), None)


def _language(
    view: View, seats: Sequence[SeatView], reader: SeatView | None, is_dealers: bool
) -> str:
    """That of the person who is acting, or else the one that all who read the display have."""
    if reader and not reader.player.is_computer:
        return reader.player.language
    read = {seat.player.language for seat in seats if not seat.player.is_computer}
    if is_dealers and view.shoe.kind != "virtual":
        read.add(view.settings.language)
    return read.pop() if len(read) == 1 else view.settings.language


def _for_one(view: View, seats: Sequence[SeatView], seat: SeatView) -> Screen:
    screen = _marked(seat_screen(view, seat, dealer_shows=True), seat)
    if isinstance(screen.body, Stake) and view.bets_are_secret and not seat.betting.is_changing:
        screen = screen._replace(body=Lines((centred(stakes.SECRET),)))
    header = screen.header
    if isinstance(header, Heading) and not header.note:
        return screen._replace(header=header._replace(note=rows.side_bet_win(seats)))
    return screen


def _marked(screen: Screen, seat: SeatView) -> Screen:
    """With the player's name in the place of their chips."""
    header = screen.header
    names = in_brief.names(seat)
    if isinstance(header, Heading):
        return screen._replace(header=header._replace(whose=names, stake=_stake(header, seat)))
    if header.left[:1] == names[:1]:
        return screen
    if header.right and not header.left:  # that is the stake
        return screen._replace(header=Line(names, (*header.middle, ""), header.right))
    return screen._replace(header=Line(header.left or header.middle, right=names))


def _stake(header: Heading, seat: SeatView) -> Wording:
    """The name has taken the row that says which hand of several this is, so that goes here."""
    which_hand = playing.which_hand(seat)
    if header.stake == (words.seat_name(seat.seat),):
        return which_hand
    with_hand = tuple(
        Message("{name}: {text}", name=hand, text=stake)
        for hand in which_hand[-1:]
        for stake in header.stake
    )
    return with_hand + header.stake


def _for_all(view: View, table: TableStatus, seats: Sequence[SeatView], is_dealers: bool) -> Screen:
    if table.focus is Focus.PAUSE:
        return _paused(view, table, seats, is_dealers)
    if table.focus is Focus.BETS:
        return rows.bets(view, table, seats, is_dealers)
    dealt_in = [seat for seat in seats if seat.hands]
    has_own_news = is_dealers and (view.felt.turn or table.settling)
    if table.focus in (Focus.DEALER, Focus.PODIUM) or has_own_news or not dealt_in:
        return dealer_screen(view, table)
    return rows.hands_of(view, table, dealt_in)


def _paused(view: View, table: TableStatus, seats: Sequence[SeatView], is_dealers: bool) -> Screen:
    """A person's own screen, since that has the labels of the buttons."""
    people = [seat for seat in seats if not seat.player.is_computer]
    seat = (people or seats)[0]
    screen = seat_screen(view, seat, dealer_shows=True)
    if is_dealers and table.settling:
        return _settling_in_a_pause(view, table, screen)
    if isinstance(screen.header, Line) and screen.header.right:  # say whose stake that is
        screen = _marked(screen, seat)
    if is_dealers and view.dealing.notes:
        return screen._replace(hint=centred(*table.chore))
    return screen


def _settling_in_a_pause(view: View, table: TableStatus, seats_own: Screen) -> Screen:
    """The dealer's list, with the question above it and the labels in any row that is left."""
    screen = dealer_screen(view, table)
    labels = seats_own.action
    if not table.question or not isinstance(labels, Keys):
        return screen
    screen = screen._replace(header=centred(*table.question, *table.headline))
    assert isinstance(screen.body, Listing)
    if table.chore or len(screen.body.lines) == MOST_LISTED:
        return screen
    return screen._replace(hint=Line((labels.left,), right=(labels.right,) if labels.right else ()))
