"""The operator's hand on the table. Each function acts, or raises and changes nothing."""

from dataclasses import replace

from upcard.blackjack.money import format_chips
from upcard.contract.settings import Settings
from upcard.errors import InputError
from upcard.table.coach import Coaching
from upcard.table.orders import Kind, Order
from upcard.table.pause import BY_OPERATOR, Cause
from upcard.table.seats.seat import Seat
from upcard.table.table import Table

MOST_WAITING = 50


def give_order(table: Table, order: Order) -> None:
    if order.kind in (Kind.NAME, Kind.CHIPS):
        _seat(table, order.seat)
    if order.kind is Kind.CHIPS and table.settings.felt:
        raise InputError("This table plays with real chips, and keeps no balances.")
    if order.kind is Kind.CHIPS and (has := table.seats[order.seat].chips) < -order.amount:
        raise InputError(f"Seat {order.seat} has only {format_chips(has)} chips. Take fewer.")
    if len(table.orders) >= MOST_WAITING:
        raise InputError("Too many changes are waiting. Let this round end first.")
    table.orders.append(order)


def change_settings(table: Table, settings: Settings) -> None:
    """They start with the next round. The seats and the kind of chips need a restart."""
    table.next_settings = replace(settings, seats=table.settings.seats, felt=table.settings.felt)


def pause(table: Table) -> None:
    table.pause(Cause.OPERATOR, BY_OPERATOR)


def resume(table: Table) -> None:
    table.go_on(Cause.OPERATOR)


def void(table: Table, round_number: int) -> None:
    """By number, so that a late tap cannot void the round after the one that was meant."""
    if table.play is None or round_number != table.rounds:
        raise InputError(f"Round {round_number} is not in play, so it cannot be voided.")
    table.void("By the operator.")


def end_pairing(table: Table, seats: set[int], paired: int | None) -> None:
    for number in seats:
        if (seat := table.seats[number]).pairing:
            seat.close_menu()
            seat.tell("Phone paired" if number == paired else "Too many wrong codes", table.now)


def set_coaching(table: Table, seat: int, coaching: Coaching) -> None:
    _seat(table, seat).coaching = coaching


def _seat(table: Table, number: int) -> Seat:
    if number not in table.seats:
        raise InputError(f"There is no seat {number}. Use 1 to {len(table.seats)}.")
    return table.seats[number]
