"""What stays on the laptop when the simulator is shared with the network."""

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from upcard.web.common.guard import is_loopback


def is_this_laptop(request: HTTPConnection) -> bool:
    """The name counts too: a proxy or a tunnel on the laptop connects from loopback for others."""
    ends = request.client and request.client.host, request.url.hostname
    return all(is_loopback(one or "") for one in ends)


class LaptopOnly:
    """In front of the wires and the faults, which not even a paired host may touch."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if is_this_laptop(HTTPConnection(scope)):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        elif scope["path"] == "/":
            await RedirectResponse("/panel")(scope, receive, send)
        else:
            await PlainTextResponse("That is only on the laptop.", 403)(scope, receive, send)
