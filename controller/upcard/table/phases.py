"""The table's phases. Each holds the state that exists only while it lasts.

The phase of a round in play is in round_runner.py, and the transitions are in table.py.
"""

from collections.abc import Collection, Iterable, Mapping
from enum import IntEnum, auto

from upcard.blackjack.box import Wager
from upcard.blackjack.round import Round
from upcard.contract.prompt import Action, Offer, Pause, Prompt
from upcard.contract.timing import COUNTDOWN, NEVER, SECOND, Millis, next_count
from upcard.table import prompts
from upcard.table.dealing.source import CardSource
from upcard.table.seats.bank import Bank
from upcard.table.seats.seat import Player, Seat

QUICK_DEAL: Millis = 2 * SECOND
REGULAR_FOR = 3  # rounds for which the deal waits for a seat that has played


class TablePhase:
    """What every phase does. The defaults suit one in which nobody is asked anything."""

    round: Round | None = None  # in play
    last_round: Round | None = None  # settled, and still on show
    deal_at: Millis = NEVER
    runs_when_paused = False

    def prompt(self, seat: Seat) -> Prompt:
        return prompts.NOTHING

    def choose(self, seat: Seat, offer: Offer, now: Millis) -> None:
        """Acts on an offer, if it is one of this phase's."""

    def on_touch(self, now: Millis) -> None:
        """A button went down at some seat."""

    def on_pause(self) -> None: ...

    def on_resume(self, now: Millis) -> None: ...

    def deadline(self, now: Millis) -> Millis:
        return NEVER


class Closed(TablePhase):
    """Nothing has been read from the disk yet."""


class Results(TablePhase):
    """Owns how long a finished round stays before betting opens."""

    runs_when_paused = True

    def __init__(self, last_round: Round | None, until: Millis) -> None:
        self.last_round, self._until = last_round, until

    def deadline(self, now: Millis) -> Millis:
        return self._until


class Betting(TablePhase):
    """Owns who is ready, and when the deal starts."""

    def __init__(self, last_round: Round | None, seats: Collection[Seat], bank: Bank) -> None:
        self.last_round, self._seats, self._bank = last_round, seats, bank
        self._ready_at: dict[Player, Millis] = {}  # by player, so that a successor is not ready
        self._countdown_ends: Millis = NEVER

    def is_ready(self, seat: Seat) -> bool:
        return seat.player in self._ready_at

    def unready(self, seats: Iterable[Seat]) -> None:
        for seat in seats:
            self._ready_at.pop(seat.player, None)

    def prompt(self, seat: Seat) -> Prompt:
        return (
            prompts.SIT_HERE
            if seat.player.bot
            else self._bank.prompt(seat.player, self.is_ready(seat))
        )

    def choose(self, seat: Seat, offer: Offer, now: Millis) -> None:
        if offer.action is Action.READY:
            self._ready_at[seat.player] = now
        elif offer.action is Action.BUY_IN:
            self._bank.buy_in(seat)
        elif offer.action in (Action.NEXT_BET, Action.SIT_OUT, Action.OPEN_MENU):
            self.unready([seat])
        if offer.action is Action.NEXT_BET:
            self._bank.next_bet(seat.player)

    def on_pause(self) -> None:
        self._ready_at.clear()  # they may not be there when play goes on

    def deadline(self, now: Millis) -> Millis:
        return next_count(now, self.deal_at)

    def wagers(self) -> list[Wager]:
        return [self._bank.wager(s) for s in self._seats if self.is_ready(s) or s.player.bot]

    def set_deal_time(self, rounds: int, cold: bool, now: Millis) -> None:
        people = [seat for seat in self._seats if seat.has_buttons and not seat.player.bot]
        ready = [self._ready_at[seat.player] for seat in people if self.is_ready(seat)]
        if not ready:
            only_computers = not people and any(seat.player.bot for seat in self._seats)
            self.deal_at = min(self.deal_at, now + QUICK_DEAL) if only_computers else NEVER
            self._countdown_ends = NEVER
            return
        self._countdown_ends = min(self._countdown_ends, min(ready) + COUNTDOWN)
        awaited = any(
            seat.active_in is not None and rounds - seat.active_in < REGULAR_FOR
            for seat in people
            if not self.is_ready(seat)
        )
        if len(ready) == len(people):
            self.deal_at = max(ready)
        elif cold or awaited:
            self.deal_at = self._countdown_ends
        else:
            self.deal_at = min(self._countdown_ends, max(ready) + QUICK_DEAL)


class Cause(IntEnum):
    """Who has paused the game. Of several, the first is shown."""

    DISK = auto()
    OPERATOR = auto()
    SOURCE = auto()


class Pauses(dict[Cause, Pause]):
    """The pauses in force. They lie over the phase, which goes on from where it was."""

    @property
    def shown(self) -> Pause | None:
        return self[min(self)] if self else None


def can_undo(phase: TablePhase, source: CardSource, bank: Bank, seats: Mapping[int, Seat]) -> bool:
    computers = [number for number, seat in seats.items() if seat.player.bot]
    if phase.round:
        return source.can_undo(phase.round, computers)
    if (settled := phase.last_round) is None or not source.can_undo(settled, computers):
        return False
    return all(n in seats and bank.can_reverse(settled, seats[n]) for n in settled.boxes)
