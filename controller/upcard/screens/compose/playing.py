"""A seat's screens while it has a hand."""

from upcard.contract.message import Listed, Message
from upcard.contract.payout import is_even_money
from upcard.contract.prompt import HOLD_BOTH, HOLD_HIT, HOLD_STAND, Button, Gesture, Topic
from upcard.contract.view import HandView, Phase, SeatView, View
from upcard.screens.compose import real_chips, side_bets, trainer, words
from upcard.screens.compose.words import amounts, balance, cards_body, going_on, keys, label
from upcard.screens.model import Body, Heading, Holds, Line, Lines, Screen, Wording, centred


def playing_screen(view: View, seat: SeatView, dealer_shows: bool) -> Screen:
    if seat.prompt.topic is Topic.INSURANCE:
        return _insurance(view, seat)
    if seat.prompt.topic is Topic.MOVE:
        return _your_turn(view, seat)
    if view.phase is Phase.DEALER and not dealer_shows:
        return _watching_dealer(view, seat)
    return _waiting(view, seat)


def _header(view: View, seat: SeatView) -> Heading:
    stake: Wording = (words.seat_name(seat.seat),)
    if seat.focus is not None and len(seat.hands) > 1:
        place = f"{seat.focus + 1}/{len(seat.hands)}"
        stake = Message("Hand {place}", place=place), place
    elif not seat.has_real_chips:
        bets = amounts(sum(hand.bet for hand in seat.hands))
        stake = *(Message("Bet {chips}", chips=bet) for bet in bets), *bets
    return Heading(words.dealer_shows(view.felt.dealer), stake, balance(seat))


def _insurance(view: View, seat: SeatView) -> Screen:
    asks = centred(*insurance_question(view, seat))
    return Screen(_header(view, seat), cards_body(seat.hands[0]), keys(seat), asks, lit=True)


def insurance_question(view: View, seat: SeatView) -> Wording:
    hand = seat.hands[0]
    even_money = is_even_money(seat, view.rules)
    if seat.has_real_chips:
        asks = [Message("Even money?") if even_money else Message("Insure? Add half the bet")]
    elif even_money:
        asks = [Message("Even money: take {chips}?", chips=one) for one in amounts(hand.bet)]
    else:
        asks = [Message("Insurance for {chips}?", chips=one) for one in amounts(hand.bet // 2)]
    return tuple(asks)


def _your_turn(view: View, seat: SeatView) -> Screen:
    hand = seat.hands[seat.focus or 0]
    return asking_for_a_move(view, seat, _header(view, seat), hand)._replace(lit=True)


def asking_for_a_move(view: View, seat: SeatView, header: Heading, hand: HandView) -> Screen:
    both = label(seat, HOLD_BOTH)
    body = cards_body(hand, (Message("hold both:"), both) if both else ())
    return Screen(header, body, keys(seat), _holds(view, seat))


def _holds(view: View, seat: SeatView) -> Holds:
    left = _how(view, seat, Button.DOUBLE, HOLD_HIT)
    right = _how(view, seat, Button.SPLIT, HOLD_STAND)
    fitted = view.settings.fittings.buttons
    if (seat.seat, Button.DOUBLE) in fitted or (seat.seat, Button.SPLIT) in fitted:
        return Holds(Line(left, right=right))
    tight = Line((label(seat, HOLD_HIT),), (Message("hold"),), (label(seat, HOLD_STAND),))
    return Holds(Line(left, right=right), tight)


def _how(view: View, seat: SeatView, button: Button, hold: Gesture) -> Wording:
    """With the move's own button, if the seat has it, and otherwise by holding."""
    move, key = label(seat, hold), view.settings.fittings.buttons.get((seat.seat, button))
    if not move:
        return ()
    if key is None:
        return (Message("hold: {label}", label=move),)
    if not key:
        return Message("{label} key", label=move), move
    return Message("{key}: {label}", key=key, label=move), move


def _watching_dealer(view: View, seat: SeatView) -> Screen:
    header = Line(left=(Message("Dealer's hand"), Message("Dealer")), right=balance(seat))
    says = going_on(view) if view.dealing.card_for else (Message("DEALER PLAYS"),)
    totals = Message("You have {totals}", totals=Listed(hand.total for hand in seat.hands))
    return Screen(header, cards_body(view.felt.dealer), centred(*says, bold=True), centred(totals))


def _waiting(view: View, seat: SeatView) -> Screen:
    hand = seat.hands[seat.focus or 0]
    body: Body = cards_body(hand)
    says: Wording = ()
    by_stack = real_chips.bets(view, seat) if seat.has_real_chips else []
    if seat.focus is None and len(seat.hands) > 1:
        results = [(real_chips.result(one),) for one in by_stack] or map(_result, seat.hands)
        body = Lines(tuple(map(_hand_row, seat.hands, results)))
    elif by_stack:
        says = (real_chips.result(by_stack[0]),)
    elif hand.outcome:
        says = (words.OUTCOMES[hand.outcome],)
    elif hand.doubled or seat.insurance:
        says = (Message("DOUBLED") if hand.doubled else Message("INSURED"),)
    if seat.net is not None and not by_stack:
        says = words.verdict(seat, seat.net)
    return Screen(_header(view, seat), body, centred(*says, bold=True), _footnote(view, seat))


def _footnote(view: View, seat: SeatView) -> Line:
    if seat.betting.ready:
        return centred(*words.READY_FOR_NEXT)
    if seat.net is None:
        return (
            Line()
            if view.felt.turn == seat.seat and not view.dealing.card_for
            else centred(*going_on(view))
        )
    if (
        seat.has_real_chips
        and not seat.side_bets
        and (insurance := real_chips.insurance(view, seat))
    ):
        return centred(*insurance)
    if said := side_bets.results(seat) or trainer.review(seat):
        return centred(*said)
    if not seat.insurance or seat.has_real_chips:
        return centred(
            *(Message("Dealer: {cards}", cards=one) for one in words.card_list(view.felt.dealer))
        )
    won = seat.insurance_net
    return centred(*(Message("Insurance {net}", net=one) for one in amounts(won, signed=True)))


def _result(hand: HandView) -> Wording:
    if hand.net is None:
        return (Message("bust"),) if hand.total > 21 else ()
    return amounts(hand.net, signed=True) if hand.net else (Message("push"),)


def _hand_row(hand: HandView, result: Wording) -> Line:
    """One of several hands."""
    said = tuple(Message("{total}  {result}", total=hand.total, result=one) for one in result)
    return Line(words.card_list(hand), right=said or (str(hand.total),))
