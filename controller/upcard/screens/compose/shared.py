"""A display that stands in for seats without one.

While one of its seats is acting, it shows that seat's own screen, marked with the player's name.
Otherwise it shows a row for each seat (see rows.py), or the dealer's screen.
"""

from collections.abc import Sequence

from upcard.contract.view import SeatView, View
from upcard.screens.compose import rows
from upcard.screens.compose.dealer import dealer_screen
from upcard.screens.compose.seat import seat_screen
from upcard.screens.model import Heading, Line, Lines, Screen, Stake, centred
from upcard.wording import notices, stakes, words
from upcard.wording.seat import IN_TURN, OVER_THE_GAME, activity_of
from upcard.wording.status import Activity, Focus, TableStatus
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
    playing = [seat for seat in seats if doing[seat.seat] is not Activity.PAUSED]
    if just_played := _numbered(playing, view.displays.just_played):
        return just_played
    for seat in playing:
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
    if not (seat.buttons.bar or notices.alert(seat)) and (win := rows.side_bet_win(seats)):
        screen = screen._replace(hint=centred(*win))
    return screen


def _marked(screen: Screen, seat: SeatView) -> Screen:
    header = screen.header
    names = rows.names(seat)
    if isinstance(header, Heading):
        stake = () if header.stake == (words.seat_name(seat.seat),) else header.stake
        return screen._replace(header=header._replace(whose=names, stake=stake))
    if header.left[:1] == names[:1]:
        return screen
    return screen._replace(header=Line(header.left or header.middle, right=names))


def _for_all(view: View, table: TableStatus, seats: Sequence[SeatView], is_dealers: bool) -> Screen:
    if table.focus is Focus.PAUSE:
        return _paused(view, table, seats, is_dealers)
    if table.focus is Focus.BETS:
        return rows.bets(view, table, seats, is_dealers)
    playing = [seat for seat in seats if seat.hands]
    has_own_news = is_dealers and (view.felt.turn or table.settling)
    if table.focus in (Focus.DEALER, Focus.PODIUM) or has_own_news or not playing:
        return dealer_screen(view, table)
    return rows.hands_of(view, table, playing)


def _paused(view: View, table: TableStatus, seats: Sequence[SeatView], is_dealers: bool) -> Screen:
    """A person's own screen, since that has the labels of the buttons."""
    if is_dealers and table.settling:
        return dealer_screen(view, table)
    people = [seat for seat in seats if not seat.player.is_computer]
    screen = seat_screen(view, (people or seats)[0], dealer_shows=True)
    if is_dealers and view.dealing.notes:
        return screen._replace(hint=centred(*table.chore))
    return screen
