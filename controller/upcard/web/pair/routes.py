"""/pair, where a phone becomes a host: by the host code, or by asking a host."""

import asyncio
import html
import secrets
from collections import deque
from collections.abc import Callable
from pathlib import Path
from string import Template
from typing import Literal, TypeAlias

from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from upcard.config.checks import MAX_NAME, read_name
from upcard.contract.message import Message, Text
from upcard.contract.records import TypedRecord
from upcard.errors import InputError
from upcard.languages import LANGUAGES, language
from upcard.runtime.app import App
from upcard.storage.host_code import read_code
from upcard.storage.phones import Phones, fingerprint
from upcard.web.common.bodies import answer, read_form
from upcard.web.common.roles import COOKIES_LAST, HOST_COOKIE, Hosts, guest_of, phone_of
from upcard.web.pair.host_requests import LOCKED, Asker, HostRequests, guest_at_table
from upcard.web.pair.wrong_codes import WrongCodes

_PAGE = Template(Path(__file__).with_name("pair.html").read_text("utf-8"))
_WORDS: dict[str, Text] = {
    "title": Message("Become a host"),
    "ask_title": Message("Ask a host"),
    "name": Message("Your name"),
    "ask": Message("Ask"),
    "waiting": Message("Waiting for a host. They will see this number:"),
    "denied": Message("The host said no."),
    "lapsed": Message("Nobody answered. You can ask again."),
    "locked": LOCKED,
    "code_title": Message("Is this your table?"),
    "label": Message("Host code"),
    "where": Message("To see the code, run “upcard pair” on the table's computer."),
    "pair": Message("Pair"),
    "play": Message("Take a seat"),
}
_WRONG = Message("That is not the host code. Check it, and try again.")
_NO_NAME = Message("Type a name of up to {most} letters.", most=MAX_NAME)
_KINDS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")
_VISIT_BYTES = 16


Standing: TypeAlias = Literal["host", "waiting", "denied", "locked", "new"]


class PairingStatus(TypedRecord, frozen=True):
    """Where a phone stands, for a page that waits for a host's answer."""

    status: Standing


class PairingForm(TypedRecord, frozen=True):
    """Either of the page's forms. One has the host code, and the other a name."""

    visit: str = ""
    code: str = ""
    name: str = ""


class PairingPage:
    """Gives a phone a token. It is a host's at once with the code, and otherwise on approval."""

    def __init__(
        self,
        app: Callable[[], App],
        hosts: Hosts,
        phones: Phones,
        requests: HostRequests,
        on_change: Callable[[], None],
    ) -> None:
        self._app = app
        self._hosts = hosts
        self._phones = phones
        self._requests = requests
        self._on_change = on_change
        # A second tap sends a form again, and the browser drops the answer to the first. So each
        # form has a random `visit`, and gets the same token again.
        self._paired: deque[tuple[str, str]] = deque(maxlen=8)
        self._asked: deque[tuple[str, str]] = deque(maxlen=8)
        self._one_at_a_time = asyncio.Lock()
        self._wrong_codes = WrongCodes()

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/pair", self._page),
            Route("/pair", self._take_code, methods=["POST"]),
            Route("/pair/ask", self._ask, methods=["POST"]),
            Route("/pair/status", self._status),
        ]

    def form(
        self,
        request: HTTPConnection,
        status: int,
        *,
        typed: str = "",
        code_error: Text = "",
        ask_error: Text = "",
    ) -> Response:
        spoken = self._language(request)
        own = self._requests.of_phone(phone_of(request))
        guest = guest_at_table(self._app().loop.view, guest_of(request))
        fields = _WORDS | {
            "language": spoken,
            "status": self._standing(request),
            "mark": str(own.mark) if own else "",
            "guest": guest.name if guest else "",
            "readonly": "readonly" if guest else "",
            "typed": typed,
            "code_error": code_error,
            "ask_error": ask_error,
            "visit": secrets.token_hex(_VISIT_BYTES),
        }
        say = language(spoken)
        texts = {key: html.escape(say(text)) for key, text in fields.items()}
        return HTMLResponse(_PAGE.substitute(texts), status, {"Cache-Control": "no-store"})

    async def _page(self, request: Request) -> Response:
        return self.form(request, 200)

    async def _status(self, request: Request) -> Response:
        return answer(PairingStatus(self._standing(request)))

    def _standing(self, request: HTTPConnection) -> Standing:
        if self._hosts.include(request):
            return "host"
        own = self._requests.of_phone(phone_of(request))
        if own:
            return "denied" if own.denied else "waiting"
        return "locked" if self._requests.are_locked else "new"

    async def _take_code(self, request: Request) -> Response:
        form = await read_form(request, PairingForm)
        visit = form.visit
        code = read_code(self._app().folder)
        if code is None or not code.matches(form.code):
            await self._wrong_codes.hold(request, _address(request))
            return self.form(request, 403, typed=form.code, code_error=_WRONG)
        async with self._one_at_a_time:
            token = dict(self._paired).get(visit, "")
            if fingerprint(token) not in self._phones.known:
                token = secrets.token_urlsafe(32)
                await run_in_threadpool(self._phones.add, fingerprint(token), _kind(request))
                _remember(self._paired, visit, token)
        own = self._requests.of_phone(phone_of(request))
        if own:
            self._requests.remove(own)
        self._on_change()
        return _with_token(token, "/panel")

    async def _ask(self, request: Request) -> Response:
        form = await read_form(request, PairingForm)
        visit = form.visit
        back = f"/pair?language={self._language(request)}"
        if self._standing(request) in ("host", "waiting", "denied"):
            return RedirectResponse(back, 303)
        token = dict(self._asked).get(visit, "")
        if not self._requests.of_phone(fingerprint(token)):
            # Never a token that the phone brought, which someone else may have planted or seen.
            token = secrets.token_urlsafe(32)
            try:
                self._requests.add(self._asker(request, token, form.name))
            except InputError as error:
                return self.form(request, 403, ask_error=error.args[0])
            _remember(self._asked, visit, token)
            self._on_change()
        return _with_token(token, back)

    def _asker(self, request: Request, token: str, typed: str) -> Asker:
        guest = guest_at_table(self._app().loop.view, guest_of(request))
        return Asker(
            phone=fingerprint(token),
            address=_address(request),
            kind=_kind(request),
            name=guest.name if guest else _typed_name(typed),
            guest=guest_of(request),
        )

    def _language(self, request: HTTPConnection) -> str:
        asked = request.query_params.get("language", "")
        return asked if asked in LANGUAGES else self._app().loop.view.settings.language


def _typed_name(typed: str) -> str:
    try:
        name = read_name(typed)
    except InputError:
        raise InputError(_NO_NAME) from None
    if not name:
        raise InputError(_NO_NAME)
    return name


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


def _kind(request: Request) -> str:
    agent = request.headers.get("user-agent", "")
    return next((kind for kind in _KINDS if kind in agent), "Browser")


def _remember(visits: deque[tuple[str, str]], visit: str, token: str) -> None:
    if len(visit) == 2 * _VISIT_BYTES:  # a shorter one could be guessed
        visits.append((visit, token))


def _with_token(token: str, path: str) -> Response:
    response = RedirectResponse(path, 303)
    response.set_cookie(HOST_COOKIE, token, max_age=COOKIES_LAST, httponly=True, samesite="lax")
    return response
