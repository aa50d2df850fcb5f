"""The operator panel's routes."""

import asyncio
import shutil
from collections.abc import Callable, Iterator
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import (
    FileResponse,
    HTMLResponse,
    JSONResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from upcard.blackjack.money import to_number
from upcard.blackjack.rules import Rules
from upcard.contract.commands import Cancel, DeferredCommand, FromOperator
from upcard.contract.message import shown_name
from upcard.runtime.app import App
from upcard.runtime.config_file import ConfigFile
from upcard.screens.render.fonts import drawable
from upcard.storage.export import as_csv, as_jsonl
from upcard.storage.history import reading, settled_rounds
from upcard.web.asking import ask
from upcard.web.card import card_page
from upcard.web.crowd import Crowd
from upcard.web.evening import Evening
from upcard.web.feed import Feed, State
from upcard.web.guard import read_object
from upcard.web.panel_actions import check_not_stale, read_action, read_token
from upcard.web.panel_dealing import dealing
from upcard.web.panel_settings import SettingsForm, read_rules
from upcard.web.roles import Hosts, phone_of

PAGES = Path(__file__).with_name("panel")
LAST_ROUNDS = 20


class Panel:
    """Owns the panel's feed, and answers its requests."""

    def __init__(
        self, app: Callable[[], App], file: ConfigFile, hosts: Hosts, crowd: Crowd, evening: Evening
    ) -> None:
        self._app, self._hosts, self._phones = app, hosts, hosts.phones
        self._crowd, self._evening = crowd, evening
        self._form = SettingsForm(file, app, self._ask)
        self._data = app().folder
        self._version = version("upcard")
        self._calculating = asyncio.Lock()
        self.feed = Feed(self.state)

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/panel", lambda _: FileResponse(PAGES / "index.html")),
            Mount("/panel/static", StaticFiles(directory=PAGES)),
            Route("/panel/api/state", self._state),
            WebSocketRoute("/panel/api/live", self._live),
            Route("/panel/api/action", self._act, methods=["POST"]),
            Route("/panel/api/settings", self._settings),
            Route("/panel/api/settings", self._change_settings, methods=["POST"]),
            Route("/panel/api/edge", self._edge, methods=["POST"]),
            Route("/panel/api/history", self._history),
            Route("/panel/api/revoke", self._revoke, methods=["POST"]),
            Route("/panel/card", self._card),
            Route("/panel/history.csv", self._csv),
            Route("/panel/history.jsonl", self._jsonl),
        ]

    def state(self) -> State:
        app = self._app()
        view, health = app.loop.view, app.health
        displays = [
            {"name": display.name.capitalize(), "trouble": trouble and str(trouble.begins)}
            for number, display in app.config.wiring.displays.items()
            for trouble in [health.displays.get(number)]
        ]
        shoe = {"text": str(health.shoe or "The shoe answers"), "bad": bool(health.shoe)}
        real_chips = view.settings.physical_chips
        return {
            "view": view.as_json(),
            "can_void": view.in_play,
            "dealing": dealing(view),
            "blackjack_pays": view.played_by.blackjack_pays,
            "held": view.operator_paused,
            "running": app.running,
            "players": [
                {
                    "player": seat.player,
                    "played": seat.has_played,
                    "undrawable": bool(seat.name) and not drawable(str(seat.name)),
                }
                for seat in view.seats
            ],
            "away": [
                {
                    "name": str(name),
                    "chips": None if real_chips else to_number(chips),
                    "player": player,
                }
                for name, chips, player, _ in view.away
            ],
            "buy_in": to_number(view.settings.buy_in),
            "waiting": [{"number": one.number, "text": str(one.message)} for one in view.waiting],
            "facts": app.persistence.facts_stored,
            "health": {
                "displays": displays,
                "shoe": shoe if app.config.wiring.shoe else None,
                "disk_free": shutil.disk_usage(self._data).free if self._data.exists() else 0,
                "version": self._version,
            },
            "phones": self._phones and [one | {"id": k} for k, one in self._phones.known.items()],
        }

    async def _state(self, request: Request) -> Response:
        return JSONResponse(self.state())

    async def _live(self, socket: WebSocket) -> None:
        own = {"this_phone": phone_of(socket)}
        await socket.accept()
        await self.feed.serve(
            socket, lambda state: state | own if self._hosts.include(socket) else None
        )

    async def _act(self, request: Request) -> Response:
        data = await read_object(request)
        command, token, saved = read_action(data), read_token(data), True
        repeat = token in (self._app().persistence.saved or {}).get("tokens", ())
        if not repeat:
            check_not_stale(data, self._app().loop.view)
        of_settings = [one.number for one in self._app().loop.view.waiting if one.is_settings]
        if isinstance(command, Cancel) and command.number in of_settings:
            await run_in_threadpool(self._form.cancel, command)
        else:
            saved = await run_in_threadpool(self._ask, command, token)
        waits = isinstance(command, DeferredCommand) and bool(self._app().loop.view.waiting)
        return JSONResponse(self.state() | {"saved": saved, "waits": waits, "repeat": repeat})

    def _settings(self, request: Request) -> Response:
        return JSONResponse(self._form.read())

    async def _change_settings(self, request: Request) -> Response:
        await run_in_threadpool(self._form.change, await read_object(request))
        return await run_in_threadpool(self._settings, request)

    async def _edge(self, request: Request) -> Response:
        rules = read_rules(await read_object(request))
        async with self._calculating:  # one at a time: each takes seconds and megabytes on a Pi
            return JSONResponse({"edge_percent": await run_in_threadpool(_house_edge, rules)})

    def _history(self, request: Request) -> Response:
        scores = self._evening.scores()
        with reading(self._data) as reader:
            board: list[dict[str, Any]] = [
                {
                    "name": str(shown_name(one.player)) or f"Seat {one.seat}",
                    "left": one.left,
                    "won": to_number(one.won),
                    "rounds": one.rounds,
                    "chips": [(round_, to_number(chips)) for round_, chips in one.chips],
                }
                for one in scores.standings
            ]
            records = list(settled_rounds(reader, LAST_ROUNDS))[::-1]
            damage = [record["error"] for record in records if "error" in record]
            if lost := scores.lost_rows:
                rows = ", ".join(map(str, lost[:10]))
                damage.append(f"The leaderboard lacks damaged rows of the ledger: {rows}.")
        rounds = [record for record in records if "error" not in record]
        real_chips = self._app().loop.view.settings.physical_chips
        return JSONResponse(
            {"rounds": rounds, "leaderboard": board, "damage": damage, "real_chips": real_chips}
        )

    async def _revoke(self, request: Request) -> Response:
        phone = str((await read_object(request)).get("id"))
        if self._phones:
            await run_in_threadpool(self._phones.revoke, phone)
            self.feed.notify()
        return await self._state(request)

    def _card(self, request: Request) -> Response:
        settings = self._app().loop.view.settings
        return HTMLResponse(card_page(settings, request.query_params.get("language")))

    def _csv(self, request: Request) -> Response:
        # Without the byte-order mark, Excel misreads accented names.
        return _download(chain("\ufeff", as_csv(self._all_rounds())), "csv", "text/csv")

    def _jsonl(self, request: Request) -> Response:
        return _download(as_jsonl(self._all_rounds()), "jsonl", "application/jsonl")

    def _all_rounds(self) -> Iterator[dict[str, Any]]:
        def records() -> Iterator[dict[str, Any]]:
            with reading(self._data) as reader:
                yield from settled_rounds(reader)

        # The first is read now, so that a folder that cannot be read is an error and not a stub.
        return chain(list(islice(rest := records(), 1)), rest)

    def _ask(self, command: FromOperator, token: str = "") -> bool:
        return ask(self._app(), command, token)


def _house_edge(rules: Rules) -> float:
    from upcard.odds.fresh import house_edge  # numpy loads only if someone looks

    return house_edge(rules)


def _download(pieces: Iterator[str], suffix: str, kind: str) -> Response:
    batches = iter(lambda: "".join(islice(pieces, 50)), "")
    saved_as = {"Content-Disposition": f'attachment; filename="upcard-history.{suffix}"'}
    return StreamingResponse(batches, headers=saved_as, media_type=kind)
