"""A seat's screens while it has no hand."""

from upcard.blackjack.payouts import Outcome
from upcard.contract.message import Amount, Message
from upcard.contract.prompt import Topic
from upcard.contract.settings import Coaching
from upcard.contract.view import MenuEntry, SeatView, View
from upcard.screens.compose import real_chips, words
from upcard.screens.compose.words import amounts, deal_in, hold_both, keys
from upcard.screens.model import Body, Line, Lines, Paragraph, Screen, Stake, Wording, centred

_COACHING = {
    Coaching.OFF: Message("Off. Choose for hints or a review"),
    Coaching.HINT: Message("Hint: a ★ marks the best move"),
    Coaching.REVIEW: Message("Review: shows what a mistake cost"),
}


def betting_screen(view: View, seat: SeatView) -> Screen:
    body: Body
    last = centred(*last_result(view, seat))
    below = Line(), last
    if seat.chips is None and not view.announcement and real_chips.insurance(view, seat):
        below = last, centred(*real_chips.insurance(view, seat))
    if seat.bot:
        body = Lines((centred(Message("COMPUTER PLAYER"), bold=True), *below))
    elif seat.prompt.topic is Topic.BUY_IN:
        offer = (Message("Buy in for {chips}", chips=one) for one in amounts(view.settings.buy_in))
        body = Lines((centred(Message("OUT OF CHIPS"), bold=True), centred(*offer), last))
    elif seat.chips is None:
        says = Message("YOU ARE IN") if seat.ready else Message("PLACE YOUR CHIPS")
        body = Lines((centred(says, bold=True), *below))
    else:
        body = Stake(Message("READY") if seat.ready else Message("BET"), Amount(seat.bet), last)
    if not view.deal_in:
        hint = words.review(seat) or hold_both(seat)
    elif seat.ready or seat.bot:
        hint = centred(deal_in(view))
    else:
        hint = centred(Message("Join? {deal_in}", deal_in=deal_in(view)))
    shuffled: Wording = (Message("Shuffled"), "") if view.shuffled else ()
    return Screen(_name_and_chips(seat, shuffled), body, keys(seat), hint)


def menu_screen(view: View, seat: SeatView, entry: MenuEntry) -> Screen:
    afresh = Message("Start again with {chips}", chips=Amount(view.settings.buy_in))
    slow = Message(
        "More time for each press. Now {state}",
        state=Message("on") if seat.slow else Message("off"),
    )
    body = {
        MenuEntry.BACK: Paragraph(Message("Or press NEXT for more"), Message("Back to the game")),
        MenuEntry.NEW_PLAYER: Paragraph(afresh, Message("New player")),
        MenuEntry.SLOWER_BUTTONS: Paragraph(slow, Message("Slower buttons")),
        MenuEntry.PAIR: Paragraph(Message("Run the table from a phone"), Message("Pair a phone")),
        MenuEntry.COACH: Paragraph(_COACHING[seat.coaching], Message("Coach")),
    }[entry]
    place = Message("Menu {place}/{count}", place=view.menu.index(entry) + 1, count=len(view.menu))
    hint = centred(deal_in(view)) if view.deal_in else hold_both(seat)
    return Screen(Line(left=(place,), right=amounts(seat.chips)), body, keys(seat), hint)


def new_player_screen(seat: SeatView) -> Screen:
    chips = Amount(seat.chips or 0)
    fate = Message("These {chips} chips are given up.", chips=chips)
    if seat.name:
        fate = Message("{chips} chips are kept for {name}.", chips=chips, name=seat.name)
    return Screen(_name_and_chips(seat), Paragraph(fate, Message("New player?")), keys(seat))


def sitting_out(view: View, seat: SeatView) -> Screen:
    if view.announcement:
        return Screen(_name_and_chips(seat), Paragraph(view.announcement.message))
    body = Paragraph(Message("Join the next round"), Message("Sitting out"))
    hint = words.going_on(view) or words.dealer_has(view.dealer)
    return Screen(_name_and_chips(seat), body, hint=centred(*hint))


def _name_and_chips(seat: SeatView, between: Wording = ()) -> Line:
    return Line((seat.name or words.seat_name(seat.seat),), between, amounts(seat.chips))


def last_result(view: View, seat: SeatView) -> Wording:
    if told := view.announcement:
        return told.wording
    if seat.net is None:
        return (Message("Blackjack pays {odds}", odds=view.rules.blackjack_pays),)
    if seat.chips is None:
        return real_chips.last_bets(view, seat)
    said, hand = words.verdict(seat, seat.net), seat.hands[0]
    if len(seat.hands) > 1 or hand.outcome not in (Outcome.WIN, Outcome.LOSE, Outcome.PUSH):
        return Message("Last: {result}", result=said[0]), *said
    versus = words.dealer_has(view.dealer)[-1]
    return Message("{result} ({total} {vs})", result=said[0], total=hand.total, vs=versus), *said
