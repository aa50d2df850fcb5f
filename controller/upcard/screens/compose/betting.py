"""A seat's screens while it has no hand."""

from dataclasses import replace

from upcard.blackjack.money import format_chips
from upcard.blackjack.payouts import Outcome
from upcard.contract.prompt import Topic
from upcard.contract.view import SeatView, View
from upcard.screens.compose.words import (
    amount,
    centred,
    dealer_has,
    going_on,
    keys,
    review,
    verdict,
)
from upcard.screens.model import Body, Line, Lines, Message, Screen, Stake, Wording
from upcard.table.coach import Coaching
from upcard.table.seats.seat import Entry

_COACHING = {
    Coaching.OFF: "Off. Choose for hints or a review",
    Coaching.HINT: "Hint: a ★ marks the best move",
    Coaching.REVIEW: "Review: shows what a mistake cost",
}


def betting_screen(view: View, seat: SeatView) -> Screen:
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
        body = Stake(
            "READY" if seat.ready else "BET", format_chips(seat.bet), _last_result(view, seat)
        )
    if view.deal_in:
        hint = centred(f"{'' if seat.ready or seat.bot else 'Join? '}Deal in {view.deal_in}")
    else:
        hint = review(seat) or centred("" if seat.bot else "hold both: Menu")
    header = name_and_chips(seat)
    if view.shuffled:
        header = replace(header, middle=("Shuffled", ""))
    return Screen(header, body, keys(seat), hint)


def menu_screen(view: View, seat: SeatView) -> Screen:
    entries = view.entries
    entry = seat.entry or entries[0]
    about = {
        Entry.NEW_PLAYER: f"Start again with {format_chips(view.buy_in)}",
        Entry.COACH: _COACHING[seat.coaching],
        Entry.PAIR: "Run the table from a phone",
        Entry.SLOWER_BUTTONS: f"More time for each press. Now {'on' if seat.slow else 'off'}",
    }
    header = Line(
        left=(f"Menu {entries.index(entry) + 1}/{len(entries)}",), right=amount(seat.chips)
    )
    hint = f"Deal in {view.deal_in}" if view.deal_in else "hold both: Close"
    return Screen(header, Message(entry.upper(), about[entry]), keys(seat), centred(hint))


def sitting_out_screen(view: View, seat: SeatView) -> Screen:
    if view.announcement:
        return Screen(name_and_chips(seat), Message("", view.announcement))
    body = Message("SITTING OUT", "Join the next round")
    hint = going_on(view) or dealer_has(view.dealer)
    return Screen(name_and_chips(seat), body, hint=centred(*hint))


def name_and_chips(seat: SeatView) -> Line:
    return Line(left=(seat.name or f"Seat {seat.seat}",), right=amount(seat.chips))


def _last_result(view: View, seat: SeatView) -> Line:
    if seat.net is None or view.announcement:
        return centred(*_announced(view))
    said = verdict(seat, seat.net)
    compared = seat.hands[0].outcome in (Outcome.WIN, Outcome.LOSE, Outcome.PUSH)
    if len(seat.hands) > 1 or not compared:
        return centred(f"Last: {said[0]}", *said)
    versus = f"{seat.hands[0].total} {dealer_has(view.dealer)[-1]}"
    return centred(f"{said[0]} ({versus})", *said)


def _announced(view: View) -> Wording:
    if view.announcement:
        return view.announcement, *reversed(view.announcement.removesuffix(".").split(". "))
    return (f"Blackjack pays {view.rules.blackjack_pays}",)
