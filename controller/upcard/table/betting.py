"""The two phases between rounds: the results, and then betting.

The deal waits for the first READY. It then comes at once if nobody else could join, in a moment if
those who could have not been playing, and otherwise after the countdown. A press by someone who is
still choosing stretches the countdown, up to a limit.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from upcard.blackjack.box import Wager
from upcard.blackjack.round import Round
from upcard.contract.prompt import Action, Offer, Prompt, Topic
from upcard.contract.timing import NEVER, SECOND, Millis, next_count
from upcard.contract.view import Phase
from upcard.table import prompts
from upcard.table.phases import TablePhase
from upcard.table.seats.bank import Bank
from upcard.table.seats.player import Player
from upcard.table.seats.seat import Seat

QUICK_DEAL: Millis = 2 * SECOND
AFTER_A_PRESS: Millis = 5 * SECOND  # for a guest who is still choosing
TO_CLEAR_UP: Millis = 5 * SECOND
MOST_COUNTDOWNS = 3  # presses make the countdown at most so many times as long
_NOT_READY = (Action.NEXT_BET, Action.SIDE_BET, Action.SIT_OUT, Action.OPEN_MENU)


class Attendance(NamedTuple):
    """What decides how long the deal waits."""

    countdown: Millis
    rounds: int  # that have been dealt
    cold: bool  # anyone may be at the table, and not just those who played lately
    guest_at_the_door: bool  # who would have a seat, but for the host's answer


class BetweenRounds(TablePhase):
    """Notes who is ready for the next round."""

    def __init__(self, last_round: Round | None, bank: Bank) -> None:
        self.last_round = last_round
        self._bank = bank
        self._ready_at: dict[Player, Millis] = {}  # by player, so that a successor is not ready

    def is_ready(self, seat: Seat) -> bool:
        return seat.player in self._ready_at and not seat.is_leaving

    def unready(self, seats: Iterable[Seat]) -> None:
        for seat in seats:
            self._ready_at.pop(seat.player, None)

    def choose(self, seat: Seat, offer: Offer, now: Millis) -> None:
        if offer.action is Action.READY:
            self._ready_at[seat.player] = now
        elif offer.action in _NOT_READY:
            self.unready([seat])

    def on_pause(self) -> None:
        self._ready_at.clear()  # they may not be there when play goes on


class Results(BetweenRounds):
    """Keeps a finished round on show until betting opens."""

    runs_when_paused = True
    shown_as = Phase.RESULTS

    def __init__(self, last_round: Round | None, bank: Bank, until: Millis) -> None:
        super().__init__(last_round, bank)
        self._until = until

    def prompt(self, seat: Seat) -> Prompt:
        if seat.player.is_computer:
            return prompts.NOTHING
        return prompts.during_results(self._bank.prompt(seat.player, self.is_ready(seat)))

    def deadline(self, now: Millis) -> Millis:
        return self._until


class Betting(BetweenRounds):
    """Takes the bets, and decides when the deal starts."""

    def __init__(
        self,
        last_round: Round | None,
        bank: Bank,
        seats: Collection[Seat],
        ready: Iterable[Seat],
        now: Millis,
    ) -> None:
        super().__init__(last_round, bank)
        self._seats = seats
        self._ready_at = {seat.player: now for seat in ready}
        self._pressed_at: dict[Player, Millis] = {}
        self._counting_from: Millis = NEVER
        self._not_before = now

    def wait_for_the_dealer(self, now: Millis) -> None:
        """Those who were ready early must leave him time to pay, or to take back a wrong key."""
        if self._ready_at:
            self._not_before = now + TO_CLEAR_UP

    def keep_stakes(self, seats: Iterable[Seat]) -> None:
        """Their chips have changed. They stay ready only if they can stake what they agreed to."""
        for seat in seats:
            agreed = self._bank.bet(seat.player)
            self._bank.open_betting(seat)
            if self._bank.is_broke(seat.player) or self._bank.bet(seat.player) != agreed:
                self.unready([seat])

    def awaited(self) -> set[Player]:
        return {s.player for s in self._seats if s.has_a_person and self._may_yet_join(s)}

    def count_afresh(self, now: Millis) -> None:
        """For someone who has only just got the chance to bet."""
        self._ready_at = dict.fromkeys(self._ready_at, now)
        self._counting_from = now

    def prompt(self, seat: Seat) -> Prompt:
        if seat.player.is_computer:
            return prompts.SIT_HERE
        ready = self.is_ready(seat)
        prompt = self._bank.prompt(seat.player, ready)
        has_time = not (ready or seat.on_phone) and self.deal_at == NEVER
        return prompts.with_lesson(prompt) if seat.player.novice and has_time else prompt

    def choose(self, seat: Seat, offer: Offer, now: Millis) -> None:
        super().choose(seat, offer, now)
        if offer.action is Action.BUY_IN:
            self._bank.buy_in(seat)
        elif offer.action is Action.NEXT_BET:
            self._bank.change_bet(seat.player, offer.value)
            seat.show_bet(now)
        elif offer.action is Action.SIDE_BET:
            self._bank.change_side_bets(seat.player, offer.value)
            seat.show_bet(now)
        elif offer.action is Action.SIT_OUT:
            self._pressed_at.pop(seat.player, None)

    def on_touch(self, seat: Seat, now: Millis) -> None:
        self._pressed_at[seat.player] = now

    def deadline(self, now: Millis) -> Millis:
        return next_count(now, self.deal_at, shown=NEVER)

    def wagers(self) -> list[Wager]:
        playing = [seat for seat in self._seats if self.is_ready(seat) or seat.player.is_computer]
        return [self._bank.wager(seat) for seat in playing]

    def set_deal_time(self, attendance: Attendance, now: Millis) -> None:
        people = [seat for seat in self._seats if seat.has_a_person]
        ready_times = [self._ready_at[seat.player] for seat in people if self.is_ready(seat)]
        if ready_times:
            self._counting_from = min(self._counting_from, *ready_times)
            others = [seat for seat in people if self._may_yet_join(seat)]
            due = self._deal_due(attendance, max(ready_times), others)
            self.deal_at = max(due, self._not_before)
            return
        self._counting_from = NEVER
        if not people and self._computers_fill_the_table():
            self.deal_at = min(self.deal_at, now + QUICK_DEAL)
        else:
            self.deal_at = NEVER

    def _computers_fill_the_table(self) -> bool:
        """If a guest could still sit down, they wait for one."""
        has_computers = any(seat.player.is_computer for seat in self._seats)
        has_room = any(seat.takes_phone and not seat.player.is_computer for seat in self._seats)
        return has_computers and not has_room

    def _deal_due(self, attendance: Attendance, last_ready: Millis, others: list[Seat]) -> Millis:
        if not others:
            return last_ready
        countdown_ends = self._countdown_ends(attendance.countdown, others)
        if attendance.cold or any(seat.is_a_regular(attendance.rounds) for seat in others):
            return countdown_ends
        return min(countdown_ends, last_ready + QUICK_DEAL)

    def _countdown_ends(self, countdown: Millis, others: Iterable[Seat]) -> Millis:
        start = self._counting_from
        pressed = max(self._pressed_at.get(seat.player, -NEVER) for seat in others)
        extended = min(pressed + min(AFTER_A_PRESS, countdown), start + MOST_COUNTDOWNS * countdown)
        return max(start + countdown, extended)

    def _may_yet_join(self, seat: Seat) -> bool:
        if seat.menu.topic in (Topic.LESSON, Topic.PRACTICE) or self._bank.is_out(seat.player):
            return False
        return seat.menu.topic is Topic.COUNT or not self.is_ready(seat)
