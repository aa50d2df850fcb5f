"""The operator panel's routes."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from upcard.blackjack.allowed import OneOf
from upcard.blackjack.record import read_field
from upcard.blackjack.rules import Rules
from upcard.blackjack.side_bets import SIDE_BETS
from upcard.contract.changes import Change
from upcard.contract.commands import Cancel, FromOperator, Leave
from upcard.contract.records import DecodeError, from_plain, to_plain
from upcard.errors import InputError
from upcard.runtime.app import App
from upcard.runtime.config_file import ConfigFile
from upcard.web.common.asking import ask
from upcard.web.common.bodies import answer
from upcard.web.common.card import card_route
from upcard.web.common.crowd import Crowd
from upcard.web.common.evening import Evening
from upcard.web.common.feed import Feed, State
from upcard.web.common.guard import read_object
from upcard.web.common.roles import Hosts, phone_of
from upcard.web.pair.host_requests import HostRequests
from upcard.web.panel.actions import check_not_stale, read_action, read_token
from upcard.web.panel.history import HistoryTab
from upcard.web.panel.phones import PhonesTab
from upcard.web.panel.settings import SettingsForm
from upcard.web.panel.settings_form import Edges, FormError, FormValues, SideBetEdge
from upcard.web.panel.state import table_state

FOLDER = Path(__file__).parent
CHECK_HOST_EVERY = 1  # seconds, while a phone has the panel open


class Panel:
    """Owns the panel's feed, and answers its requests."""

    def __init__(
        self,
        app: Callable[[], App],
        file: ConfigFile,
        hosts: Hosts,
        requests: HostRequests,
        crowd: Crowd,
        evening: Evening,
    ) -> None:
        self._app = app
        self._hosts = hosts
        self._requests = requests
        self._form = SettingsForm(file, app, self._ask)
        self._phones = PhonesTab(app, hosts.phones, crowd, self._form)
        self._history = HistoryTab(app, evening)
        self._calculating = asyncio.Lock()
        self.feed = Feed(self.state)

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/panel", lambda _: FileResponse(FOLDER / "panel.html")),
            Mount("/panel/static", StaticFiles(directory=FOLDER / "assets")),
            Route("/panel/api/state", self._state),
            WebSocketRoute("/panel/api/live", self._live),
            Route("/panel/api/action", self._act, methods=["POST"]),
            Route("/panel/api/settings", self._settings),
            Route("/panel/api/settings", self._change_settings, methods=["POST"]),
            Route("/panel/api/edge", self._edge, methods=["POST"]),
            Route("/panel/api/revoke", self._revoke, methods=["POST"]),
            Route("/panel/api/lock", self._lock, methods=["POST"]),
            Route("/panel/api/host-request", self._answer_request, methods=["POST"]),
            WebSocketRoute("/panel/api/host-request-count", self._count_requests),
            card_route("/panel/card", self._app),
            *self._history.routes(),
        ]

    def state(self) -> State:
        view = (app := self._app()).loop.view
        return table_state(app, view) | self._phones.state(view) | self._requests.state()

    async def _state(self, request: Request) -> Response:
        return JSONResponse(self.state())

    async def _live(self, socket: WebSocket) -> None:
        phone = phone_of(socket)
        own = {"this_phone": phone}
        await socket.accept()
        watching = asyncio.create_task(self._close_once_revoked(socket))
        try:
            with self._phones.panel_open(phone):
                self.feed.notify()
                await self.feed.serve(
                    socket, lambda state: state | own if self._hosts.include(socket) else None
                )
        finally:
            watching.cancel()
            self.feed.notify()

    async def _close_once_revoked(self, socket: WebSocket) -> None:
        """`upcard pair --new` is another process, so nothing tells an idle table of it."""
        while self._hosts.include(socket):
            await asyncio.sleep(CHECK_HOST_EVERY)
        self.feed.notify()

    async def _count_requests(self, socket: WebSocket) -> None:
        """For the simulator's page."""
        await socket.accept()
        await self._requests.feed.serve(
            socket, lambda state: state if self._hosts.include(socket) else None
        )

    async def _answer_request(self, request: Request) -> Response:
        data = await read_object(request)
        action = read_field(data, "action", OneOf(("approve", "deny")))
        asked = self._requests.find(str(data.get("id")))
        if action == "deny":
            self._requests.deny(asked)
        elif phones := self._hosts.phones:
            name = self._requests.name_of(asked)
            await run_in_threadpool(phones.add, asked.asker.phone, asked.asker.kind, name)
            self._requests.remove(asked)  # only now, or the phone would be told that it lapsed
        self.feed.notify()
        return await self._state(request)

    async def _act(self, request: Request) -> Response:
        data, view = await read_object(request), self._app().loop.view
        command, token, saved = read_action(data, view), read_token(data), True
        repeat = self._app().persistence.has_saved(token)
        if not repeat:
            check_not_stale(data, view)
        of_settings = [one.number for one in view.changes.waiting if one.is_settings]
        if isinstance(command, Cancel) and command.number in of_settings:
            await run_in_threadpool(self._form.cancel, command)
        else:
            saved = await run_in_threadpool(self._ask, command, token)
        waits = isinstance(command, Change) and bool(self._app().loop.view.changes.waiting)
        return JSONResponse(self.state() | {"saved": saved, "waits": waits, "repeat": repeat})

    def _settings(self, request: Request) -> Response:
        return answer(self._form.read())

    async def _change_settings(self, request: Request) -> Response:
        values = await _form_values(request)
        try:
            return answer(await run_in_threadpool(self._form.save, values))
        except FormError as error:
            return JSONResponse(to_plain(error.refused), 400)

    async def _edge(self, request: Request) -> Response:
        rules = self._form.rules_from(await _form_values(request))
        async with self._calculating:  # one at a time: each takes seconds and megabytes on a Pi
            return answer(await run_in_threadpool(_edges, rules))

    async def _revoke(self, request: Request) -> Response:
        phone = str((await read_object(request)).get("id"))
        await run_in_threadpool(self._phones.revoke_host, phone)
        self.feed.notify()
        return await self._state(request)

    async def _lock(self, request: Request) -> Response:
        await run_in_threadpool(self._phones.set_lock, await read_object(request))
        return await self._state(request)

    def _ask(self, command: FromOperator | Leave, token: str = "") -> bool:
        return ask(self._app(), command, token)


async def _form_values(request: Request) -> FormValues:
    try:
        return from_plain(await read_object(request), FormValues)
    except DecodeError as error:
        raise InputError(f"The request is not a form's values: {error}.") from None


def _edges(rules: Rules) -> Edges:
    from upcard.odds.fresh import house_edge  # numpy loads only if someone looks
    from upcard.odds.side_bets import side_bet_edge

    side_bets = tuple(
        SideBetEdge(SIDE_BETS[name].title, side_bet_edge(rules, name)) for name in rules.side_bets
    )
    return Edges(house_edge(rules), side_bets)
