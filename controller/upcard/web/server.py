"""A real table's web app, and serving an app from a thread of its own."""

import contextlib
import errno
import socket
from collections.abc import Iterator

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route
from starlette.types import ASGIApp

from upcard.errors import InputError, UpcardError
from upcard.runtime.app import App
from upcard.runtime.config_file import ConfigFile
from upcard.runtime.pairing import PairingCodes
from upcard.runtime.threads import ThreadRunner
from upcard.storage.phones import Phones
from upcard.web import pairing
from upcard.web.guard import Guard, is_this_computer
from upcard.web.panel_api import Panel

MAX_MESSAGE = 1024  # bytes from a WebSocket


def panel_app(app: App, file: ConfigFile, codes: PairingCodes) -> Starlette:
    phones = Phones(app.folder)
    panel = Panel(lambda: app, file, phones)
    app.loop.subscribers.append(panel.feed.notify)
    pair = pairing.PairingPage(app, codes, phones, panel.feed)
    routes = [
        Route("/", lambda _: RedirectResponse("/panel")),
        Route(pairing.PATH, pair.page, methods=["GET", "POST"]),
        *panel.routes(),
    ]
    return guarded_app(
        routes, Middleware(Guard, is_this_computer), Middleware(pairing.PairedOnly, phones, app)
    )


def guarded_app(routes: list[BaseRoute], *guards: Middleware) -> Starlette:
    handlers = {UpcardError: _explain, HTTPException: _explain}
    return Starlette(routes=routes, middleware=guards, exception_handlers=handlers)


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    return JSONResponse({"error": str(error)}, 400 if isinstance(error, InputError) else 503)


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise UpcardError(f"Cannot listen on port {port}: {cause}. Choose another port.") from None


@contextlib.contextmanager
def serving(app: ASGIApp, listener: socket.socket, runner: ThreadRunner) -> Iterator[None]:
    server = uvicorn.Server(
        uvicorn.Config(
            app,
            loop="asyncio",
            http="h11",
            ws="wsproto",
            ws_max_size=MAX_MESSAGE,
            ws_per_message_deflate=False,
            limit_concurrency=200,
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
    )
    thread = runner.start_thread("web", lambda: server.run([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        thread.join(3)
