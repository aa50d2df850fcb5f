"""Wording that several screens share."""

from upcard.blackjack.money import Money
from upcard.blackjack.payouts import Outcome
from upcard.contract.message import Amount, Message, Text
from upcard.contract.prompt import (
    HOLD_BOTH,
    TAP_BOTH,
    TAP_HIT,
    TAP_STAND,
    Gesture,
    Pause,
    Topic,
)
from upcard.contract.view import HandView, Phase, SeatView, View
from upcard.screens.felt import card_text
from upcard.screens.model import Cards, Keys, Line, Paragraph, Screen, Wording, centred

OUTCOMES = {
    Outcome.BLACKJACK: Message("BLACKJACK"),
    Outcome.CHARLIE: Message("CHARLIE"),
    Outcome.WIN: Message("WIN"),
    Outcome.PUSH: Message("PUSH"),
    Outcome.LOSE: Message("LOSE"),
    Outcome.BUST: Message("BUST"),
    Outcome.SURRENDER: Message("SURRENDER"),
}
READY_FOR_NEXT = Message("Ready for next round"), Message("READY")
PAUSED = centred(Message("PAUSED"))


def amounts(value: Money, signed: bool = False) -> Wording:
    """In full, and then rounded down."""
    return Amount(value, signed), Amount(value, signed, short=True)


def balance(seat: SeatView) -> Wording:
    return () if seat.has_real_chips else amounts(seat.chips)


def seat_name(number: int) -> Message:
    return Message("Seat {seat}", seat=number)


def deal_in(view: View) -> Message:
    return Message("Deal in {seconds}", seconds=view.deal_in)


def paused(pause: Pause) -> Screen:
    return Screen(Line() if pause.routine else PAUSED, Paragraph(pause.text, pause.title))


def cards_body(hand: HandView, aside: tuple[Text, ...] = ()) -> Cards:
    soft = hand.soft and hand.total < 21 and len([card for card in hand.cards if card]) > 1
    caption = Message("bust") if hand.total > 21 else Message("soft") if soft else None
    return Cards(hand.cards, hand.total, caption or "", aside)


def card_list(hand: HandView) -> Wording:
    """With suits, and then ranks alone."""
    ranks = (card.rank.replace("T", "10") if card else "?" for card in hand.cards)
    return " ".join(map(card_text, hand.cards)), " ".join(ranks)


def dealer_shows(dealer: HandView) -> Text:
    """His up card, and later his total."""
    face_up = [card for card in dealer.cards if card]
    if len(face_up) < 2:
        return card_text(face_up[0]) if face_up else ""
    if dealer.total > 21:
        return Message("bust")
    return Message("BJ") if has_blackjack(dealer) else str(dealer.total)


def dealer_has(dealer: HandView) -> Wording:
    if not (shown := dealer_shows(dealer)):
        return ()
    return Message("Dealer {shown}", shown=shown), Message("vs {shown}", shown=shown)


def has_blackjack(dealer: HandView) -> bool:
    return dealer.total == 21 and len(dealer.cards) == 2


def dealer_result(dealer: HandView) -> Message:
    if dealer.total > 21:
        return Message("Dealer busts")
    has = Message("BJ") if has_blackjack(dealer) else dealer.total
    return Message("Dealer has {total}", total=has)


def going_on(view: View) -> Wording:
    """What the table is busy with, for those who wait."""
    if view.dealing.card_for and view.dealing.card_for.hole:
        return (Message("Turn hole card") if view.phase is Phase.DEALER else Message("Hole card"),)
    if view.dealing.card_for:
        whom = view.dealing.card_for.message
        return Message("Card for {whom}", whom=whom), Message("For {whom}", whom=whom)
    if view.felt.turn is not None:
        names = view.seats[view.felt.turn - 1].player.name, seat_name(view.felt.turn)
        return tuple(Message("{name} to play", name=name) for name in names if name)
    if any(seat.prompt.topic is Topic.INSURANCE for seat in view.seats):
        return (Message("Insurance is open"),)
    if view.phase is Phase.DEALING:
        return (Message("Dealing"),)
    return (Message("Dealer plays"),) if view.phase is Phase.DEALER else ()


def label(seat: SeatView, gesture: Gesture) -> Text:
    """What the seat's prompt offers for this gesture, starred if it is the coach's hint."""
    offer = seat.prompt.offer(gesture)
    if offer is None or offer.refusal:
        return ""
    return (
        Message("★{label}", label=offer.label) if offer.action is seat.coach.best else offer.label
    )


def keys(seat: SeatView) -> Keys:
    left = seat.seconds_left
    countdown = None if left is None else Message("{seconds}s", seconds=left)
    return Keys(label(seat, TAP_HIT), label(seat, TAP_STAND), countdown or "")


def hold_both(seat: SeatView) -> Line:
    offered = label(seat, HOLD_BOTH)
    return centred(Message("hold both: {label}", label=offered)) if offered else Line()


def lesson_offer(seat: SeatView) -> Wording:
    offered = label(seat, TAP_BOTH)
    return (Message("tap both: {label}", label=offered),) if offered else ()


def verdict(seat: SeatView, net: Money) -> Wording:
    hand, word = seat.hands[0], OUTCOMES[Outcome.WIN if net > 0 else Outcome.LOSE]
    if len(seat.hands) == 1 and hand.outcome and hand.net == net:
        word = OUTCOMES[hand.outcome]
    elif not net:
        word = Message("EVEN")
    elif seat.side_bets and net * (net - sum(bet.net or 0 for bet in seat.side_bets)) <= 0:
        word = Message("TOTAL")  # the side bets have turned the hands' result round
    if not net:
        return (word,)
    return tuple(Message("{result} {net}", result=word, net=one) for one in amounts(net, True))
