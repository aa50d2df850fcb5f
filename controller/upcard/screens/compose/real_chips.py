"""Results when the chips are real: what happens to each stack, said once."""

from collections.abc import Iterator

from upcard.contract.message import Listed, Message
from upcard.contract.payout import Payout, Stack, initials, payouts
from upcard.contract.view import SeatView, View
from upcard.screens.compose.side_bets import title
from upcard.screens.model import MOST_LISTED, Line, Wording


def result(paid: Payout) -> Message:
    """For the player whose stack it is."""
    if paid.stack is Stack.EVEN_MONEY:
        return Message("EVEN MONEY {odds}", odds=paid.odds)
    if paid.net > 0:
        return Message("WIN {odds}", odds=paid.odds)
    if paid.net == 0:
        return Message("PUSH")
    return Message("LOSE half") if paid.loses_half else Message("LOSE")


def bets(view: View, seat: SeatView) -> list[Payout]:
    return [
        one
        for one in payouts(seat, view.felt.rules)
        if one.stack not in (Stack.INSURANCE, Stack.SIDE_BET)
    ]


def insurance(view: View, seat: SeatView) -> Wording:
    if (paid := _insurance(view, seat)) is None:
        return ()
    pays = Message("Insurance pays {odds}", odds=paid.odds)
    return (pays if paid.net > 0 else Message("Insurance is lost"),)


def last_bets(view: View, seat: SeatView) -> Wording:
    """Each hand's result in one row. Split hands all pay 1:1."""
    each = bets(view, seat)
    in_full = Listed(map(result, each))
    words = Listed(_by_sign(one, Message("win"), Message("push"), Message("lose")) for one in each)
    return Message("Last: {result}", result=in_full), in_full, words


def dealers_rows(view: View) -> dict[int, Line]:
    """A row for each seat that is to be settled in real chips."""
    paid = (seat for seat in view.felt.settled if seat.has_real_chips)
    return {seat.seat: Line(tuple(_row(seat.seat, _orders(view, seat)))) for seat in paid}


def dealers_listing(view: View) -> tuple[Line, ...]:
    """Where there is room, each side bet has a row of its own."""
    rows: list[Line] = []
    for seat in (seat for seat in view.felt.settled if seat.has_real_chips):
        rows.append(Line(tuple(_row(seat.seat, _orders(view, seat, with_side_bets=False)))))
        for one in _side_bets(view, seat):
            names = title(one.side_bet), initials(one.side_bet)
            rows.append(Line(tuple(f"  {name}" for name in names), right=(one.order,)))
    return tuple(rows if len(rows) <= MOST_LISTED else dealers_rows(view).values())


def _row(seat: int, ways: Wording) -> Iterator[Message]:
    for orders in ways:
        yield Message("Seat {seat}: {orders}", seat=seat, orders=orders)
        yield Message("{seat}: {orders}", seat=seat, orders=orders)


def _orders(view: View, seat: SeatView, with_side_bets: bool = True) -> Wording:
    each = bets(view, seat)
    ways = [Listed(one.order for one in each)]
    if len(each) > 1 and len(set(ways[0])) == 1:
        ways = [Listed([Message("{order} each", order=each[0].order)])]
    elif len(each) > 1:
        verbs = Message("pay"), Message("push"), Message("take")
        ways.append(Listed(_by_sign(one, *verbs) for one in each))
    if paid := _insurance(view, seat):
        pays = Message("pay ins. {odds}", odds=paid.odds)
        ways = [Listed([*way, pays if paid.net > 0 else Message("take ins.")]) for way in ways]
    aside = _side_bets(view, seat) if with_side_bets else []
    each_aside = [
        Message("{result} {net}", result=initials(one.side_bet), net=one.order) for one in aside
    ]
    won = [f"{initials(one.side_bet)} {one.odds}" for one in aside if one.net >= 0]
    only_won = [Message("pay {odds}", odds=Listed(won))] if won else []
    ways = [Listed([*way, *more]) for more in (each_aside, only_won) for way in ways]
    return *ways, Message("see its display")


def _side_bets(view: View, seat: SeatView) -> list[Payout]:
    return [one for one in payouts(seat, view.felt.rules) if one.stack is Stack.SIDE_BET]


def _insurance(view: View, seat: SeatView) -> Payout | None:
    return next((p for p in payouts(seat, view.felt.rules) if p.stack is Stack.INSURANCE), None)


def _by_sign(paid: Payout, won: Message, level: Message, lost: Message) -> Message:
    return won if paid.net > 0 else lost if paid.net else level
