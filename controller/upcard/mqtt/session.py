"""A table's time on the broker, from one connection to its loss."""

import math
import time
from collections.abc import Callable, Iterable

from upcard.config.broker import Broker
from upcard.mqtt.connection import KEEP_ALIVE, Connection, Letter
from upcard.mqtt.floor import Floor
from upcard.mqtt.names import WANTED
from upcard.mqtt.publisher import ONLINE_LASTS, Publisher
from upcard.mqtt.topics import OFFLINE, RETAINED, Topic
from upcard.mqtt.updates import Updates

# Seconds.
GATHER = 0.05  # so that the displays go first, and a burst of changes is one message
REDRAW_EVERY, SAVE_EVERY = 0.2, 30
RIVAL_LASTS = 20  # it asks for the name more often than that
# What is read in a second, at most. The rest waits at the broker.
LETTER_RATE, BYTE_RATE = 1000, 1_000_000


class _Timer:
    """Is due at first, and then so many seconds after it last was."""

    def __init__(self, seconds: float) -> None:
        self.at, self._seconds = 0.0, seconds

    def is_due(self, now: float) -> bool:
        if due := now >= self.at:
            self.at = now + self._seconds
        return due


class Session:
    """Owns a connection.

    Nothing new is sent until the broker has taken the last, so a slow one costs no memory.
    """

    def __init__(
        self,
        broker: Broker,
        publisher: Publisher,
        updates: Updates,
        floor: Floor,
        on_floor: Callable[[], None],
    ) -> None:
        self._publisher, self._updates = publisher, updates
        self._floor, self._on_floor, self._floor_changed = floor, on_floor, False
        self._ask, self._is_asked, self._rival_until = Topic.ASK.of(broker.name), False, 0.0
        self._own = {topic.of(broker.name) for topic in RETAINED}
        self._repeat, self._save, self._redraw = map(
            _Timer, (ONLINE_LASTS / 3, SAVE_EVERY, REDRAW_EVERY)
        )
        self._send_at, self._read_until = math.inf, 0.0
        will = Letter(Topic.STATUS.of(broker.name), OFFLINE, retain=True)
        self._connection = Connection(broker, self._receive, will)

    @property
    def has_rival(self) -> bool:
        """Another table wants this one's name."""
        return time.monotonic() < self._rival_until

    @property
    def is_up_to_date(self) -> bool:
        return self._connection.is_idle and not self._has_news

    def begin(self, first: Iterable[Letter]) -> None:
        self._floor.start_afresh()
        self._updates.take()
        self._send([*first, *self._publisher.introduction(self._updates.latest)])
        self._connection.subscribe(self._ask, *(topic.of("+") for topic in RETAINED))
        self._connection.finish()

    def step(self) -> None:
        """Sends what is due, and then waits for the broker, the game or the next thing due."""
        now, publisher = time.monotonic(), self._publisher
        if self._is_asked:
            self._is_asked = False
            self._send([publisher.answer()])
        if self._connection.is_idle:
            self._send_what_is_due(now)
        if self._floor_changed and self._redraw.is_due(now):
            self._floor_changed = False
            self._on_floor()
        until = min(now + KEEP_ALIVE / 4, self._redraw.at if self._floor_changed else math.inf)
        if self._connection.is_idle and self._has_news:
            until = min(until, self._send_at, now + GATHER)
        self._connection.serve(until - now, self._updates.wakeup)
        self._updates.clear_wakeup()
        if self._connection.is_idle:
            publisher.note_taken()

    def close(self) -> None:
        self._connection.close()
        self._publisher.outbox.save()

    @property
    def _has_news(self) -> bool:
        return bool(self._updates) or self._publisher.history_due

    def _send_what_is_due(self, now: float) -> None:
        publisher, updates = self._publisher, self._updates
        if self._repeat.is_due(now):
            self._send([publisher.online()])
        if not self._has_news:
            if self._save.is_due(now):
                publisher.outbox.save()
            return
        self._send_at = min(self._send_at, now + GATHER)
        if self._send_at <= now:
            self._send_at = math.inf
            self._send(publisher.of_play(updates.take() or [updates.latest]))
            if updates.stored or publisher.history_due:
                updates.stored = False
                self._send(publisher.of_history())

    def _send(self, letters: Iterable[Letter]) -> None:
        for letter in letters:
            self._connection.publish(letter)

    def _receive(self, letter: Letter) -> None:
        now = time.monotonic()
        if letter.topic != self._ask:
            self._floor.take(letter, now)
            self._floor_changed = True
            if letter.topic in self._own and letter.payload in (b"", OFFLINE):
                self._repeat.at = 0  # someone has cleared the broker, and this table is still here
                self._publisher.say_again()
        elif not letter.retain:
            self._is_asked = True
            if letter.payload == WANTED:
                self._rival_until = now + RIVAL_LASTS
        cost = max(1 / LETTER_RATE, len(letter.payload) / BYTE_RATE)
        self._read_until = max(self._read_until, now - 1) + cost
        if self._read_until > now:
            time.sleep(self._read_until - now)
