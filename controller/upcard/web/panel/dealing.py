"""What the panel's Deal tab says."""

from typing import Any

from upcard.blackjack.side_bets import SIDE_BETS
from upcard.contract.message import Amount, English, Message, Text
from upcard.contract.payout import Payout, Stack, payouts
from upcard.contract.view import LastKey, SeatView, View
from upcard.wording.dealing import notes, task
from upcard.wording.table import table_status

_STACKS = {
    Stack.BET: English("bet"),
    Stack.DOUBLED: English("doubled bet"),
    Stack.EVEN_MONEY: English("even money"),
    Stack.INSURANCE: English("insurance"),
}


def dealing(view: View) -> dict[str, Any] | None:
    """None where a dealer has nothing to do."""
    if view.shoe.kind == "virtual" and not view.settings.physical_chips:
        return None
    status = table_status(view)
    pause, paid = view.pause, view.felt.settled
    return {
        "at": view.dealing.moment,
        "keypad": view.shoe.kind != "virtual",
        "prompt": str(task(view, status)),
        "note": ". ".join(map(str, notes(view, status))),
        "focus": _focus(view),
        "last": view.dealing.last_key and _last(view.dealing.last_key),
        "awaits_key": view.dealing.awaits_key,
        "can_undo": view.dealing.can_undo,
        "yes": pause and str(pause.yes or ""),
        "no": pause and str(pause.no or ""),
        "payouts": [{"seat": seat.seat, "stacks": _stacks(view, seat)} for seat in paid],
    }


def _focus(view: View) -> dict[str, int | None]:
    """The hand to keep in sight. With no seat it is the dealer's."""
    if view.dealing.card_for:
        return {"seat": view.dealing.card_for.seat, "hand": view.dealing.card_for.hand}
    return {"seat": view.felt.turn, "hand": view.felt.turn and view.seats[view.felt.turn - 1].focus}


def _last(key: LastKey) -> dict[str, str]:
    if isinstance(key.answer, bool):
        return {
            "card": "",
            "text": str(English("Peek: yes") if key.answer else English("Peek: no")),
        }
    whom = key.whom._replace(hand=0).message
    return {"card": key.answer.name, "text": str(English("to {whom}", whom=whom))}


def _stacks(view: View, seat: SeatView) -> list[dict[str, str]]:
    return [
        {"stack": str(_name(one, place, len(seat.hands))), "order": str(_order(one, seat))}
        for place, one in enumerate(payouts(seat, view.felt.rules), 1)
    ]


def _name(paid: Payout, place: int, hands: int) -> Text:
    if paid.side_bet:
        return SIDE_BETS[paid.side_bet].title
    if hands == 1 or paid.stack is Stack.INSURANCE:
        return _STACKS[paid.stack]
    doubled = paid.stack is Stack.DOUBLED
    return (
        English("hand {place}, doubled", place=place)
        if doubled
        else English("hand {place}", place=place)
    )


def _order(paid: Payout, seat: SeatView) -> Message | Amount:
    return paid.order if seat.has_real_chips or not paid.net else Amount(paid.net, signed=True)
