"""The floor: every table on the broker, and one leaderboard, in this table's language."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from starlette.responses import FileResponse
from starlette.routing import BaseRoute, Route, WebSocketRoute

from upcard.contract.message import Message, Text, shown_name
from upcard.contract.view import Phase
from upcard.languages import Language, language
from upcard.mqtt.floor import FloorTable
from upcard.mqtt.reports import SeatReport, ViewReport
from upcard.mqtt.totals import leaderboard
from upcard.runtime.app import App
from upcard.web.board.routes import Board
from upcard.web.common.feed import Feed, State
from upcard.web.common.guest_words import ALL_TABLES, LOST, chips_sum, leaders_json, tone
from upcard.wording.words import seat_name

MOST_LEADERS = 15
MOST_IN_FULL = 9  # with more tables, there is no room for their hands
_WORDS = {
    "title": ALL_TABLES,
    "own": Message("This table"),
    "evening": Message("This evening"),
    "dealer": Message("Dealer"),
    "apart": Message("No connection to the other tables"),
    "lost": LOST,
}
_DOING = {
    Phase.BETTING: Message("Place your bets"),
    Phase.DEALING: Message("Dealing"),
    Phase.PLAYING: Message("Insurance is open"),  # if it is no one seat's turn
    Phase.DEALER: Message("Dealer plays"),
    Phase.RESULTS: Message("Paying out"),
    Phase.PODIUM: Message("Final standings"),
    Phase.PAUSED: Message("PAUSED"),
}


class FloorPage:
    """Owns the feed that every screen on the floor shares."""

    def __init__(self, app: Callable[[], App], board: Board) -> None:
        self._board, self.feed = board, Feed(lambda: floor_state(app()))

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/board/floor", lambda _: FileResponse(Path(__file__).with_name("floor.html"))),
            WebSocketRoute("/board/floor/live", partial(self._board.show, self.feed)),
        ]


def floor_state(app: App) -> State:
    assert app.broker is not None
    subscriber, code = app.broker.watch(), app.loop.view.settings.language
    say, now = language(code), time.monotonic()
    tables = subscriber.floor.listed(now)
    best = leaderboard({one.name: one.standings for one in tables}, MOST_LEADERS)
    in_full = len(tables) <= MOST_IN_FULL
    lines = leaders_json(say, [(one.name, one.seat, one.won, one.rounds) for one in best])
    return {
        "running": app.running,
        "connected": not subscriber.status.has_failed,
        "in_full": in_full,
        "language": code,
        "words": {key: say(text) for key, text in _WORDS.items()},
        "tables": [_table(say, one, one.online_until > now, in_full) for one in tables],
        "leaders": [line | {"table": one.table} for line, one in zip(lines, best, strict=True)],
    }


def _table(say: Language, table: FloorTable, online: bool, in_full: bool) -> dict[str, Any]:
    view = table.view if online else None
    tile = {"name": table.name, "online": online, "says": "" if online else say(Message("Offline"))}
    if view is None:
        return tile | {"seats": []}
    seats = [one for one in view.seats if in_full and (one.name or one.totals)]
    return tile | {
        "says": say(_doing(view)),
        "paused": view.phase is Phase.PAUSED,
        "note": say(Message("Tournament")) if view.in_tournament else "",
        "dealer": view.dealer,
        "seats": [_seat(say, one) | {"turn": one.seat == view.turn} for one in seats],
    }


def _doing(view: ViewReport) -> Message:
    in_turn = next((one for one in view.seats if one.seat == view.turn), None)
    if in_turn and view.phase is not Phase.PAUSED:
        return Message("{name} to play", name=_name(in_turn))
    return _DOING[view.phase]


def _name(seat: SeatReport) -> Text:
    return shown_name(seat.name) or seat_name(seat.seat)


def _seat(say: Language, seat: SeatReport) -> dict[str, Any]:
    playing = "/".join(str(total) for total in seat.totals if total)
    paid = say(chips_sum(seat.net, signed=True)) if seat.net else "±0"
    return {
        "name": say(_name(seat)),
        "says": playing if seat.net is None else paid,
        "tone": tone(seat.net),
    }
