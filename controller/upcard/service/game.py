"""The game loop: inputs from one queue go to the table, and its view goes to the displays."""

import logging
import queue
import threading
from collections import deque
from collections.abc import Callable

from upcard.table.debounce import Edge
from upcard.table.events import Remark
from upcard.table.table import Table
from upcard.table.timing import Millis
from upcard.table.view import View
from upcard.table.viewing import view_of

log = logging.getLogger(__name__)
_REMARKS_KEPT = 80


class Game:
    def __init__(self, table: Table, show: Callable[[View], None]) -> None:
        self.table = table
        self.bell = threading.Event()
        # Other threads read these two, so each is replaced whole and never changed.
        self.view = view_of(table)
        self.remarks: tuple[str, ...] = ()
        self._show = show
        self._inbox: queue.SimpleQueue[Edge] = queue.SimpleQueue()
        show(self.view)

    def post(self, edge: Edge) -> None:
        """From any thread."""
        self._inbox.put(edge)
        self.bell.set()

    def step(self, now: Millis) -> Millis:
        for _ in range(self._inbox.qsize()):
            self.table.feel(self._inbox.get())
        deadline = self.table.step(now)
        self._tell([event for event in self.table.take_events() if isinstance(event, Remark)])
        if (view := view_of(self.table)) != self.view:
            self.view = view
            self._show(view)
        return deadline

    def _tell(self, remarks: list[Remark]) -> None:
        for remark in remarks:
            log.log(logging.WARNING if remark.warning else logging.INFO, "%s", remark.text)
        if remarks:
            self.remarks = tuple(deque([*self.remarks, *(r.text for r in remarks)], _REMARKS_KEPT))
