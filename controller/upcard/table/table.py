"""The table: betting, a round, its results, and betting again."""

from upcard.blackjack.money import format_chips
from upcard.blackjack.requests import Move
from upcard.blackjack.round import Round
from upcard.cards import OutOfCardsError
from upcard.contract.events import NO_SEAT, ChipsMoved, Event, Reason, Remark, RoundSettled
from upcard.contract.prompt import (
    MENU,
    NOTHING,
    PAIRING,
    VOID,
    Action,
    Offer,
    Prompt,
    pause_question,
)
from upcard.contract.settings import Settings
from upcard.contract.timing import NEVER, Millis, next_count, seconds_left
from upcard.contract.view import Light
from upcard.table import commentary
from upcard.table.betting import Betting
from upcard.table.between_rounds import make_changes
from upcard.table.bots import unseat_bot
from upcard.table.coach import Coach
from upcard.table.dealing.source import Dealer
from upcard.table.facts import round_facts
from upcard.table.idle import Idle
from upcard.table.input.controls import Controls
from upcard.table.input.debounce import Edge
from upcard.table.orders import Order
from upcard.table.pause import Cause, Pause
from upcard.table.round_runner import Play
from upcard.table.seats.roster import Players
from upcard.table.seats.seat import Entry, Seat


class Table:
    """`open` it, give it edges with `feel`, `step` it by its `deadline`, and `take_events`."""

    def __init__(
        self, settings: Settings, dealer: Dealer, now: Millis = 0, pairs: bool = False
    ) -> None:
        self.settings, self.dealer, self.now, self._pairs = settings, dealer, now, pairs
        self.events: list[Event] = []
        self.seats = {
            number: Seat(number, self.events, settings.names.get(number, ""))
            for number in range(1, settings.seats + 1)
        }
        self.absent_seats: dict[int, Seat] = {}  # out of the config, but their chips are kept
        self.controls = Controls(self.seats, settings.debounce, self.events)
        self.players = Players(self.events)
        self.coach = Coach()
        self.bots_seated = 0  # as the settings last asked; a person may have taken a seat since
        self.betting = Betting(cold=True)
        self.idle = Idle(settings.dim_after, settings.dark_after, since=now)
        self.orders: list[Order] = []
        self.next_settings: Settings | None = None
        self.pauses: dict[Cause, Pause] = {}
        self.blind: frozenset[int] = frozenset()
        self.rounds = 0
        self.play: Play | None = None
        self.last_round: Round | None = None
        self.last_press: int | None = None
        self.announcement = ""  # stands until the next deal
        self._results_until: Millis = NEVER
        self._opened = False

    @property
    def round(self) -> Round | None:
        return self.play.round if self.play else None

    @property
    def betting_open(self) -> bool:
        return self.play is None and self._results_until == NEVER

    @property
    def shown_pause(self) -> Pause | None:
        return self.pauses[min(self.pauses)] if self.pauses else None

    @property
    def entries(self) -> tuple[Entry, ...]:
        left_out = {Entry.PAIR: not self._pairs, Entry.NEW_PLAYER: self.settings.felt}
        return tuple(entry for entry in Entry if not left_out.get(entry))

    def open(self) -> None:
        """Starts play, once whatever was saved has been restored."""
        self._opened = True
        for seat in self.seats.values():
            if not seat.bet:  # it has never been played
                seat.buy_in(self.settings)
        if self.betting_open:
            self._open_betting()
        self._advance()

    def feel(self, edge: Edge) -> None:
        """Takes a raw edge. It acts in a later step, once it has settled."""
        self.step(edge.at)
        self.controls.add(edge)

    def step(self, now: Millis) -> None:
        """Does all that is due."""
        self.now = now = max(now, self.now)
        self.controls.step(now, self._touched, self._act)
        for seat in self.seats.values():
            seat.expire(now)
        self._advance()

    def deadline(self) -> Millis:
        """When something is next due."""
        now = self.now
        game = self.play.deadline(now) if self.play else next_count(now, self.betting.deal_at)
        return min(
            NEVER if self.pauses else game,
            self._results_until,
            self.dealer.deadline(),
            self.controls.deadline(now),
            self.idle.deadline(now),
            *(seat.deadline for seat in self.seats.values()),
        )

    def take_events(self) -> list[Event]:
        events = self.events.copy()
        self.events.clear()
        return events

    def take_up(self, round_: Round) -> Play:
        """Puts a round in play: a new one, one that was interrupted, or one that was put right."""
        self.play = Play(
            round_, self.seats, self.settings, self.dealer, self.coach, self.events, self.now
        )
        self.betting = Betting(cold=False)
        self.last_round, self._results_until = None, NEVER
        for seat in self.seats.values():
            seat.ready_at, seat.newcomer = None, False
            if seat.number in round_.boxes:
                seat.seen_in = self.rounds
                seat.close_menu()
        return self.play

    def pause(self, cause: Cause, pause: Pause) -> None:
        self.pauses[cause] = pause
        for seat in self.seats.values():
            seat.ready_at = None  # they may not be there when play goes on
        self._ask()

    def go_on(self, cause: Cause) -> None:
        if self.pauses.pop(cause, None):
            if self.play:
                self.play.restart_timers(self.now)
            self.stir()

    def reply(self, yes: bool) -> None:
        """Answers the pause that is showing."""
        if Cause.OPERATOR in self.pauses:
            self.go_on(Cause.OPERATOR)
        else:
            self.dealer.reply(yes, self.round)

    def see_blind(self, displays: frozenset[int]) -> None:
        """These displays, and no others, are not working."""
        self.blind = displays
        for number, seat in self.seats.items():
            if seat.blind and number not in displays:
                seat.seeing_since = self.now
            seat.blind = number in displays

    def announce(self, text: str) -> None:
        self.announcement = text
        self.events.append(Remark(text, warning=True))

    def void(self, why: str) -> None:
        """Ends the round. Its stakes never left the seats' chips, so they are back at once."""
        self.announce(f"{why} Round void: bets returned.")
        self.events.append(ChipsMoved(NO_SEAT, "", 0, Reason.VOID))
        self._end_round()
        for seat in self.seats.values():
            seat.close_menu()

    def stir(self) -> None:
        """Something happened. If that wakes the table, every question is new."""
        if self.idle.light(self.now) is not Light.ON:
            self.betting.cold = True
        self.idle.since = self.now
        self._ask()

    def _touched(self, seat: Seat) -> None:
        seat.seen_in = self.rounds
        if self.play and self.play.unattended:
            self.play.unattended = False
            self.play.restart_timers(self.now)
        self.stir()

    def _act(self, seat: Seat, offer: Offer) -> None:
        self.last_press = seat.number
        seat.tell(f"Need {format_chips(offer.needs)} chips" if offer.needs else "", self.now)
        match offer.action:
            case Move() as move if self.play and not offer.needs:
                self.play.decide(seat.number, move, self.now)
            case Action.YES | Action.NO:
                self.reply(offer.action is Action.YES)
            case Action.SIT_HERE:
                unseat_bot(seat, self.players, self.settings)
            case Action.VOID:
                self.void(f"Asked by seat {seat.number}.")
            case Action() as action:
                if action is Action.CHOOSE and seat.entry is Entry.NEW_PLAYER:
                    self.players.replace(seat, self.settings)
                seat.act(action, self.settings, self.entries, self.now)
        self._advance()

    def _advance(self) -> None:
        if not self._opened:
            return
        self._heed_dealer()
        if self.betting_open:
            self._take_bets()
            if self.now >= self.betting.deal_at and not self.pauses:
                self._deal()
        if self.play and not self.pauses:
            self._play_on(self.play)
        if self.now >= self._results_until:
            self._open_betting()
        self._heed_dealer()
        self._ask()

    def _heed_dealer(self) -> None:
        if (pause := self.dealer.step(self.round, self.now)) is None:
            self.go_on(Cause.DEALER)
        elif pause != self.pauses.get(Cause.DEALER):
            self.pause(Cause.DEALER, pause)

    def _deal(self) -> None:
        self.rounds += 1
        self.coach.watch(None, self.dealer.cards_left)
        wagers = [s.wager(self.settings) for s in self.seats.values() if s.ready or s.bot]
        self.coach.begin_round()
        self.dealer.begin_round()
        self.announcement = ""
        play = self.take_up(Round(self.settings.rules, wagers))
        self.events.append(commentary.opening(self.rounds, play.round))

    def _play_on(self, play: Play) -> None:
        answers = len(play.round.answers)
        try:
            play.advance(self.now)
        except OutOfCardsError:
            self.void("The shoe ran out.")
            return
        counting = any(seconds_left(self.now, play.times_out_at(seat)) for seat in play.asked)
        if counting or len(play.round.answers) > answers:
            self.stir()
        self.coach.watch(play.round, self.dealer.cards_left)
        if play.is_over(self.now):
            self._settle(play.round)

    def _settle(self, round_: Round) -> None:
        names = {number: seat.name for number, seat in self.seats.items()}
        self.events.append(RoundSettled(self.rounds, round_facts(round_, names)))
        for number, box in round_.boxes.items():
            if box.wager.chips is not None:
                self.seats[number].move_chips(round_.net(number), Reason.ROUND)
            self.events.append(commentary.result(round_, number))
        self.last_round = round_
        self._end_round()

    def _end_round(self) -> None:
        self.play, self._results_until = None, self.now + self.settings.results_pause

    def _open_betting(self) -> None:
        self._results_until = NEVER
        self.dealer.sweep(self.settings.rules.penetration)
        for seat in self.seats.values():
            seat.fit_bet(self.settings)
        self._take_bets()

    def _take_bets(self) -> None:
        make_changes(self)
        self.betting.reckon(self.seats.values(), self.rounds, self.now)

    def _ask(self) -> None:
        dark = self.idle.light(self.now) is Light.DARK
        for seat in self.seats.values():
            seat.gestures.ask(NOTHING if dark else self._question(seat), self.now)

    def _question(self, seat: Seat) -> Prompt:
        can_void = self.play is not None and Cause.DISK not in self.pauses
        if seat.asked_to_void and can_void and (self.pauses or (self.play and self.play.waiting)):
            return VOID
        if pause := self.shown_pause:
            return pause_question(pause, can_void)
        if seat.pairing or seat.entry:
            return PAIRING if seat.pairing else MENU
        if self.play:
            return self.play.question(seat.number)
        return seat.betting_question(self.settings) if self.betting_open else NOTHING
