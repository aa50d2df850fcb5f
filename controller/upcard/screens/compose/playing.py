"""A seat's screens while it has a hand."""

from upcard.blackjack.payouts import Outcome
from upcard.contract.prompt import Offer, Topic
from upcard.contract.view import HandView, Phase, SeatView, View
from upcard.screens.compose.words import (
    amount,
    card_list,
    cards_body,
    centred,
    dealer_has,
    going_on,
    keys,
    label,
    multiple,
    review,
    verdict,
)
from upcard.screens.model import Line, Lines, Screen, Wording


def playing_screen(view: View, seat: SeatView, dealer_display: bool) -> Screen:
    if seat.question.topic is Topic.INSURANCE:
        return _insurance(view, seat)
    if seat.question.topic is Topic.MOVE:
        return _your_turn(view, seat)
    if view.phase is Phase.DEALER and not dealer_display:
        return _watching_dealer(view, seat)
    return _waiting(view, seat)


def _in_round(view: View, seat: SeatView) -> Line:
    left = amount(sum(hand.bet for hand in seat.hands), "Bet ")
    if seat.chips is None:
        left = (f"Seat {seat.seat}",)
    if seat.focus is not None and len(seat.hands) > 1:
        place = f"{seat.focus + 1}/{len(seat.hands)}"
        left = (f"Hand {place}", place)
    return Line(left, dealer_has(view.dealer), amount(seat.chips))


def _insurance(view: View, seat: SeatView) -> Screen:
    hand = seat.hands[0]
    if hand.outcome is Outcome.BLACKJACK and view.rules.blackjack_pays == "3:2":
        asks = amount(hand.bet, "Even money: take ")
    else:
        asks = amount(hand.bet // 2, "Insurance for ")
    if seat.chips is None:
        asks = ("Even money" if asks[0].startswith("Even") else "Insure for half your bet",)
    hint = centred(*(f"{ask}?" for ask in asks))
    return Screen(_in_round(view, seat), cards_body(hand), keys(seat), hint, lit=True)


def _your_turn(view: View, seat: SeatView) -> Screen:
    question = seat.question
    aside = ("hold both:", label(question.hold_both, seat)) if question.hold_both else ()
    body = cards_body(seat.hands[seat.focus or 0], aside)
    hint = Line(left=_hold(question.hold_hit, seat), right=_hold(question.hold_stand, seat))
    return Screen(_in_round(view, seat), body, keys(seat), hint, lit=True)


def _hold(offer: Offer | None, seat: SeatView) -> Wording:
    return (f"hold: {label(offer, seat)}",) if offer and not offer.needs else ()


def _watching_dealer(view: View, seat: SeatView) -> Screen:
    totals = ", ".join(str(hand.total) for hand in seat.hands)
    says = going_on(view) if view.card_for else ("DEALER PLAYS",)
    header = Line(left=("Dealer's hand", "Dealer"), right=amount(seat.chips))
    prompt = centred(*says, bold=True)
    return Screen(header, cards_body(view.dealer), prompt, centred(f"You have {totals}"))


def _waiting(view: View, seat: SeatView) -> Screen:
    split = seat.focus is None and len(seat.hands) > 1
    hand = seat.hands[seat.focus or 0]
    body = (
        Lines(tuple(_hand_line(hand, seat) for hand in seat.hands)) if split else cards_body(hand)
    )
    if seat.net is not None:
        prompt = verdict(seat, seat.net)
    elif split:
        prompt = ()
    elif hand.outcome:
        prompt = (hand.outcome.upper(),)
    else:
        prompt = ("DOUBLED",) if hand.doubled else ("INSURED",) if seat.insurance else ()
    return Screen(_in_round(view, seat), body, centred(*prompt, bold=True), _footnote(view, seat))


def _footnote(view: View, seat: SeatView) -> Line:
    if seat.net is not None and (lesson := review(seat)):
        return lesson
    if seat.net is not None and seat.insurance:
        won = seat.net - sum(hand.net or 0 for hand in seat.hands)
        if seat.chips is None:
            return centred("Insurance pays 2:1" if won > 0 else "Insurance is lost")
        return centred(*amount(won, "Insurance ", signed=True))
    if seat.net is not None:
        return centred(*card_list(view.dealer, "Dealer: "))
    return Line() if view.turn == seat.seat and not view.card_for else centred(*going_on(view))


def _hand_line(hand: HandView, seat: SeatView) -> Line:
    total = f"{hand.total}{' bust' if hand.total > 21 else ''}"
    said = (total,) if hand.net is None else amount(hand.net, f"{hand.total}  ", signed=True)
    if hand.net and seat.chips is None:
        said = (f"{hand.total}  {'win' if hand.net > 0 else 'lose'} {multiple(hand.net)}".strip(),)
    if hand.net == 0:
        said = (f"{hand.total}  push",)
    return Line(left=card_list(hand), right=said)
