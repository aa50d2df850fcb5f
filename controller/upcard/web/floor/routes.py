"""The floor's routes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from starlette.responses import FileResponse
from starlette.routing import BaseRoute, Route, WebSocketRoute

from upcard.runtime.app import App
from upcard.web.board.routes import Board
from upcard.web.common.feed import Feed
from upcard.web.floor.state import floor_state


class FloorPage:
    """Serves the page, and the feed that every screen on the floor shares."""

    def __init__(self, app: Callable[[], App], board: Board) -> None:
        self._board = board
        self.feed = Feed(lambda: floor_state(app()))

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/board/floor", lambda _: FileResponse(Path(__file__).with_name("floor.html"))),
            WebSocketRoute("/board/floor/live", partial(self._board.show, self.feed)),
        ]
