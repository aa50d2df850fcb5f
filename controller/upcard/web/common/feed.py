"""Pushes a page's state to every open copy of the page, as it changes."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

from starlette.websockets import WebSocket, WebSocketDisconnect

from upcard.contract.events import Update

State: TypeAlias = dict[str, Any]
Share: TypeAlias = Callable[[State], State | None]
# Seconds. The wait gathers a burst of changes into one message, and lets the displays go first.
GATHER, HEARTBEAT = 0.02, 5


class Feed:
    """Owns the latest state, and a signal for each page that is waiting for the next."""

    def __init__(self, read: Callable[[], State]) -> None:
        self._read = read
        self._state: State = {}
        self._pages: set[asyncio.Event] = set()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._refresh_due = False

    def notify(self, update: Update | None = None) -> None:
        """From any thread: the state may have changed."""
        if self._loop and self._pages and not self._refresh_due:
            self._refresh_due = True
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self._loop.call_later, GATHER, self._refresh)

    async def serve(self, socket: WebSocket, share: Share = lambda state: state) -> None:
        """For a page that only listens: pushes until it is closed."""
        sending = asyncio.create_task(self.push(socket, share))
        try:
            while (await socket.receive())["type"] == "websocket.receive":
                pass
        finally:
            sending.cancel()

    async def push(self, socket: WebSocket, share: Share = lambda state: state) -> None:
        """Sends the parts of this page's `share` that change, until it is cancelled or has none.

        Nothing queues for a page that stalls. An empty message tells it that the table is there.
        """
        self._loop = loop = asyncio.get_running_loop()
        self._pages.add(changed := asyncio.Event())
        sent: State = {}
        beat_at = loop.time()
        try:
            while True:
                if beat_due := loop.time() >= beat_at:
                    self._refresh()
                changed.clear()
                if (state := share(self._state)) is None:
                    break
                parts = {k: v for k, v in state.items() if k not in sent or sent[k] != v}
                if parts or beat_due:
                    sent, beat_at = state, loop.time() + HEARTBEAT
                    await socket.send_json(parts)
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(beat_at):
                        await changed.wait()
            await socket.close(1008)
        except (WebSocketDisconnect, RuntimeError):
            pass
        finally:
            self._pages.remove(changed)

    def _refresh(self) -> None:
        self._refresh_due = False
        self._state = self._read()
        for page in self._pages:
            page.set()
