"""Keeps other web sites from reaching the table through a visitor's browser."""

import ipaddress
from collections.abc import Callable
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from upcard.runtime.network import own_name

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.removesuffix(".") == "localhost"


def is_this_computer(host: str) -> bool:
    """Any address will do: rebinding needs a name that someone else controls."""
    try:
        return bool(ipaddress.ip_address(host))
    except ValueError:
        name, _, domain = host.removesuffix(".").partition(".")
        return name in (own_name(), "localhost") and domain in ("", "local", "lan", "home.arpa")


class Guard:
    """Checks Host against DNS rebinding, and Origin against cross-site requests."""

    def __init__(self, app: ASGIApp, is_ours: Callable[[str], bool]) -> None:
        self._app, self._is_ours = app, is_ours

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        if (refusal := self._refusal(Headers(scope=scope))) is None:
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await PlainTextResponse(refusal, 403)(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        try:
            name = None if "@" in host else urlsplit(f"//{host}").hostname
        except ValueError:
            name = None
        if name is None or not self._is_ours(name):
            return "Upcard does not answer to this host name. Use the address that it gave you."
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return "Upcard does not answer requests from other sites."
        return None
