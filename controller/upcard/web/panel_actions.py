"""Turns what the panel sends into something to do on the game's thread."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias, TypeVar

from upcard.blackjack.allowed import YES_OR_NO, Between, OneOf
from upcard.blackjack.box import MAX_SEATS
from upcard.blackjack.record import read_amount
from upcard.cards import Card
from upcard.config.checks import read_name
from upcard.config.schema import MAX_CHIPS
from upcard.contract.view import View
from upcard.errors import InputError
from upcard.table import keying, operator
from upcard.table.coach import Coaching
from upcard.table.orders import Kind, Order
from upcard.table.presenter import view_of
from upcard.table.table import Table

Deed: TypeAlias = Callable[[Table], None]
_T = TypeVar("_T")


def _field(data: dict[str, Any], key: str, read: Callable[[object], _T]) -> _T:
    try:
        return read(data.get(key))
    except InputError as error:
        raise InputError(f"{key.capitalize()}: {error}") from None


def _seat(data: dict[str, Any]) -> int:
    return int(_field(data, "seat", Between(1, MAX_SEATS)))


def _order(order: Order) -> Deed:
    return partial(operator.give_order, order=order)


def _chips(data: dict[str, Any]) -> Deed:
    within = Between(-MAX_CHIPS, MAX_CHIPS, whole=False)
    amount = _field(data, "amount", lambda value: read_amount(within(value)))
    return _order(Order(Kind.CHIPS, _seat(data), amount=amount))


def moment(view: View) -> str:
    """Names what the dealer is being asked just now."""
    return f"{view.round}/{view.answers}/{view.pause.title if view.pause else ''}"


def _dealing(data: dict[str, Any], deed: Deed) -> Deed:
    def once(table: Table) -> None:
        if data.get("at") != moment(view_of(table)):
            raise InputError("The table had moved on, so that did nothing. Look again.")
        deed(table)

    return once


def _key(data: dict[str, Any]) -> Deed:
    card = Card.parse(str(data.get("card")), need_suit=False)
    return _dealing(data, partial(keying.key_card, card=card))


def _answer(data: dict[str, Any]) -> Deed:
    return _dealing(data, partial(keying.answer, yes=bool(_field(data, "yes", YES_OR_NO))))


_ACTIONS: dict[str, Callable[[dict[str, Any]], Deed]] = {
    "name": lambda data: _order(Order(Kind.NAME, _seat(data), _field(data, "name", read_name))),
    "chips": _chips,
    "coach": lambda data: partial(
        operator.set_coaching,
        seat=_seat(data),
        coaching=Coaching(
            str(_field(data, "coach", OneOf(tuple(kind.value for kind in Coaching))))
        ),
    ),
    "key": _key,
    "answer": _answer,
    "undo": lambda data: _dealing(data, keying.undo),
    "new-evening": lambda _: _order(Order(Kind.NEW_EVENING)),
    "shuffle": lambda _: _order(Order(Kind.SHUFFLE)),
    "pause": lambda _: operator.pause,
    "resume": lambda _: operator.resume,
    "void": lambda data: partial(
        operator.void, round_number=int(_field(data, "round", Between(0, 10**12)))
    ),
}


def read_action(data: dict[str, Any]) -> Deed:
    return _ACTIONS[str(_field(data, "action", OneOf(tuple(_ACTIONS))))](data)
