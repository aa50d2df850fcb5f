"""Wording that a seat's screens share."""

from upcard.blackjack.money import Money
from upcard.blackjack.requests import Move
from upcard.screens import words
from upcard.screens.screen import Keys, Line, Wording
from upcard.screens.words import amount, centred
from upcard.table.questions import Offer
from upcard.table.view import SeatView


def label(offer: Offer | None, seat: SeatView) -> str:
    return "★" * (offer.action is seat.best) + offer.label if offer else ""


def keys(seat: SeatView) -> Keys:
    hit, stand = seat.question.tap_hit, seat.question.tap_stand
    countdown = "" if seat.seconds_left is None else f"{seat.seconds_left}s"
    return Keys(label(hit, seat), label(stand, seat), countdown)


def verdict(seat: SeatView, net: Money) -> Wording:
    hand = seat.hands[0]
    if len(seat.hands) == 1 and hand.outcome and hand.net == net:
        word = hand.outcome.upper()
    else:
        word = "WIN" if net > 0 else "LOSE" if net < 0 else "EVEN"
    if net and seat.chips is None:
        return (f"{'WIN' if net > 0 else 'LOSE'} {words.multiple(net)}".strip(),)
    return amount(net, f"{word} ", signed=True) if net else (word,)


def review(seat: SeatView) -> Line | None:
    if seat.mistake is None:
        return None
    best, cost = seat.mistake
    move = "No insurance" if best is Move.DECLINE else best.word.title()
    costs = amount(cost) if seat.chips is not None else (f"{cost}%",)
    wordings = (
        f"{move}{link} {c}" for link in (" was better by", " better by", ": +") for c in costs
    )
    return centred(*wordings)
