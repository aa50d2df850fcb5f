"""A round at a human pace: when the next card comes, and how long a seat may think."""

from upcard.blackjack.requests import Decision, Move, NeedCard, NeedInsurance, NeedMove, NeedPeek
from upcard.blackjack.round import Round
from upcard.blackjack.situation import Situation
from upcard.contract.events import Event, Remark
from upcard.contract.prompt import INSURANCE, NOTHING, WAITING, Prompt, move_question
from upcard.contract.settings import Settings
from upcard.contract.timing import COUNTDOWN, NEVER, SECOND, Millis, next_count
from upcard.table import commentary
from upcard.table.coach import Coach, Coaching
from upcard.table.dealing.source import Dealer
from upcard.table.seats.seat import Seat

# On top of the timeout, for someone who may not have seen the hand.
LONG_GRACE: Millis = 300 * SECOND
BOT_THINKS: Millis = 1200


class Play:
    def __init__(
        self,
        round_: Round,
        seats: dict[int, Seat],
        settings: Settings,
        dealer: Dealer,
        coach: Coach,
        events: list[Event],
        now: Millis,
    ) -> None:
        self.round = round_
        self._seats, self._settings, self._dealer, self._events = seats, settings, dealer, events
        self._coach = coach
        self._pace = (
            settings.card_pace if dealer.kind == "virtual" else 0
        )  # real cards set their own
        self._due = self._asked_at = now  # the next card or the paying out; the last question
        self._told = len(round_.answers), round_.request
        self.waiting = False  # for a real card
        self.timed_out: set[int] = set()
        self.unattended = False  # back from a power cut, and no button touched yet

    @property
    def asked(self) -> tuple[int, ...]:
        """The seats that have to decide."""
        request = self.round.request
        if isinstance(request, NeedMove):
            return (request.seat,)
        return request.seats if isinstance(request, NeedInsurance) else ()

    def question(self, seat: int) -> Prompt:
        request = self.round.request
        if seat not in self.asked or self._seats[seat].bot:
            return WAITING if self.waiting else NOTHING
        if isinstance(request, NeedMove):
            bet = self.round.boxes[seat].hands[request.hand].bet
            return move_question(request, bet, serial=len(self.round.answers))
        return INSURANCE

    def decide(self, seat: int, move: Move, now: Millis) -> None:
        if self._seats[seat].coaching is Coaching.REVIEW:
            self._coach.note(self.round, seat, move)
        self.round.answer(Decision(seat, move))
        self._told = len(self.round.answers), self.round.request
        self._events.append(commentary.decision(seat, move))
        if not isinstance(self.round.request, NeedInsurance):  # the others' time runs on
            self._asked_at = now
        at_once = move in (Move.HIT, Move.DOUBLE, Move.SPLIT)
        self._due = now if at_once else now + self._pause(seat)

    def advance(self, now: Millis) -> None:
        """Does all that is due. Raises OutOfCardsError if the shoe cannot go on."""
        self._take_in(now)
        self.waiting = False
        while self.round.request is not None and not self.waiting:
            if self.asked:
                if not (self._move_a_bot(now) or self._time_out(now)):
                    return
            elif now >= self._due:
                self.waiting = not self._dealer.serve(self.round)
                self._take_in(now)
            else:
                return

    def _take_in(self, now: Millis) -> None:
        """Notes a card or a peek, which a person may have keyed since the last look."""
        answers, request = self._told
        if len(self.round.answers) > answers and request is not None:
            self._events.extend(commentary.served(request, self.round))
            seat = request.seat if isinstance(request, NeedCard) else None
            self._asked_at, self._due = now, now + self._pause(seat)
        self._told = len(self.round.answers), self.round.request

    def restart_timers(self, now: Millis) -> None:
        self._asked_at, self._due = now, now + self._pace

    def is_over(self, now: Millis) -> bool:
        return self.round.request is None and now >= self._due

    def times_out_at(self, number: int) -> Millis:
        seat, timeout = self._seats[number], self._settings.turn_timeout
        if not timeout or seat.bot or number not in self.asked:
            return NEVER
        if seat.blind or self.unattended:
            timeout += LONG_GRACE
        elif seat.seen_in is None:  # it let the insurance question lapse: just the countdown
            timeout = min(timeout, COUNTDOWN)
        return max(self._asked_at, seat.seeing_since) + timeout

    def deadline(self, now: Millis) -> Millis:
        counts = [next_count(now, self.times_out_at(seat)) for seat in self.asked]
        if now < self._asked_at + BOT_THINKS and any(self._seats[n].bot for n in self.asked):
            counts.append(self._asked_at + BOT_THINKS)
        return min(counts, default=NEVER if self.waiting else self._due)

    def _pause(self, after_seat: int | None) -> Millis:
        request, pace = self.round.request, self._pace
        if isinstance(request, NeedPeek):
            return pace // 2
        next_hand = isinstance(request, NeedCard) and after_seat and request.hand
        # Leave time to take in a finished hand before the screen moves on.
        return 2 * pace if next_hand or request is None else pace

    def situations(self) -> dict[int, Situation]:
        """The decisions now open at seats that have a computer or a coach."""
        advised = (n for n in self.asked if self._seats[n].bot or self._seats[n].coaching != "off")
        return {seat: self._coach.situation(self.round, seat) for seat in advised}

    def _move_a_bot(self, now: Millis) -> bool:
        if now >= self._asked_at + BOT_THINKS:
            for seat, situation in self.situations().items():
                if self._seats[seat].bot and (move := self._coach.best(situation)):
                    self.decide(seat, move, now)
                    return True
        return False

    def _time_out(self, now: Millis) -> bool:
        """Answers for one seat that has taken too long, if there is one."""
        insuring = isinstance(self.round.request, NeedInsurance)
        for number in self.asked:
            seat = self._seats[number]
            if number not in self.timed_out:
                if now < self.times_out_at(number):
                    continue
                self._events.append(Remark(f"Seat {number} is out of time"))
                seat.seen_in = None
                seat.tell("Out of time", now)
                if not insuring:
                    self.timed_out.add(number)
            self.decide(number, Move.DECLINE if insuring else Move.STAND, now)
            return True
        return False
