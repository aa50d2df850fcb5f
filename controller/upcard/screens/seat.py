"""What a seat's display says in each state."""

from dataclasses import replace

from upcard.blackjack.money import Money, to_text
from upcard.blackjack.payouts import Outcome
from upcard.blackjack.requests import Move
from upcard.screens import words
from upcard.screens.screen import Body, Keys, Line, Lines, Message, Screen, Stake, Wording
from upcard.screens.words import amount, centred
from upcard.table.coach import Coaching
from upcard.table.pause import Pause
from upcard.table.questions import Offer, Topic
from upcard.table.seat import Entry
from upcard.table.view import HandView, Phase, SeatView, View

_COACHING = {
    Coaching.OFF: "Off. Choose for hints or a review",
    Coaching.HINT: "Hint: a ★ marks the best move",
    Coaching.REVIEW: "Review: shows what a mistake cost",
}


def seat_screen(view: View, seat: SeatView, dealer_display: bool) -> Screen:
    if seat.question.topic is Topic.VOID:
        body = Message("VOID THE ROUND?", "Every stake goes back.")
        screen = Screen(centred("PAUSED"), body, _keys(seat), lit=True)
    elif view.pause:
        screen = _paused(view.pause, seat)
    elif seat.question.topic is Topic.MENU:
        screen = _menu(view, seat)
    elif view.phase is Phase.BETTING:
        screen = _betting(view, seat)
    elif not seat.hands:
        screen = _sitting_out(view, seat)
    elif seat.question.topic is Topic.INSURANCE:
        screen = _insurance(view, seat)
    elif seat.question.topic is Topic.MOVE:
        screen = _your_turn(view, seat)
    elif view.phase is Phase.DEALER and not dealer_display:
        screen = _watching_dealer(view, seat)
    else:
        screen = _waiting(view, seat)

    if seat.bar:
        return replace(screen, prompt=seat.bar, hint=Line())
    if seat.notice:
        return replace(screen, hint=centred(seat.notice))
    if seat.stuck:
        which = "Both buttons" if len(seat.stuck) > 1 else f"{seat.stuck[0].name} button"
        return replace(screen, hint=centred(f"{which} stuck"))
    return screen


def _between_rounds(seat: SeatView) -> Line:
    return Line(left=(seat.name or f"Seat {seat.seat}",), right=amount(seat.chips))


def _label(offer: Offer | None, seat: SeatView) -> str:
    return "★" * (offer.action is seat.best) + offer.label if offer else ""


def _keys(seat: SeatView) -> Keys:
    hit, stand = seat.question.tap_hit, seat.question.tap_stand
    countdown = "" if seat.seconds_left is None else f"{seat.seconds_left}s"
    return Keys(_label(hit, seat), _label(stand, seat), countdown)


def _paused(pause: Pause, seat: SeatView) -> Screen:
    question = seat.question
    if question.topic is not Topic.PAUSE:
        return words.paused(pause)
    hint = centred(f"hold both: {question.hold_both.label}") if question.hold_both else Line()
    return replace(words.paused(pause), prompt=_keys(seat), hint=hint)


def _menu(view: View, seat: SeatView) -> Screen:
    entries = view.entries
    entry = seat.entry or entries[0]
    about = {
        Entry.NEW_PLAYER: f"Start again with {to_text(view.buy_in)}",
        Entry.COACH: _COACHING[seat.coaching],
        Entry.PAIR: "Run the table from a phone",
        Entry.SLOWER_BUTTONS: f"More time for each press. Now {'on' if seat.slow else 'off'}",
    }
    header = Line(
        left=(f"Menu {entries.index(entry) + 1}/{len(entries)}",), right=amount(seat.chips)
    )
    hint = f"Deal in {view.deal_in}" if view.deal_in else "hold both: Close"
    return Screen(header, Message(entry.upper(), about[entry]), _keys(seat), centred(hint))


def _betting(view: View, seat: SeatView) -> Screen:
    body: Body
    if seat.bot:
        body = Lines((centred("COMPUTER PLAYER", bold=True), Line(), _last_result(view, seat)))
    elif seat.question.topic is Topic.BUY_IN:
        body = Lines(
            (
                centred("OUT OF CHIPS", bold=True),
                Line(middle=amount(view.buy_in, "Buy in for ")),
                _last_result(view, seat),
            )
        )
    elif seat.chips is None:
        says = "YOU ARE IN" if seat.ready else "PLACE YOUR CHIPS"
        body = Lines((centred(says, bold=True), Line(), _last_result(view, seat)))
    else:
        body = Stake("READY" if seat.ready else "BET", to_text(seat.bet), _last_result(view, seat))
    if view.deal_in:
        hint = centred(f"{'' if seat.ready or seat.bot else 'Join? '}Deal in {view.deal_in}")
    else:
        hint = _review(seat) or centred("" if seat.bot else "hold both: Menu")
    header = _between_rounds(seat)
    if view.shuffled:
        header = replace(header, middle=("Shuffled", ""))
    return Screen(header, body, _keys(seat), hint)


def _review(seat: SeatView) -> Line | None:
    if seat.mistake is None:
        return None
    best, cost = seat.mistake
    move = "No insurance" if best is Move.DECLINE else best.word.title()
    costs = amount(cost) if seat.chips is not None else (f"{cost}%",)
    wordings = (
        f"{move}{link} {c}" for link in (" was better by", " better by", ": +") for c in costs
    )
    return centred(*wordings)


def _last_result(view: View, seat: SeatView) -> Line:
    if seat.net is None or view.announcement:
        return centred(*_announced(view))
    said = _verdict(seat, seat.net)
    if len(seat.hands) > 1 or seat.hands[0].outcome not in (
        Outcome.WIN,
        Outcome.LOSE,
        Outcome.PUSH,
    ):
        return centred(f"Last: {said[0]}", *said)
    versus = f"{seat.hands[0].total} {words.dealer_has(view.dealer)[-1]}"
    return centred(f"{said[0]} ({versus})", *said)


def _announced(view: View) -> Wording:
    if view.announcement:
        return view.announcement, *reversed(view.announcement.removesuffix(".").split(". "))
    return (f"Blackjack pays {view.rules.blackjack_pays}",)


def _sitting_out(view: View, seat: SeatView) -> Screen:
    if view.announcement:
        return Screen(_between_rounds(seat), Message("", view.announcement))
    body = Message("SITTING OUT", "Join the next round")
    hint = words.going_on(view) or words.dealer_has(view.dealer)
    return Screen(_between_rounds(seat), body, hint=centred(*hint))


def _in_round(view: View, seat: SeatView) -> Line:
    left = amount(sum(hand.bet for hand in seat.hands), "Bet ")
    if seat.chips is None:
        left = (f"Seat {seat.seat}",)
    if seat.focus is not None and len(seat.hands) > 1:
        place = f"{seat.focus + 1}/{len(seat.hands)}"
        left = (f"Hand {place}", place)
    return Line(left, words.dealer_has(view.dealer), amount(seat.chips))


def _insurance(view: View, seat: SeatView) -> Screen:
    hand = seat.hands[0]
    if hand.outcome is Outcome.BLACKJACK and view.rules.blackjack_pays == "3:2":
        asks = amount(hand.bet, "Even money: take ")
    else:
        asks = amount(hand.bet // 2, "Insurance for ")
    if seat.chips is None:
        asks = ("Even money" if asks[0].startswith("Even") else "Insure for half your bet",)
    hint = centred(*(f"{ask}?" for ask in asks))
    return Screen(_in_round(view, seat), words.cards_body(hand), _keys(seat), hint, lit=True)


def _your_turn(view: View, seat: SeatView) -> Screen:
    question = seat.question
    aside = ("hold both:", _label(question.hold_both, seat)) if question.hold_both else ()
    body = words.cards_body(seat.hands[seat.focus or 0], aside)
    hint = Line(left=_hold(question.hold_hit, seat), right=_hold(question.hold_stand, seat))
    return Screen(_in_round(view, seat), body, _keys(seat), hint, lit=True)


def _hold(offer: Offer | None, seat: SeatView) -> Wording:
    return (f"hold: {_label(offer, seat)}",) if offer and not offer.needs else ()


def _watching_dealer(view: View, seat: SeatView) -> Screen:
    totals = ", ".join(str(hand.total) for hand in seat.hands)
    says = words.going_on(view) if view.card_for else ("DEALER PLAYS",)
    header = Line(left=("Dealer's hand", "Dealer"), right=amount(seat.chips))
    prompt = centred(*says, bold=True)
    return Screen(header, words.cards_body(view.dealer), prompt, centred(f"You have {totals}"))


def _waiting(view: View, seat: SeatView) -> Screen:
    split = seat.focus is None and len(seat.hands) > 1
    hand = seat.hands[seat.focus or 0]
    body = (
        Lines(tuple(_hand_line(hand, seat) for hand in seat.hands))
        if split
        else words.cards_body(hand)
    )
    if seat.net is not None:
        prompt = _verdict(seat, seat.net)
    elif split:
        prompt = ()
    elif hand.outcome:
        prompt = (hand.outcome.upper(),)
    else:
        prompt = ("DOUBLED",) if hand.doubled else ("INSURED",) if seat.insurance else ()
    return Screen(_in_round(view, seat), body, centred(*prompt, bold=True), _footnote(view, seat))


def _footnote(view: View, seat: SeatView) -> Line:
    if seat.net is not None and (review := _review(seat)):
        return review
    if seat.net is not None and seat.insurance:
        won = seat.net - sum(hand.net or 0 for hand in seat.hands)
        if seat.chips is None:
            return centred("Insurance pays 2:1" if won > 0 else "Insurance is lost")
        return centred(*amount(won, "Insurance ", signed=True))
    if seat.net is not None:
        return centred(*words.card_list(view.dealer, "Dealer: "))
    return (
        Line() if view.turn == seat.seat and not view.card_for else centred(*words.going_on(view))
    )


def _hand_line(hand: HandView, seat: SeatView) -> Line:
    total = f"{hand.total}{' bust' if hand.total > 21 else ''}"
    said = (total,) if hand.net is None else amount(hand.net, f"{hand.total}  ", signed=True)
    if hand.net and seat.chips is None:
        said = (
            f"{hand.total}  {'win' if hand.net > 0 else 'lose'} {words.multiple(hand.net)}".strip(),
        )
    if hand.net == 0:
        said = (f"{hand.total}  push",)
    return Line(left=words.card_list(hand), right=said)


def _verdict(seat: SeatView, net: Money) -> Wording:
    hand = seat.hands[0]
    if len(seat.hands) == 1 and hand.outcome and hand.net == net:
        word = hand.outcome.upper()
    else:
        word = "WIN" if net > 0 else "LOSE" if net < 0 else "EVEN"
    if net and seat.chips is None:
        return (f"{'WIN' if net > 0 else 'LOSE'} {words.multiple(net)}".strip(),)
    return amount(net, f"{word} ", signed=True) if net else (word,)
