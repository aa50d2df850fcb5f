"""The two web apps: the simulator's, and the panel alone for a real table."""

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
from upcard.sim.rig import Rig
from upcard.sim.web import Simulator
from upcard.storage.phones import Phones
from upcard.web import pairing
from upcard.web.guard import Guard, is_loopback, is_this_computer
from upcard.web.panel_api import Panel


def simulator_app(rig: Rig, file: ConfigFile) -> Starlette:
    routes = Panel(lambda: rig.app, file, None).routes() + Simulator(rig).routes()
    return _app(routes, Middleware(Guard, is_loopback))


def panel_app(app: App, file: ConfigFile, codes: PairingCodes) -> Starlette:
    phones = Phones(app.store.folder)
    pair = pairing.Pairing(app, codes, phones)
    routes = [
        Route("/", lambda _: RedirectResponse("/panel")),
        Route(pairing.PATH, pair.page, methods=["GET", "POST"]),
        *Panel(lambda: app, file, phones).routes(),
    ]
    return _app(routes, Middleware(Guard, is_this_computer), Middleware(pairing.PairedOnly, phones))


def _app(routes: list[BaseRoute], *guards: Middleware) -> Starlette:
    handlers = {UpcardError: _explain, HTTPException: _explain}
    return Starlette(routes=routes, middleware=guards, exception_handlers=handlers)


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    return JSONResponse({"error": str(error)}, 400 if isinstance(error, InputError) else 503)
