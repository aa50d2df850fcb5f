"""The game loop: inputs from one queue go to the table, then to the disk, then to the displays."""

import logging
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from typing import TypeAlias

from upcard.blackjack.situation import Situation
from upcard.contract.events import Remark
from upcard.contract.shoe import Command
from upcard.contract.timing import Millis
from upcard.contract.view import Phase, View
from upcard.devices.displays.scheduler import Troubles
from upcard.devices.shoe.link import ShoeReply
from upcard.errors import UpcardError
from upcard.runtime.persistence import Persistence
from upcard.runtime.systemd import Watchdog
from upcard.storage.errors import DiskError
from upcard.storage.store import Store
from upcard.table.coach import Advice
from upcard.table.dealing.physical import RealDealer
from upcard.table.input.debounce import Edge
from upcard.table.pause import Cause
from upcard.table.presenter import view_of
from upcard.table.table import Table

log = logging.getLogger(__name__)
News: TypeAlias = Edge | Troubles | ShoeReply | Advice
_REMARKS_KEPT = 80


class GameLoop:
    def __init__(self, table: Table, store: Store, show: Callable[[View], None]) -> None:
        self.table = table
        self.wakeup = threading.Event()
        # Other threads read these four, so each is replaced whole and never changed.
        self.view = view_of(table)
        self.remarks: tuple[str, ...] = ()
        self.troubles: Troubles = {}
        self.shoe_trouble = ""
        self.command_shoe: Callable[[Command | None], None] = lambda command: None
        self.want_advice: Callable[[tuple[Situation, ...]], None] = lambda situations: None
        self._keeper = Persistence(store, table)
        self._watchdog = Watchdog()
        self._show = show
        self._shown = False
        self._inbox: queue.SimpleQueue[News] = queue.SimpleQueue()
        self._deeds: queue.SimpleQueue[tuple[Callable[[Table], None], Future[None]]] = (
            queue.SimpleQueue()
        )

    def post(self, news: News) -> None:
        """From any thread."""
        self._inbox.put(news)
        self.wakeup.set()

    def ask(self, deed: Callable[[Table], None]) -> Future[None]:
        """From any thread. The future is done once the deed is saved and shown."""
        self._deeds.put((deed, future := Future[None]()))
        self.wakeup.set()
        return future

    def step(self, now: Millis) -> Millis:
        for _ in range(self._inbox.qsize()):
            if isinstance(news := self._inbox.get(), Edge):
                self.table.feel(news)
            elif isinstance(news, Advice):
                self.table.coach.learn(news)
            elif isinstance(news, ShoeReply):
                self._hear_shoe(news, now)
            else:
                self._note_troubles(news, now)
        self.table.step(now)
        done = self._do_deeds(now)
        remarks = self._keeper.keep(now)
        view = view_of(self.table)
        if remarks is None:  # the table is ahead of the disk, so show none of it
            view = replace(self.view, phase=Phase.PAUSED, pause=view.pause, light=view.light)
        elif isinstance(dealer := self.table.dealer, RealDealer) and dealer.dispenser:
            self.command_shoe(dealer.dispenser.command)  # a card moves only once it is saved
        self._tell((remarks or []) + _remarks_on_change(self.view, view))
        if view != self.view or not self._shown:
            self.view, self._shown = view, True
            self._show(view)
        for future in done:
            if remarks is None:
                future.set_exception(DiskError("That is not saved yet: the disk is refusing."))
            else:
                future.set_result(None)
        asked = self.table.play.situations().values() if self.table.play else ()
        self.want_advice(self.table.coach.unweighed(list(asked)))
        self._keeper.back_up()
        return min(self.table.deadline(), self._keeper.retry_at, self._watchdog.feed(now))

    def _do_deeds(self, now: Millis) -> list[Future[None]]:
        done = []
        for _ in range(self._deeds.qsize()):
            deed, future = self._deeds.get()
            if not future.set_running_or_notify_cancel():
                continue
            try:
                if Cause.DISK in self.table.pauses:
                    raise DiskError("Nothing can change until the table can save again.")
                deed(self.table)
            except UpcardError as error:
                future.set_exception(error)
            else:
                self.table.step(now)
                done.append(future)
        return done

    def _hear_shoe(self, news: ShoeReply, now: Millis) -> None:
        trouble = news.cause and "The shoe does not answer. Check its USB cable."
        if trouble != self.shoe_trouble:
            self._tell(
                [Remark(f"{trouble} ({news.cause})" if trouble else "The shoe is back", True)]
            )
            self.shoe_trouble = trouble
        dealer = self.table.dealer
        if isinstance(dealer, RealDealer) and dealer.dispenser and news.command:
            dealer.hear(news.report, now)

    def _note_troubles(self, troubles: Troubles, now: Millis) -> None:
        # A lost multiplexer is one trouble, however many displays it takes with it.
        before, after = dict.fromkeys(self.troubles.values()), dict.fromkeys(troubles.values())
        self._tell([Remark(t.begins, warning=True) for t in after if t not in before])
        self._tell([Remark(t.ends, warning=True) for t in before if t not in after and t.ends])
        self.troubles = troubles
        self.table.step(now)
        self.table.see_blind(frozenset(troubles))

    def _tell(self, remarks: list[Remark]) -> None:
        for remark in remarks:
            log.log(logging.WARNING if remark.warning else logging.INFO, "%s", remark.text)
        if remarks:
            self.remarks = (*self.remarks, *(remark.text for remark in remarks))[-_REMARKS_KEPT:]


def _remarks_on_change(before: View, view: View) -> list[Remark]:
    remarks = [Remark("The shoe is shuffled")] * (view.shuffled and not before.shuffled)
    if view.pause and view.pause != before.pause and not view.pause.routine:
        remarks.append(Remark(f"Paused: {view.pause.title}. {view.pause.text}", warning=True))
    elif before.phase is Phase.PAUSED and view.phase is not Phase.PAUSED:
        remarks.append(Remark("Play goes on", warning=True))
    return remarks
