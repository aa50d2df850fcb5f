"""Makes a host of a phone that was given the host code."""

import asyncio
import html
import secrets
from collections import deque
from collections.abc import Callable
from pathlib import Path
from string import Template
from urllib.parse import parse_qs

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from upcard.contract.message import Message, Text
from upcard.languages import language
from upcard.runtime.app import App
from upcard.storage.host_code import ensure_code, is_same_code
from upcard.storage.phones import Phones
from upcard.web.feed import Feed
from upcard.web.guard import read_body
from upcard.web.roles import COOKIES_LAST, HOST_COOKIE

_PAGE = Template(Path(__file__).with_name("pair.html").read_text("utf-8"))
_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'"
)
_WORDS: dict[str, Text] = {
    "title": Message("Pair with the table"),
    "label": Message("Code"),
    "pair": Message("Pair"),
    "play": Message("Take a seat"),
}
_WRONG = Message("That code is wrong or has run out. Check it, or get a new one.")
_LOCKED = Message("The host has locked pairing.")
_KINDS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


class PairingPage:
    """Trades the host code for a phone's token."""

    def __init__(self, app: Callable[[], App], phones: Phones, panel: Feed) -> None:
        self._app, self._phones, self._panel = app, phones, panel
        self._recent: deque[tuple[tuple[str, str], str]] = deque(maxlen=8)
        self._one_at_a_time = asyncio.Lock()

    async def page(self, request: Request) -> Response:
        # Opening the QR code's link only fills the form in: a link preview must not spend a code.
        if request.method != "POST":
            return self.form(200, request.query_params.get("code", "")[:19])
        form = parse_qs((await read_body(request)).decode(errors="replace"))
        code, visit = (form.get(key, [""])[0] for key in ("code", "visit"))
        async with self._one_at_a_time:
            # A second tap sends the form again, and the browser drops the answer to the first.
            token = dict(self._recent).get((code, visit)) or await self._pair(code, request)
            if not token:
                return self.form(403, error=_WRONG)
            self._recent.extend([((code, visit), token)] if len(visit) >= 16 else ())
        response = RedirectResponse("/panel", 303)
        response.set_cookie(HOST_COOKIE, token, max_age=COOKIES_LAST, httponly=True, samesite="lax")
        return response

    def form(self, status: int, code: str = "", error: Text = "") -> Response:
        say = language(spoken := self._app().loop.view.settings.language)
        error = _LOCKED if self._is_locked else error
        fields = _WORDS | {"language": spoken, "code": code, "error": error}
        texts = {key: html.escape(say(text)) for key, text in fields.items()}
        text = _PAGE.substitute(texts, visit=secrets.token_hex(16))
        return HTMLResponse(text, status, {"Content-Security-Policy": _POLICY})

    @property
    def _is_locked(self) -> bool:
        view = self._app().loop.view
        return (view.next_settings or view.settings).lock_pairing

    async def _pair(self, code: str, request: Request) -> str:
        """The new phone's token, or nothing for a wrong code."""
        if not is_same_code(code, ensure_code(self._app().folder).code):
            return ""
        agent = request.headers.get("user-agent", "")
        kind = next((kind for kind in _KINDS if kind in agent), "Browser")
        token = await run_in_threadpool(self._phones.add, kind, 0)
        self._panel.notify()
        return token
