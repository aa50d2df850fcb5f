"""Wording that the seats' screens and the dealer's share."""

from fractions import Fraction

from upcard.blackjack.money import CHIP, Money, format_chips
from upcard.blackjack.requests import Move
from upcard.contract.prompt import Offer, Topic
from upcard.contract.view import HandView, Phase, SeatView, View
from upcard.screens.model import Cards, Keys, Line, Message, Screen, Wording
from upcard.screens.render.faces import card_text
from upcard.table.pause import Pause


def amount(value: Money | None, before: str = "", *, signed: bool = False) -> Wording:
    """In full, and then rounded down to a few characters."""
    if value is None:
        return ()
    whole = abs(value) // CHIP
    wordings = [format_chips(value, signed=signed)]
    for unit, size in (("T", 10**12), ("B", 10**9), ("M", 10**6), ("k", 10**3)):
        if whole >= size:
            sign = "-" if value < 0 else "+" * signed
            tenths = f".{whole * 10 // size % 10}" if whole < 10 * size else ""
            wordings.append(f"{sign}{whole // size}{tenths.removesuffix('.0')}{unit}")
            break
    return tuple(before + wording for wording in wordings)


def multiple(net: Money) -> str:
    """A result with real chips, where the bet counts as one: "3:2", "x2", or nothing for 1:1."""
    times = Fraction(abs(net), CHIP)
    if times.denominator == 1:
        return f"x{times}" if times > 1 else ""
    if times == Fraction(1, 2):
        return "half"
    return (
        f"{times.numerator}:{times.denominator}" if net > 0 and times < 2 else f"x{float(times):g}"
    )


def centred(*wording: str, bold: bool = False) -> Line:
    return Line(middle=wording, bold=bold)


def paused(pause: Pause) -> Screen:
    return Screen(
        Line() if pause.routine else centred("PAUSED"), Message(pause.title.upper(), pause.text)
    )


def cards_body(hand: HandView, aside: tuple[str, ...] = ()) -> Cards:
    soft = hand.soft and hand.total < 21 and len([card for card in hand.cards if card]) > 1
    caption = "bust" if hand.total > 21 else "soft" if soft else ""
    return Cards(hand.cards, hand.total, caption, aside)


def card_list(hand: HandView, before: str = "") -> Wording:
    """With suits, and then ranks alone."""
    ranks = (card.rank.replace("T", "10") if card else "?" for card in hand.cards)
    return before + " ".join(map(card_text, hand.cards)), before + " ".join(ranks)


def dealer_has(dealer: HandView) -> Wording:
    face_up = [card for card in dealer.cards if card]
    if not face_up:
        return ()
    if len(face_up) == 1:
        shown = card_text(face_up[0])
    elif dealer.total > 21:
        shown = "bust"
    elif has_blackjack(dealer):
        return "Dealer blackjack", "Dealer BJ", "vs BJ"
    else:
        shown = str(dealer.total)
    return f"Dealer {shown}", f"vs {shown}"


def has_blackjack(dealer: HandView) -> bool:
    return dealer.total == 21 and len(dealer.cards) == 2


def going_on(view: View) -> Wording:
    """What the table is busy with, for those who wait."""
    if view.card_for == "the hole":
        return ("Turn hole card" if view.phase is Phase.DEALER else "Hole card",)
    if view.card_for:
        return f"Card for {view.card_for}", f"For {view.card_for}"
    if view.turn is not None:
        name = next((seat.name for seat in view.seats if seat.seat == view.turn), "")
        return *((f"{name} to play",) if name else ()), f"Seat {view.turn} to play"
    if any(seat.question.topic is Topic.INSURANCE for seat in view.seats):
        return ("Insurance is open",)
    return {Phase.DEALING: ("Dealing",), Phase.DEALER: ("Dealer plays",)}.get(view.phase, ())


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
        return (f"{'WIN' if net > 0 else 'LOSE'} {multiple(net)}".strip(),)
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
