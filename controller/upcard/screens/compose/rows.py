"""A shared display's screens that have a row for each seat."""

from collections.abc import Sequence

from upcard.contract.message import Listed, Message
from upcard.contract.view import SeatView, View
from upcard.screens.compose.parts import first_notice, hold_both, keys, tap_both
from upcard.screens.model import MOST_LISTED, Heading, Line, Listing, Screen, centred
from upcard.wording import coach, hands, in_brief, notices, side_bets, words
from upcard.wording.seat import status_in_game
from upcard.wording.status import Activity, Focus, SeatStatus, TableStatus, Wording

_ROWS_ABOVE_KEYS = 3
_ROWS_UNDER_HEADING = 4


def bets(view: View, table: TableStatus, seats: Sequence[SeatView], is_dealers: bool) -> Screen:
    chooser = _chooser(view, seats)
    statuses = {seat.seat: status_in_game(view, seat) for seat in seats}
    settling = {one.seat: one.in_one_row for one in table.settling}
    rows = {number: Line(orders) for number, orders in settling.items() if is_dealers}
    for seat in seats:
        if seat.has_real_chips:
            rows[seat.seat] = _real_chips_row(seat, settling.get(seat.seat))
        else:
            rows[seat.seat] = _bet_row(view, seat, statuses[seat.seat], is_bold=seat is chooser)
    listing = Listing(tuple(rows[number] for number in sorted(rows)))

    call = first_notice(table) or (table.contest.call if table.contest else ())
    pressing = _alert(seats) or (table.chore if is_dealers else ())
    pressing = pressing or _countdown(view, table, call) or table.news
    header = centred(*pressing or call or table.question)
    if chooser is None:
        return Screen(header, listing)
    status = statuses[chooser.seat]
    labels = keys(status)
    hint = _hint(view, chooser, status)
    has_hint_row = len(rows) <= _ROWS_ABOVE_KEYS
    notice = first_notice(status)
    if notice and not (pressing or call) and not (has_hint_row and hint == notice):
        header = centred(*in_brief.whose(chooser, notice), *notice)
    if has_hint_row:
        return Screen(header, listing, labels, centred(*hint))
    plain_labels = Line((labels.left,), right=(labels.right,))
    if len(rows) < MOST_LISTED:
        return Screen(header, listing, hint=plain_labels)
    return Screen(header if pressing else plain_labels, listing)


def _chooser(view: View, seats: Sequence[SeatView]) -> SeatView | None:
    """Whose buttons are labelled: of those who have yet to bet, whoever pressed last."""
    people = [seat for seat in seats if not seat.player.is_computer]
    candidates = [seat for seat in people if not seat.betting.ready] or people
    for seat in candidates:
        if seat.seat == view.displays.last_press:
            return seat
    return candidates[0] if candidates else None


def _alert(seats: Sequence[SeatView]) -> Wording:
    for seat in seats:
        if alert := notices.alert(seat):
            return in_brief.whose(seat, (alert,))
    return ()


def _countdown(view: View, table: TableStatus, call: Wording) -> Wording:
    if not table.countdown:
        return ()
    both = tuple(Message("{call} · {seconds}s", call=one, seconds=view.deal_in) for one in call)
    return both + table.countdown


def _real_chips_row(seat: SeatView, orders: Wording | None) -> Line:
    return Line(orders or in_brief.names(seat), right=in_brief.is_in(seat))


def _bet_row(view: View, seat: SeatView, status: SeatStatus, is_bold: bool) -> Line:
    name = in_brief.names_or_number(seat)
    if view.tournament and (own := view.tournament.standing(seat.player.id)):
        name = (in_brief.ranked(own, name[0]), *name)
    return Line(name, in_brief.bet(view, seat, status), words.balance(seat), bold=is_bold)


def _hint(view: View, seat: SeatView, status: SeatStatus) -> Wording:
    if status.side_bets and in_brief.is_choosing(view, seat):
        return status.side_bets
    if status.activity is Activity.OUT_OF_CHIPS:
        return status.question
    if status.place:
        return status.place
    if status.notices and not status.contest:
        return first_notice(status)
    if status.result is None or seat.has_real_chips:
        return tap_both(status) or hold_both(status)
    return in_brief.whose(seat, status.news or status.detail)


def hands_of(view: View, table: TableStatus, seats: Sequence[SeatView]) -> Screen:
    dealer = view.felt.dealer
    listing = Listing(tuple(_hand_row(view, table, seat) for seat in seats))
    news = side_bet_win(seats)
    says = table.chore or news or first_notice(table) or table.headline
    if table.focus is Focus.RESULTS:
        says = _review(seats) + hands.dealers_cards(dealer)
    if len(seats) <= _ROWS_UNDER_HEADING:
        return Screen(Heading(hands.dealer_shows(dealer), (), ()), listing, hint=centred(*says))
    header = Line(hands.dealer_has(dealer)[:1])
    if len(seats) < MOST_LISTED:
        return Screen(header, listing, hint=centred(*says))
    return Screen(centred(*news) if news else header, listing)


def side_bet_win(seats: Sequence[SeatView]) -> Wording:
    """There is room for one. The latest is dealt last."""
    for seat in reversed(seats):
        if seat.net is None and (win := side_bets.wins(seat)):
            return in_brief.whose(seat, win)
    return ()


def _review(seats: Sequence[SeatView]) -> Wording:
    """There is room for one, so a mistake goes first."""
    coached = [seat for seat in seats if seat.coach.review]
    mistaken = [seat for seat in coached if seat.coach.worst_mistake]
    if not coached:
        return ()
    seat = (mistaken or coached)[0]
    return in_brief.whose(seat, coach.review(seat))


def _hand_row(view: View, table: TableStatus, seat: SeatView) -> Line:
    status = status_in_game(view, seat)
    name = in_brief.names_or_number(seat)
    totals = str(Listed(hand.total for hand in seat.hands))
    if status.result is None:
        cards = hands.card_list(seat.hands[0]) if len(seat.hands) == 1 else ()
        return Line(name, (*cards, ""), (totals,) if seat.hands[0].cards else ())
    for settling in table.settling:
        if settling.seat == seat.seat:
            return Line(settling.in_one_row)
    net = words.amounts(seat.net, signed=True) if seat.net else status.result.total
    return Line(name, in_brief.paid_on(seat, totals), net)
