"""Runs workers from one thread, jumping from deadline to deadline."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from upcard.contract.timing import Millis
from upcard.runtime.threads import Worker


class VirtualTime:
    """Runs the workers by a clock that moves only when it is told to."""

    def __init__(self) -> None:
        self.now: Millis = 0
        self._deadlines: dict[Worker, Millis] = {}

    def clock(self) -> Millis:
        return self.now

    @contextmanager
    def running(self, workers: Mapping[str, Worker]) -> Iterator[None]:
        self._deadlines |= dict.fromkeys(workers.values(), self.now)
        try:
            yield
        finally:
            for worker in workers.values():
                del self._deadlines[worker]

    def skip(self, span: Millis) -> None:
        """Time passes, and no worker runs."""
        self.now += span

    def wait(self, span: Millis) -> None:
        end = self.now + span
        while True:
            due = (w for w, at in self._deadlines.items() if at <= self.now or w.wakeup.is_set())
            if worker := next(due, None):
                worker.wakeup.clear()
                self._deadlines[worker] = worker.step(self.now)
            elif self.now < end:
                self.now = min([end, *self._deadlines.values()])
            else:
                return
