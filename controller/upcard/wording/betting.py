"""A seat's status while it has no hand to play."""

from upcard.contract.message import Message
from upcard.contract.view import SeatView, View
from upcard.wording import results, side_bets, table, tournament, words
from upcard.wording.status import Activity, SeatStatus, Wording

READY_FOR_NEXT = Message("Ready for next round"), words.READY
JOIN_NEXT = Message("Join the next round")
_IS_IN = Message("YOU ARE IN")


def choosing(view: View, seat: SeatView) -> SeatStatus:
    status = _between_rounds(view, seat, Activity.BETTING)
    if seat.betting.ready:
        return status._replace(headline=(_IS_IN if seat.has_real_chips else words.READY,))
    asks = Message("PLACE YOUR CHIPS") if seat.has_real_chips else words.PLACE_YOUR_BETS
    if view.tournament and not view.tournament.has_begun:
        status = status._replace(detail=(tournament.SIGN_UP,))
    return status._replace(question=(asks,), countdown=_call_to_join(view))


def out_of_chips(view: View, seat: SeatView) -> SeatStatus:
    return _between_rounds(view, seat, Activity.OUT_OF_CHIPS)._replace(
        headline=(Message("OUT OF CHIPS"),),
        question=_buy_in(view, seat),
        countdown=_call_to_join(view),
    )


def standing_by(view: View, seat: SeatView) -> SeatStatus:
    says = Message("COMPUTER PLAYER") if seat.player.is_computer else _IS_IN
    return _between_rounds(view, seat, Activity.STANDING_BY)._replace(headline=(says,))


def knocked_out(view: View, seat: SeatView) -> SeatStatus:
    assert view.tournament is not None
    status = _between_rounds(view, seat, Activity.KNOCKED_OUT)
    is_over = view.tournament.over
    return status._replace(
        headline=(tournament.verdict(view.tournament, seat),),
        detail=tournament.winners(view.tournament) if is_over else table.going_on(view),
        news=() if is_over else status.news,
    )


def sitting_out(view: View, seat: SeatView) -> SeatStatus:
    return SeatStatus(
        Activity.SITTING_OUT,
        headline=(Message("Sitting out"),),
        detail=READY_FOR_NEXT if seat.betting.ready else table.going_on(view),
        news=words.news(view),
    )


def _between_rounds(view: View, seat: SeatView, activity: Activity) -> SeatStatus:
    return SeatStatus(
        activity,
        detail=results.last_round(view, seat),
        side_bets=side_bets.chosen(view, seat),
        news=words.news(view),
        result=results.result_of(view, seat),
    )


def _call_to_join(view: View) -> Wording:
    return tuple(Message("Join? {deal_in}", deal_in=one) for one in words.countdown(view))


def _buy_in(view: View, seat: SeatView) -> Wording:
    if seat.betting.rebuys_left == 0:
        return (Message("No more buy-ins"),)
    figures = words.amounts(view.settings.buy_in)
    if seat.betting.rebuys_left == 1:
        return tuple(Message("Last buy-in: {chips}", chips=figure) for figure in figures)
    return tuple(Message("Buy in for {chips}", chips=figure) for figure in figures)
