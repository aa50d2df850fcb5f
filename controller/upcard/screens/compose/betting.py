"""A seat's screens while it has no hand."""

from upcard.blackjack.money import CHIP
from upcard.blackjack.payouts import Outcome
from upcard.contract.message import Amount, Message
from upcard.contract.prompt import Topic
from upcard.contract.view import SeatView, View
from upcard.screens.compose import real_chips, side_bets, trainer, words
from upcard.screens.compose.words import amounts, balance, deal_in, hold_both, keys
from upcard.screens.model import Body, Line, Lines, Paragraph, Screen, Stake, Wording, centred


def betting_screen(view: View, seat: SeatView) -> Screen:
    body: Body
    offered = () if view.announcement else words.lesson_offer(seat)
    last = centred(*offered or last_result(view, seat))
    aside = centred(*side_bets.choice(view, seat))
    below = aside, last
    if seat.has_real_chips and not view.announcement and real_chips.insurance(view, seat):
        below = last, centred(*real_chips.insurance(view, seat))
    if seat.player.is_computer:
        body = Lines((centred(Message("COMPUTER PLAYER"), bold=True), *below))
    elif seat.prompt.topic is Topic.BUY_IN:
        body = Lines((centred(Message("OUT OF CHIPS"), bold=True), _buy_in(view, seat), last))
    elif seat.has_real_chips:
        says = Message("YOU ARE IN") if seat.betting.ready else Message("PLACE YOUR CHIPS")
        body = Lines((centred(says, bold=True), *below))
    else:
        says = Message("ALL IN") if is_all_in(seat) else Message("BET")
        body = Stake(
            Message("READY") if seat.betting.ready else says, Amount(seat.betting.bet), last, aside
        )
    if not view.deal_in:
        said = trainer.review(seat) or (side_bets.results(seat) if seat.has_real_chips else ())
        hint = centred(*said) if said else hold_both(seat)
    elif seat.betting.ready or seat.player.is_computer:
        hint = centred(deal_in(view))
    else:
        hint = centred(Message("Join? {deal_in}", deal_in=deal_in(view)))
    shuffled: Wording = (Message("Shuffled"), "") if view.shoe.shuffled else ()
    return Screen(name_and_chips(seat, shuffled), body, keys(seat), hint)


def is_all_in(seat: SeatView) -> bool:
    return not seat.has_real_chips and seat.chips - seat.betting.bet < CHIP


def _buy_in(view: View, seat: SeatView) -> Line:
    if seat.betting.rebuys_left == 0:
        return centred(Message("No more buy-ins"))
    sums = amounts(view.settings.buy_in)
    if seat.betting.rebuys_left == 1:
        return centred(*(Message("Last buy-in: {chips}", chips=one) for one in sums))
    return centred(*(Message("Buy in for {chips}", chips=one) for one in sums))


def sitting_out(view: View, seat: SeatView) -> Screen:
    ready = words.READY_FOR_NEXT if seat.betting.ready else ()
    if view.announcement:
        body = Paragraph(view.announcement.message)
        return Screen(name_and_chips(seat), body, hint=centred(*ready))
    body = Paragraph(Message("Join the next round"), Message("Sitting out"))
    hint = ready or words.going_on(view) or words.dealer_has(view.felt.dealer)
    return Screen(name_and_chips(seat), body, centred(*words.lesson_offer(seat)), centred(*hint))


def name_and_chips(seat: SeatView, between: Wording = ()) -> Line:
    return Line((seat.player.name or words.seat_name(seat.seat),), between, balance(seat))


def last_result(view: View, seat: SeatView) -> Wording:
    if told := view.announcement:
        return told.wording
    if seat.net is None:
        return (Message("Blackjack pays {odds}", odds=view.rules.blackjack_pays),)
    if seat.has_real_chips:
        return real_chips.last_bets(view, seat)
    said, hand = words.verdict(seat, seat.net), seat.hands[0]
    if (
        len(seat.hands) > 1
        or seat.side_bets
        or hand.outcome not in (Outcome.WIN, Outcome.LOSE, Outcome.PUSH)
    ):
        return Message("Last: {result}", result=said[0]), *said
    versus = words.dealer_has(view.felt.dealer)[-1]
    return Message("{result} ({total} {vs})", result=said[0], total=hand.total, vs=versus), *said
