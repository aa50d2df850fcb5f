"""A round at a human pace: when the next card comes, and how long a seat may think."""

from upcard.blackjack.requests import Decision, Move, NeedCard, NeedInsurance, NeedMove, NeedPeek
from upcard.blackjack.round import Round
from upcard.blackjack.shoe import Shoe
from upcard.table import commentary, questions
from upcard.table.events import Event, Remark
from upcard.table.questions import Question
from upcard.table.seat import Seat
from upcard.table.settings import Settings
from upcard.table.timing import COUNTDOWN, NEVER, SECOND, Millis, next_count

# On top of the timeout, for someone who may not have seen the hand.
LONG_GRACE: Millis = 300 * SECOND


class Play:
    def __init__(
        self, round_: Round, seats: dict[int, Seat], settings: Settings, events: list[Event]
    ) -> None:
        self.round = round_
        self._seats, self._settings, self._events = seats, settings, events
        self._due: Millis = 0  # the next card, or the paying out
        self._asked_at: Millis = 0
        self.timed_out: set[int] = set()
        self.unattended = False  # back from a power cut, and no button touched yet

    @property
    def asked(self) -> tuple[int, ...]:
        """The seats that have to decide."""
        request = self.round.request
        if isinstance(request, NeedMove):
            return (request.seat,)
        return request.seats if isinstance(request, NeedInsurance) else ()

    def question(self, seat: int) -> Question:
        request = self.round.request
        if seat not in self.asked:
            return questions.NOTHING
        if isinstance(request, NeedMove):
            bet = self.round.boxes[seat].hands[request.hand].bet
            return questions.move_question(request, bet, serial=len(self.round.answers))
        return questions.INSURANCE

    def decide(self, seat: int, move: Move, now: Millis) -> None:
        self.round.answer(Decision(seat, move))
        self._events.append(commentary.decision(seat, move))
        if not isinstance(self.round.request, NeedInsurance):  # the others' time runs on
            self._asked_at = now
        at_once = move in (Move.HIT, Move.DOUBLE, Move.SPLIT)
        self._due = now if at_once else now + self._pause(seat)

    def advance(self, shoe: Shoe, now: Millis) -> None:
        """Does all that is due. Raises OutOfCardsError if the shoe cannot go on."""
        while (request := self.round.request) is not None:
            if self.asked:
                if not self._time_out(now):
                    return
            elif now >= self._due:
                shoe.serve(self.round)
                self._events.extend(commentary.served(request, self.round))
                seat = request.seat if isinstance(request, NeedCard) else None
                self._asked_at, self._due = now, now + self._pause(seat)
            else:
                return

    def restart_timers(self, now: Millis) -> None:
        self._asked_at, self._due = now, now + self._settings.card_pace

    def is_over(self, now: Millis) -> bool:
        return self.round.request is None and now >= self._due

    def times_out_at(self, number: int) -> Millis:
        seat, timeout = self._seats[number], self._settings.turn_timeout
        if not timeout or number not in self.asked:
            return NEVER
        if seat.blind or self.unattended:
            timeout += LONG_GRACE
        elif seat.seen_in is None:  # it let the insurance question lapse: just the countdown
            timeout = min(timeout, COUNTDOWN)
        return max(self._asked_at, seat.seeing_since) + timeout

    def deadline(self, now: Millis) -> Millis:
        counts = (next_count(now, self.times_out_at(seat)) for seat in self.asked)
        return min(counts, default=self._due)

    def _pause(self, after_seat: int | None) -> Millis:
        request, pace = self.round.request, self._settings.card_pace
        if isinstance(request, NeedPeek):
            return pace // 2
        next_hand = isinstance(request, NeedCard) and after_seat and request.hand
        # Leave time to take in a finished hand before the screen moves on.
        return 2 * pace if next_hand or request is None else pace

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
