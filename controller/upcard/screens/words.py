"""Wording that the seats' screens and the dealer's share."""

from fractions import Fraction

from upcard.blackjack.money import CHIP, Money, to_text
from upcard.screens.faces import card_text
from upcard.screens.screen import Cards, Line, Message, Screen, Wording
from upcard.table.pause import Pause
from upcard.table.questions import Topic
from upcard.table.view import HandView, Phase, View


def amount(value: Money | None, before: str = "", *, signed: bool = False) -> Wording:
    """In full, and then rounded down to a few characters."""
    if value is None:
        return ()
    whole = abs(value) // CHIP
    wordings = [to_text(value, signed=signed)]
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
