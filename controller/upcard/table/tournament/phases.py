"""What comes between a tournament's rounds: signing up, betting, and at the end the podium."""

from upcard.blackjack.box import Wager
from upcard.contract.prompt import Prompt, Topic
from upcard.contract.timing import NEVER, Millis
from upcard.contract.view import Phase
from upcard.table import prompts
from upcard.table.betting import QUICK_DEAL, Betting
from upcard.table.seats.seat import Seat


class SignUp(Betting):
    """Whoever is ready for this deal is in, so it waits the whole countdown for anyone."""

    def set_deal_time(self, countdown: Millis, rounds: int, cold: bool, now: Millis) -> None:
        super().set_deal_time(countdown, rounds, True, now)


class NextRound(Betting):
    """Every entrant is dealt in, so the countdown runs whether or not anyone is ready."""

    def start_countdown(self, now: Millis) -> None:
        self._counting_from = now

    def prompt(self, seat: Seat) -> Prompt:
        if seat.player.bot:
            return prompts.NOTHING
        return self._bank.prompt(seat.player, self.is_ready(seat))

    def on_touch(self, seat: Seat, now: Millis) -> None:
        super().on_touch(seat, now)
        self.start_countdown(min(now, self._counting_from))

    def on_resume(self, now: Millis) -> None:
        self.start_countdown(now)

    def wagers(self) -> list[Wager]:
        return [
            self._bank.wager(seat) for seat in self._seats if not self._bank.is_out(seat.player)
        ]

    def _may_yet_join(self, seat: Seat) -> bool:
        # A flash card's answer must not fall on a hand that was dealt unannounced.
        is_practising = seat.menu.topic is Topic.PRACTICE and not self._bank.is_out(seat.player)
        return is_practising or super()._may_yet_join(seat)

    def set_deal_time(self, countdown: Millis, rounds: int, cold: bool, now: Millis) -> None:
        people = [seat for seat in self._seats if seat.has_a_person]
        if others := [seat for seat in people if self._may_yet_join(seat)]:
            is_counting = self._counting_from != NEVER
            self.deal_at = self._countdown_ends(countdown, others) if is_counting else NEVER
        else:
            self.deal_at = max(self._ready_at.values(), default=min(self.deal_at, now + QUICK_DEAL))
        self.deal_at = max(self.deal_at, self._not_before)


class Podium(Betting):
    """It stays until someone goes on. Meanwhile the host can seat the players of the next one."""

    shown_as = Phase.PODIUM

    def prompt(self, seat: Seat) -> Prompt:
        return prompts.PODIUM if seat.can_answer else prompts.NOTHING

    def set_deal_time(self, countdown: Millis, rounds: int, cold: bool, now: Millis) -> None:
        pass
