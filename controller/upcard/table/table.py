"""The table: betting, a round, its results, and betting again."""

from upcard.blackjack.box import Wager
from upcard.blackjack.money import to_text
from upcard.blackjack.requests import Move
from upcard.blackjack.round import Round
from upcard.blackjack.shoe import Shoe
from upcard.cards import OutOfCardsError
from upcard.table import commentary, questions
from upcard.table.betting import Betting
from upcard.table.between_rounds import make_changes
from upcard.table.debounce import Button, Debouncer, Edge
from upcard.table.events import NO_SEAT, ChipsMoved, Event, Reason, Remark, RoundSettled
from upcard.table.facts import round_facts
from upcard.table.idle import Idle
from upcard.table.orders import Order
from upcard.table.pause import Cause, Pause
from upcard.table.play import Play
from upcard.table.players import Players
from upcard.table.questions import Action, Offer, Question
from upcard.table.seat import Entry, Seat
from upcard.table.settings import Settings
from upcard.table.timing import NEVER, Millis, next_count, seconds_left
from upcard.table.view import Light


class Table:
    """`open` it, give it edges with `feel`, `step` it by its `deadline`, and `take_events`."""

    def __init__(
        self, settings: Settings, shoe: Shoe, now: Millis = 0, pairs: bool = False
    ) -> None:
        self.settings, self.shoe, self.now = settings, shoe, now
        self.events: list[Event] = []
        self.seats = {
            number: Seat(number, self.events, settings.names.get(number, ""))
            for number in range(1, settings.seats + 1)
        }
        self.absent_seats: dict[int, Seat] = {}  # out of the config, but their chips are kept
        self.players = Players(self.events)
        self.entries = tuple(entry for entry in Entry if pairs or entry is not Entry.PAIR)
        self.orders: list[Order] = []
        self.next_settings: Settings | None = None
        self.pauses: dict[Cause, Pause] = {}
        self.blind: frozenset[int] = frozenset()
        self.rounds = 0
        self.betting = Betting(cold=True)
        self.play: Play | None = None
        self.last_round: Round | None = None
        self.last_press: int | None = None
        self.shuffled = False
        self.announcement = ""  # stands until the next deal
        self.idle = Idle(settings.dim_after, settings.dark_after, since=now)
        self._results_until: Millis = NEVER
        self._debouncer = Debouncer(settings.debounce)

    @property
    def shown_pause(self) -> Pause | None:
        return self.pauses[min(self.pauses)] if self.pauses else None

    def open(self) -> None:
        """Starts play, once whatever was saved has been restored."""
        for seat in self.seats.values():
            if not seat.bet:  # it has never been played
                seat.buy_in(self.settings)
        if self.betting_open:
            self._open_betting()
        self._ask()

    def resume(self, round_: Round) -> Play:
        """Takes up a round that a power cut interrupted."""
        self.play = Play(round_, self.seats, self.settings, self.events)
        self.play.unattended = True
        self.play.restart_timers(self.now)
        for number in round_.boxes:
            self.seats[number].seen_in = self.rounds
        self.events.append(Remark(f"Round {self.rounds} goes on from where it stopped"))
        return self.play

    def pause(self, cause: Cause, pause: Pause) -> None:
        self.pauses[cause] = pause
        for seat in self.seats.values():
            seat.ready_at = None  # they may not be there when play goes on
        self._advance()

    def go_on(self, cause: Cause) -> None:
        if self.pauses.pop(cause, None):
            if self.play:
                self.play.restart_timers(self.now)
            self._stir()

    def see_blind(self, displays: frozenset[int]) -> None:
        """These displays, and no others, are not working."""
        self.blind = displays
        for number, seat in self.seats.items():
            if seat.blind:
                seat.seeing_since = self.now if number not in displays else seat.seeing_since
            seat.blind = number in displays

    def announce(self, text: str) -> None:
        self.announcement = text
        self.events.append(Remark(text, warning=True))

    def void(self, why: str) -> None:
        """Ends the round. Its stakes never left the seats' chips, so they are back at once."""
        self.announce(f"{why} Round void: bets returned.")
        self.events.append(ChipsMoved(NO_SEAT, "", 0, Reason.VOID))
        self.play = None
        self._results_until = self.now + self.settings.results_pause
        for seat in self.seats.values():
            seat.close_menu()

    def shuffle(self) -> None:
        self.shoe.change_decks(self.settings.rules.decks)
        self._note_shuffle()

    @property
    def betting_open(self) -> bool:
        return self.play is None and self._results_until == NEVER

    def feel(self, edge: Edge) -> None:
        """Takes a raw edge. It acts in a later step, once it has settled."""
        self.step(edge.at)
        self._debouncer.add(edge)

    def found_down(self, seat: int, button: Button) -> None:
        """A button that is down at start-up is stuck."""
        self._debouncer.assume_down(seat, button)
        self.seats[seat].gestures.stuck.add(button)
        self._report_stuck(seat, button)

    def step(self, now: Millis) -> None:
        """Does all that is due."""
        self.now = now = max(now, self.now)
        self._ask()
        for edge in self._debouncer.settled(now):
            self._feel_settled(edge)
        for seat in self.seats.values():
            seat.expire(now)
            # A release may be settling: letting go in time must never fire the hold.
            if not self._debouncer.in_doubt(seat.number):
                self._act(seat, seat.gestures.held(now))
                for button in seat.gestures.find_stuck(now):
                    self._report_stuck(seat.number, button)
        self._advance()

    def take_events(self) -> list[Event]:
        events = self.events.copy()
        self.events.clear()
        return events

    def _feel_settled(self, edge: Edge) -> None:
        seat = self.seats[edge.seat]
        if edge.button in seat.gestures.stuck:
            self.events.append(Remark(f"Seat {edge.seat}'s {edge.button.name} button is free"))
        if edge.down:
            seat.seen_in = self.rounds
            if self.play and self.play.unattended:
                self.play.unattended = False
                self.play.restart_timers(self.now)
            self._stir()
        self._act(seat, seat.gestures.feel(edge))

    def _act(self, seat: Seat, offer: Offer | None) -> None:
        if offer is None:
            return
        self.last_press = seat.number
        seat.tell(f"Need {to_text(offer.needs)} chips" if offer.needs else "", self.now)
        if offer.needs:
            return
        match offer.action:
            case Move() as move if self.play:
                self.play.decide(seat.number, move, self.now)
            case Action.YES | Action.NO:
                self.go_on(Cause.OPERATOR)
            case Action.VOID:
                self.void(f"Asked by seat {seat.number}.")
            case Action() as action:
                if action is Action.CHOOSE and seat.entry is Entry.NEW_PLAYER:
                    self.players.replace(seat, self.settings)
                seat.act(action, self.settings, self.entries, self.now)
        self._advance()

    def _advance(self) -> None:
        if self.betting_open:
            self._make_changes()
            self.betting.reckon(self.seats.values(), self.rounds)
            if self.now >= self.betting.deal_at:
                self._deal()
        if self.play and not self.pauses:
            self._play_on(self.play)
        if self.now >= self._results_until:
            self._open_betting()
        self._ask()

    def _deal(self) -> None:
        self.rounds += 1
        wagers = []
        for seat in self.seats.values():
            if seat.ready:
                wagers.append(Wager(seat.number, seat.bet, seat.chips))
                seat.ready_at, seat.seen_in = None, self.rounds
        round_ = Round(self.settings.rules, wagers)
        self.play = Play(round_, self.seats, self.settings, self.events)
        self.betting = Betting(cold=False)
        self.last_round, self.shuffled, self.announcement = None, False, ""
        self.events.append(commentary.opening(self.rounds, round_))

    def _play_on(self, play: Play) -> None:
        answers = len(play.round.answers)
        try:
            play.advance(self.shoe, self.now)
        except OutOfCardsError:
            self.void("The shoe ran out.")
            return
        counting = any(seconds_left(self.now, play.times_out_at(seat)) for seat in play.asked)
        if counting or len(play.round.answers) > answers:
            self._stir()
        if play.is_over(self.now):
            self._settle(play.round)

    def _settle(self, round_: Round) -> None:
        names = {number: seat.name for number, seat in self.seats.items()}
        self.events.append(RoundSettled(self.rounds, round_facts(round_, names)))
        for number in round_.boxes:
            self.seats[number].move_chips(round_.net(number), Reason.ROUND)
            self.events.append(commentary.result(round_, number))
        self.play, self.last_round = None, round_
        self._results_until = self.now + self.settings.results_pause

    def _open_betting(self) -> None:
        self._results_until = NEVER
        if self.shoe.felt and self.shoe.sweep(self.settings.rules.penetration):
            self._note_shuffle()
        for seat in self.seats.values():
            seat.fit_bet(self.settings)
        self._make_changes()

    def _make_changes(self) -> None:
        if self.orders or self.next_settings:
            make_changes(self)
            self._stir()
        if self.shoe.decks != self.settings.rules.decks:
            self.shuffle()

    def _note_shuffle(self) -> None:
        self.shuffled = True
        self.events.append(Remark("The shoe is shuffled"))

    def _stir(self) -> None:
        """Something happened. If that wakes the table, every question is new."""
        if self.idle.light(self.now) is not Light.ON:
            self.betting.cold = True
        self.idle.since = self.now
        self._ask()

    def _ask(self) -> None:
        dark = self.idle.light(self.now) is Light.DARK
        for seat in self.seats.values():
            seat.gestures.ask(self._question(seat, dark), self.now)

    def _question(self, seat: Seat, dark: bool) -> Question:
        if dark:
            return questions.NOTHING
        if pause := self.shown_pause:
            can_void = self.play is not None and Cause.DISK not in self.pauses
            asking = seat.asked_to_void and can_void
            return questions.VOID if asking else questions.pause_question(pause, can_void)
        if seat.pairing:
            return questions.PAIRING
        if seat.entry:
            return questions.MENU
        if self.play:
            return self.play.question(seat.number)
        return seat.betting_question(self.settings) if self.betting_open else questions.NOTHING

    def _report_stuck(self, seat: int, button: Button) -> None:
        text = f"Seat {seat}'s {button.name} button is stuck down. Free it, or check its wires."
        self.events.append(Remark(text, warning=True))

    def deadline(self) -> Millis:
        """When something is next due."""
        now = self.now
        steady = (seat for seat in self.seats.values() if not self._debouncer.in_doubt(seat.number))
        game = self.play.deadline(now) if self.play else next_count(now, self.betting.deal_at)
        return min(
            NEVER if self.pauses else game,
            self._results_until,
            self._debouncer.deadline,
            self.idle.deadline(now),
            *(seat.deadline(now) for seat in steady),
        )
