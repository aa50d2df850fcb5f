"""Turns what the panel sends into a command for the table."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, TypeAlias

from upcard.blackjack.allowed import YES_OR_NO, Between, OneOf
from upcard.blackjack.box import MAX_SEATS
from upcard.blackjack.record import read_amount, read_field
from upcard.cards import Card
from upcard.config.checks import read_name
from upcard.contract import changes, commands
from upcard.contract.checks import MAX_CHIPS
from upcard.contract.commands import FromOperator, Reply
from upcard.contract.settings import Coaching
from upcard.contract.typed import refuse_thousands, typed_number
from upcard.contract.view import View
from upcard.errors import InputError
from upcard.web.panel.tournament import read_plan, stage

_Body: TypeAlias = dict[str, Any]
_NUMBER = Between(0, 10**12)


def read_action(data: _Body, view: View) -> FromOperator | commands.Leave:
    action = str(read_field(data, "action", OneOf((*_CHANGES, *_ACTIONS))))
    if action in _CHANGES:
        return _CHANGES[action](data, view)
    return _ACTIONS[action](data)


def read_token(data: _Body) -> str:
    """The page gives each action one, and sends it again with any retry."""
    return str(data.get("token") or "")[:40]


def check_not_stale(data: _Body, view: View) -> None:
    """`seen` is each player that a dialog spoke of, as [id, name, seat], with seat 0 for away."""
    now = [[one.player.id, str(one.player.name), one.seat] for one in view.seats]
    now += [[one.player.id, str(one.player.name), 0] for one in view.away]
    seen = data.get("seen", [])
    if not isinstance(seen, list) or any(one not in now for one in seen):
        raise InputError("The players changed while you were deciding, so that did nothing.")
    # Leave would unseat a guest who has just been let in.
    if data["action"] == "dequeue" and all(one.phone != data["phone"] for one in view.door.queue):
        raise InputError("That guest is no longer in the queue, so that did nothing.")
    # Ending one that has just reached its podium would close the podium.
    if "stage" in data and data["stage"] != stage(view):
        raise InputError("The tournament moved on while you were deciding, so that did nothing.")


def _seat(data: _Body) -> int:
    return int(read_field(data, "seat", Between(1, MAX_SEATS)))


def _player(data: _Body, view: View) -> int:
    """The id in `player`, or failing that of whoever is in `seat`."""
    if "player" in data:
        return int(read_field(data, "player", _NUMBER))
    seat = _seat(data)
    if seat > len(view.seats):
        raise InputError(f"This table has no seat {seat}.")
    return view.seats[seat - 1].player.id


def _rename(data: _Body, view: View) -> changes.Rename:
    name = read_field(data, "name", read_name, label="Name")
    return changes.Rename(_player(data, view), name)


def _move(data: _Body, view: View) -> changes.MovePlayer:
    return changes.MovePlayer(_player(data, view), _seat(data))


def _send_away(data: _Body, view: View) -> changes.SendAway:
    return changes.SendAway(_player(data, view))


def _give_chips(data: _Body, view: View) -> changes.GiveChips:
    amount = read_field(data, "amount", _read_gift, label="Amount")
    return changes.GiveChips(_player(data, view), amount)


def _read_gift(typed: object) -> int:
    number = typed_number(typed)
    refuse_thousands(number)
    return read_amount(Between(-MAX_CHIPS, MAX_CHIPS, whole=False)(number))


def _start_tournament(data: _Body, view: View) -> changes.StartTournament:
    return changes.StartTournament(read_plan(data, view.newest_settings))


def _coach(data: _Body) -> commands.SetCoaching:
    seat, kinds = _seat(data), OneOf(tuple(kind.value for kind in Coaching))
    return commands.SetCoaching(seat, Coaching(str(read_field(data, "coach", kinds))))


def _phone_leaves(revoked: bool, data: _Body) -> commands.Leave:
    return commands.Leave(read_field(data, "phone", str), revoked)


def _answer(reply: Reply, data: _Body) -> commands.AnswerRequest:
    return commands.AnswerRequest(int(read_field(data, "number", _NUMBER)), reply)


def _keypad(key: Card | Literal["yes", "no", "undo"], data: _Body) -> commands.Keypad:
    return commands.Keypad(key, str(data.get("at")))


_CHANGES: dict[str, Callable[[_Body, View], changes.Change]] = {
    "name": _rename,
    "move": _move,
    "leave": _send_away,
    "chips": _give_chips,
    "tournament": _start_tournament,
}
_ACTIONS: dict[str, Callable[[_Body], FromOperator | commands.Leave]] = {
    "coach": _coach,
    "key": lambda data: _keypad(Card.parse(str(data.get("card")), need_suit=False), data),
    "answer": lambda data: _keypad("yes" if read_field(data, "yes", YES_OR_NO) else "no", data),
    "undo": partial(_keypad, "undo"),
    "new-evening": lambda _: changes.NewEvening(),
    "end-tournament": lambda _: changes.EndTournament(),
    "dequeue": partial(_phone_leaves, False),
    "revoke-player": partial(_phone_leaves, True),
    "approve": partial(_answer, Reply.APPROVE),
    "allow-address": partial(_answer, Reply.ALLOW_ADDRESS),
    "deny": partial(_answer, Reply.DENY),
    "forget-address": lambda data: commands.ForgetAddress(read_field(data, "address", str)),
    "clear-queue": lambda _: commands.ClearQueue(),
    "go": lambda _: commands.EndSignUp(),
    "hurry": lambda _: commands.Hurry(),
    "shuffle": lambda _: changes.Shuffle(),
    "cancel": lambda data: commands.Cancel(int(read_field(data, "number", _NUMBER))),
    "pause": lambda _: commands.SetPaused(True),
    "resume": lambda _: commands.SetPaused(False),
    "void": lambda data: commands.VoidRound(int(read_field(data, "round", _NUMBER))),
}
