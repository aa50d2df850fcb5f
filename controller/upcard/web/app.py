"""A real table's web app: the panel, behind pairing."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from upcard.errors import InputError, UpcardError
from upcard.runtime.app import App
from upcard.runtime.config_file import ConfigFile
from upcard.runtime.pairing import PairingCodes
from upcard.storage.phones import Phones
from upcard.web import pairing
from upcard.web.guard import Guard, is_this_computer
from upcard.web.panel_api import Panel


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
        routes, Middleware(Guard, is_this_computer), Middleware(pairing.PairedOnly, phones)
    )


def guarded_app(routes: list[BaseRoute], *guards: Middleware) -> Starlette:
    handlers = {UpcardError: _explain, HTTPException: _explain}
    return Starlette(routes=routes, middleware=guards, exception_handlers=handlers)


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    return JSONResponse({"error": str(error)}, 400 if isinstance(error, InputError) else 503)
