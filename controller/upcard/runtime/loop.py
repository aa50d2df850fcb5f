"""The game loop: commands go to the table, the table to the disk, and updates to subscribers."""

import queue
import threading
from concurrent.futures import Future

from upcard.contract.commands import Command, DiskStatus, Edge, FromOperator
from upcard.contract.events import Event, Requests, Subscriber, Update
from upcard.contract.message import Message
from upcard.contract.timing import NEVER, SECOND, Clock, Millis
from upcard.contract.view import Phase
from upcard.errors import UpcardError
from upcard.runtime.log import Health
from upcard.runtime.persistence import Persistence
from upcard.runtime.systemd import Watchdog
from upcard.storage.files import DiskError
from upcard.table.table import Table

RETRY_AFTER: Millis = 2 * SECOND


class GameLoop:
    """Owns the table, the view that is published, and its subscribers."""

    def __init__(
        self, table: Table, persistence: Persistence, health: Health, clock: Clock
    ) -> None:
        self.wakeup = threading.Event()
        self.view = table.view()  # replaced whole, so that any thread may read it
        self.subscribers: list[Subscriber] = []  # called on this thread, so they must not block
        self._table, self._persistence, self._health = table, persistence, health
        self._inbox = queue.SimpleQueue[tuple[Millis, Command, Future[None] | None]]()
        self._clock, self._watchdog = clock, Watchdog()
        self._requests = Requests()
        self._events: list[Event] = []  # to be published
        self._opened = self._published = False
        self._save_at: Millis = 0
        self._disk_problem: Message | None = None

    def post(self, command: Command, future: Future[None] | None = None) -> None:
        """From any thread."""
        self._inbox.put(
            (command.at if isinstance(command, Edge) else self._clock(), command, future)
        )
        self.wakeup.set()

    def ask(self, command: FromOperator) -> Future[None]:
        """From any thread. The future is done once the command is refused, or saved and shown."""
        self.post(command, future := Future[None]())
        return future

    def step(self, now: Millis) -> Millis:
        stepped, accepted = False, []
        for at, command, future in [self._inbox.get() for _ in range(self._inbox.qsize())]:
            # Each is handled as of when it came, so that a loop that runs late changes no outcome.
            stepped |= self._step_table(at)
            if future is None:
                self._events += self._health.note(command)
                self._table.handle(command, at)
            elif self._obey(command, future, at):
                accepted.append(future)
        if self._step_table(now) or stepped or now >= self._save_at:
            self._save(now)
            self._publish()
        for future in accepted:
            if self._disk_problem:
                future.set_exception(DiskError("That is not saved yet: the disk is refusing."))
            else:
                future.set_result(None)
        self._persistence.back_up()
        return min(self._table.deadline(), self._save_at, self._watchdog.feed(now))

    def _step_table(self, now: Millis) -> bool:
        stepped = False
        while self._table.deadline() <= now:
            self._table.step(now)
            stepped = True
        return stepped

    def _obey(self, command: Command, future: Future[None], now: Millis) -> bool:
        if not future.set_running_or_notify_cancel():
            return False
        try:
            if self._disk_problem:
                raise DiskError("Nothing can change until the table can save again.")
            self._table.handle(command, now)
        except UpcardError as error:
            future.set_exception(error)
        return not future.done()

    def _save(self, now: Millis) -> None:
        if self._disk_problem and now < self._save_at:
            return
        table, problem, self._save_at = self._table, None, NEVER
        try:
            if not self._opened:
                table.restore(*self._persistence.load(), now)
                table.step(now)
                self._opened = True
            self._events += self._persistence.save(table.snapshot(), table.take_events())
        except DiskError as error:
            problem, self._save_at = error.args[0], now + RETRY_AFTER
        if problem != self._disk_problem:
            self._disk_problem = problem
            table.handle(DiskStatus(problem), now)
            self._events += table.take_events()

    def _publish(self) -> None:
        view, requests = self._table.view(), self._table.requests()
        if self._disk_problem:  # the table is ahead of the disk, so show none of it
            view = self.view._replace(phase=Phase.PAUSED, pause=view.pause, light=view.light)
            requests = self._requests  # and move no card
        if self._events or (view, requests) != (self.view, self._requests) or not self._published:
            update = Update(view, tuple(self._events), requests)
            self.view, self._requests, self._events, self._published = view, requests, [], True
            for subscriber in self.subscribers:
                subscriber(update)
