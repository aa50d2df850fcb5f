"""Reads what tables say of themselves. Anyone on the broker may have written it."""

import json
import unicodedata
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from upcard.blackjack.box import MAX_SEATS
from upcard.blackjack.money import CHIP, Money
from upcard.contract.names import folded
from upcard.contract.player import Label, PlayerKind
from upcard.contract.view import Phase
from upcard.storage.stretches import MOST_STRETCHES, Share, Stretch

MOST_PLAYERS = 200  # in one table's standings
MOST_SHARES = 700  # in all of its stretches
_MOST_HANDS, _MOST_LETTERS, _LARGEST = 8, 32, 10**15
_T = TypeVar("_T")


class SeatReport(NamedTuple):
    """Someone at another table."""

    seat: int
    label: Label
    totals: tuple[int, ...]  # of their hands
    net: Money | None


class ViewReport(NamedTuple):
    """As much of a table's view as the floor shows."""

    phase: Phase
    round: int
    turn: int | None
    dealer: int  # the total that shows
    seats: tuple[SeatReport, ...]
    in_tournament: bool


class PlayerReport(NamedTuple):
    """A line of a table's standings."""

    label: Label
    seat: int
    won: Money
    rounds: int
    person: str  # the same at every table; empty for a computer, or a guest with no name


class Standings(NamedTuple):
    """One table's evening."""

    players: tuple[PlayerReport, ...] = ()
    stretches: tuple[Stretch, ...] = ()
    run: str = ""
    row: int = 0  # the last of its ledger
    replaces: str = ""  # the run of this table's standings under a former name
    replaces_row: int = 0  # where that run ended, in this table's ledger

    def ends_by(self, run: str, row: int) -> bool:
        """If not, the table that said this has played on since its folder was copied."""
        return self.run == run and self.row <= row


def read_view(payload: bytes) -> ViewReport | None:
    return _read(payload, _view)


def read_standings(payload: bytes) -> Standings | None:
    return _read(payload, _standings)


def _read(payload: bytes, reader: Callable[[Any], _T]) -> _T | None:
    try:
        return reader(json.loads(payload))
    except (ValueError, TypeError, LookupError, RecursionError):
        return None


def _view(data: Any) -> ViewReport:
    return ViewReport(
        Phase(data["phase"]),
        _whole(data["round"]),
        None if data["turn"] is None else _whole(data["turn"], MAX_SEATS),
        _whole(data["dealer"]["total"], 99),
        tuple(map(_seat, _list(data["seats"], MAX_SEATS))),
        bool(data["tournament"]),
    )


def _seat(data: Any) -> SeatReport:
    totals = (_whole(hand["total"], 99) for hand in _list(data["hands"], _MOST_HANDS))
    net = None if data["net"] is None else _money(data["net"])
    seat = _whole(data["seat"], MAX_SEATS)
    return SeatReport(seat, _seats_label(data, seat), tuple(totals), net)


def _seats_label(data: Any, seat: int) -> Label:
    if data.get("bot"):
        return Label.computer(seat)
    name = _name(data["name"])
    return Label.named(name) if name else Label()


def _standings(data: Any) -> Standings:
    players = tuple(map(_standing, _list(data["players"], MOST_PLAYERS)))
    stretches = tuple(map(_stretch, _list(data.get("stretches", []), MOST_STRETCHES)))
    if sum(len(one.shares) for one in stretches) > MOST_SHARES:
        raise ValueError
    return Standings(
        players,
        stretches,
        run=_name(data.get("run", "")),
        row=_whole(data.get("row", 0)),
        replaces=_name(data.get("replaces", "")),
        replaces_row=_whole(data.get("replaces_row", 0)),
    )


def _stretch(data: Any) -> Stretch:
    shares = tuple(map(_share, _list(data["shares"], MOST_PLAYERS)))
    return Stretch(_name(data["id"]), bool(data["played_here"]), _whole(data["results"]), shares)


def _share(data: Any) -> Share:
    place, won, rounds = data
    _whole(abs(rounds))  # an undo can make it less than none
    return Share(_whole(place), _money(won), rounds)


def _standing(data: Any) -> PlayerReport:
    name = _name(data["name"])
    seat = _whole(data["seat"], MAX_SEATS)
    kind = PlayerKind(data.get("kind", PlayerKind.NAMED))
    label = Label.of(kind, name, seat, _whole(data.get("ordinal", 0)))
    person = folded(label.name)
    return PlayerReport(label, seat, _money(data["won"]), _whole(data["rounds"]), person)


def _list(value: object, most: int) -> list[Any]:
    if not isinstance(value, list) or len(value) > most:
        raise ValueError
    return value


def _whole(value: object, most: int = _LARGEST) -> int:
    if type(value) is not int or not 0 <= value <= most:
        raise ValueError
    return value


def _money(value: object) -> Money:
    if not isinstance(value, int | float) or not abs(value) <= _LARGEST:
        raise ValueError
    return round(value * CHIP)


def _name(value: object) -> str:
    """Control characters go, and the halves of pairs, which no page could be sent."""
    if not isinstance(value, str):
        raise ValueError
    return "".join(c for c in value[:_MOST_LETTERS] if unicodedata.category(c) not in ("Cc", "Cs"))
