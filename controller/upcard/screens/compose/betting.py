"""A seat's screens while it has no hand to play."""

from upcard.contract.message import Amount, Message
from upcard.contract.prompt import HOLD_HIT, Action
from upcard.contract.view import SeatView, View
from upcard.screens.compose.parts import first_notice, hold_both, keys, name_and_chips, tap_both
from upcard.screens.model import Body, Keys, Line, Lines, Paragraph, Screen, Stake, centred
from upcard.wording import hands, stakes
from upcard.wording.status import Activity, Contest, SeatStatus, Wording


def between_rounds(view: View, seat: SeatView, status: SeatStatus) -> Screen:
    if status.contest:
        return _in_a_tournament(view, seat, status, status.contest)
    shuffled: Wording = (Message("Shuffled"), "") if view.shoe.shuffled else ()
    hint = status.countdown or first_notice(status)
    if not hint and seat.has_real_chips and status.result:
        hint = status.result.side_bets
    header = name_and_chips(seat, shuffled)
    return Screen(header, _body(seat, status), keys(status), centred(*hint or hold_both(status)))


def sitting_out(view: View, seat: SeatView, status: SeatStatus) -> Screen:
    header = name_and_chips(seat)
    if status.news:
        ready = status.detail if seat.betting.ready else ()
        return Screen(header, Paragraph(status.news[0]), hint=centred(*ready))
    body = Paragraph(Message("Join the next round"), status.headline[0])
    hint = status.detail or hands.dealer_has(status.dealer)
    return Screen(header, body, centred(*tap_both(status)), centred(*hint))


def _body(seat: SeatView, status: SeatStatus) -> Body:
    note = centred(*status.news or tap_both(status) or status.detail)
    if status.activity is Activity.BETTING and status.stake:
        return Stake(status.stake.label, Amount(status.stake.chips), note, _side_bets(status))
    title = centred(*status.lines[0], bold=True)
    if status.activity is Activity.OUT_OF_CHIPS:
        return Lines((title, centred(*status.question), note))
    if seat.has_real_chips and status.result and status.result.insurance and not status.news:
        return Lines((title, note, centred(*status.result.insurance)))
    return Lines((title, _side_bets(status), note))


def _side_bets(status: SeatStatus) -> Line:
    """Those chosen, or else how to choose one."""
    offer = status.offer(HOLD_HIT)
    if status.side_bets or offer is None:
        return centred(*status.side_bets)
    return centred(Message("hold left: Side bet"), Message("hold: {label}", label=offer.label))


def _in_a_tournament(view: View, seat: SeatView, status: SeatStatus, contest: Contest) -> Screen:
    header = name_and_chips(seat)
    note = centred(*status.news or status.place or tap_both(status))
    table_notices = status.notices[-1] if view.lacks_entrants else ()
    hint = centred(*table_notices or contest.winners or contest.call)
    if status.activity is not Activity.BETTING or status.stake is None:
        body = Lines((centred(*status.lines[0], bold=True), note))
        return Screen(header, body, _keys_for_watching(status), hint)
    labels = keys(status, view.deal_in or None)
    if seat.phone.plays:  # only that phone may show the bet
        body = Lines((centred(*status.headline or (stakes.SECRET,), bold=True), note))
        return Screen(header, body, labels, hint)
    stake = Stake(status.stake.label, Amount(status.stake.chips), note, _side_bets(status))
    return Screen(header, stake, labels, hint)


def _keys_for_watching(status: SeatStatus) -> Keys:
    """Either button leaves the podium, and one label is enough."""
    labels = keys(status)
    if any(offer.action is Action.LEAVE_PODIUM for offer in status.offers):
        return Keys("", labels.right)
    return labels
