"""Changes that wait for the round to end."""

from __future__ import annotations

from typing import TYPE_CHECKING

from upcard.contract.events import Reason, Remark
from upcard.table.bots import seat_bots, unseat_bot
from upcard.table.orders import Kind, Order

if TYPE_CHECKING:
    from upcard.table.table import Table


def make_changes(table: Table) -> None:
    changing = bool(table.orders or table.next_settings)
    if settings := table.next_settings:
        table.settings, table.next_settings = settings, None
        table.events.append(Remark("New settings are in force"))
        for seat in table.seats.values():
            seat.ready_at = None  # they agreed to another game
            seat.label = settings.names.get(seat.number, "")
    while table.orders:
        _carry_out(table.orders.pop(0), table)
    stranded = [seat for seat in table.absent_seats.values() if seat.bot]
    if stranded or table.bots_seated != table.settings.bots:
        table.bots_seated = table.settings.bots
        for absent in stranded:
            unseat_bot(absent, table.players, table.settings)
        seat_bots(list(table.seats.values()), table.players, table.settings)
    if table.dealer.decks != table.settings.rules.decks:
        table.dealer.shuffle(table.settings.rules.decks)
    if changing:
        for seat in table.seats.values():
            seat.fit_bet(table.settings)
        table.stir()


def _carry_out(order: Order, table: Table) -> None:
    seats = list((table.seats | table.absent_seats).values())
    seat = table.seats.get(order.seat)
    if order.kind is Kind.SHUFFLE:
        table.dealer.shuffle(table.settings.rules.decks)
    elif order.kind is Kind.NEW_EVENING:
        table.players.new_evening(seats, table.settings)
        table.absent_seats.clear()
        table.last_round = None
    elif seat and order.kind is Kind.NAME:
        table.players.name(seat, order.name, seats, table.settings)
    elif seat:
        # The round may have taken some since the order was given.
        order = order._replace(amount=max(order.amount, -seat.chips))
        seat.move_chips(order.amount, Reason.OPERATOR)
        seat.ready_at = None
        table.events.append(Remark(str(order)))
