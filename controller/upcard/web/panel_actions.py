"""Turns what the panel sends into a command for the table."""

from collections.abc import Callable
from typing import Any, TypeAlias

from upcard.blackjack.allowed import YES_OR_NO, Between, OneOf
from upcard.blackjack.box import MAX_SEATS
from upcard.blackjack.record import read_amount, read_field
from upcard.cards import Card
from upcard.config.checks import read_name
from upcard.config.schema import MAX_CHIPS
from upcard.contract.commands import (
    Change,
    DeferredCommand,
    FromOperator,
    Keypad,
    SetCoaching,
    SetPaused,
    VoidRound,
)
from upcard.contract.settings import Coaching

_Body: TypeAlias = dict[str, Any]


def read_action(data: _Body) -> FromOperator:
    return _ACTIONS[str(read_field(data, "action", OneOf(tuple(_ACTIONS))))](data)


def _seat(data: _Body) -> int:
    return int(read_field(data, "seat", Between(1, MAX_SEATS)))


def _chips(data: _Body) -> DeferredCommand:
    within = Between(-MAX_CHIPS, MAX_CHIPS, whole=False)
    amount = read_field(data, "amount", lambda value: read_amount(within(value)), label="Amount")
    return DeferredCommand(Change.CHIPS, _seat(data), amount=amount)


def _coach(data: _Body) -> SetCoaching:
    seat, kinds = _seat(data), OneOf(tuple(kind.value for kind in Coaching))
    return SetCoaching(seat, Coaching(str(read_field(data, "coach", kinds))))


_ACTIONS: dict[str, Callable[[_Body], FromOperator]] = {
    "name": lambda data: DeferredCommand(
        Change.NAME, _seat(data), read_field(data, "name", read_name, label="Name")
    ),
    "chips": _chips,
    "coach": _coach,
    "key": lambda data: Keypad(
        Card.parse(str(data.get("card")), need_suit=False), str(data.get("at"))
    ),
    "answer": lambda data: Keypad(
        "yes" if read_field(data, "yes", YES_OR_NO) else "no", str(data.get("at"))
    ),
    "undo": lambda data: Keypad("undo", str(data.get("at"))),
    "new-evening": lambda _: DeferredCommand(Change.NEW_EVENING),
    "shuffle": lambda _: DeferredCommand(Change.SHUFFLE),
    "pause": lambda _: SetPaused(True),
    "resume": lambda _: SetPaused(False),
    "void": lambda data: VoidRound(int(read_field(data, "round", Between(0, 10**12)))),
}
