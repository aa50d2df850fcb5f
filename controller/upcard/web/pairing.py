"""Lets in only phones that were shown a code at the table."""

import asyncio
import html
import secrets
from collections import deque
from pathlib import Path
from string import Template
from urllib.parse import parse_qs

from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from upcard.contract.commands import EndPairing
from upcard.contract.message import Message, Text
from upcard.languages import language
from upcard.runtime.app import App
from upcard.runtime.pairing import PairingCodes
from upcard.storage.phones import Phones, fingerprint
from upcard.web.feed import Feed
from upcard.web.guard import read_body

PATH, COOKIE = "/pair", "upcard"
_PAGE = Template(Path(__file__).with_name("pair.html").read_text("utf-8"))
_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'"
)
_WORDS: dict[str, Text] = {
    "title": Message("Pair with the table"),
    "hold": Message("Between rounds, hold both buttons at any seat."),
    "choose": Message("Choose “{entry}”.", entry=Message("Pair a phone")),
    "scan": Message("Scan the display, or type its code here."),
    "label": Message("Code"),
    "pair": Message("Pair"),
}
_WRONG = Message("That code is wrong or has run out. Check it, or get a new one.")
_KINDS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


def phone_of(request: HTTPConnection) -> str:
    return fingerprint(request.cookies.get(COOKIE, ""))


class PairedOnly:
    """In front of every route, so that a new one cannot be left open by mistake."""

    def __init__(self, app: ASGIApp, phones: Phones, table: App) -> None:
        self._app, self._phones, self._table = app, phones, table

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        if scope["path"] == PATH or phone_of(request) in self._phones.known:
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        elif "text/html" in request.headers.get("accept", ""):
            await _page(self._table, 401)(scope, receive, send)
        else:
            refusal = JSONResponse({"error": f"This phone is not paired. Open {PATH}."}, 401)
            await refusal(scope, receive, send)


class PairingPage:
    """Trades a code from a display for a phone's token."""

    def __init__(self, app: App, codes: PairingCodes, phones: Phones, panel: Feed) -> None:
        self._app, self._codes, self._phones, self._panel = app, codes, phones, panel
        self._recent: deque[tuple[tuple[str, str], str]] = deque(maxlen=8)
        self._one_at_a_time = asyncio.Lock()

    async def page(self, request: Request) -> Response:
        # Opening the QR code's link only fills the form in: a link preview must not spend a code.
        if request.method != "POST":
            return _page(self._app, 200, request.query_params.get("code", "")[:6])
        form = parse_qs((await read_body(request)).decode(errors="replace"))
        code, visit = (form.get(key, [""])[0] for key in ("code", "visit"))
        async with self._one_at_a_time:
            # A second tap sends the form again, and the browser drops the answer to the first.
            token = dict(self._recent).get((code, visit)) or await self._pair(code, request)
            if not token:
                return _page(self._app, 403, error=_WRONG)
            self._recent.extend([((code, visit), token)] if len(visit) >= 16 else ())
        response = RedirectResponse("/panel", 303)
        response.set_cookie(COOKIE, token, max_age=400 * 86_400, httponly=True, samesite="lax")
        return response

    async def _pair(self, code: str, request: Request) -> str:
        """The new phone's token, or nothing for a wrong code."""
        seat, spent = self._codes.admit(code)
        if spent:
            self._app.loop.ask(EndPairing(frozenset(spent), seat))
        if seat is None:
            return ""
        agent = request.headers.get("user-agent", "")
        kind = next((kind for kind in _KINDS if kind in agent), "Browser")
        token = await run_in_threadpool(self._phones.add, kind, seat)
        self._panel.notify()
        return token


def _page(app: App, status: int, code: str = "", error: Text = "") -> Response:
    say = language(spoken := app.loop.view.settings.language)
    fields = _WORDS | {"language": spoken, "code": code, "error": error}
    text = _PAGE.substitute(
        {key: html.escape(say(text)) for key, text in fields.items()}, visit=secrets.token_hex(16)
    )
    return HTMLResponse(text, status, {"Content-Security-Policy": _POLICY})
