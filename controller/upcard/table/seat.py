"""A seat between rounds: its chips, its bet and its menu."""

from dataclasses import dataclass, field
from enum import StrEnum

from upcard.blackjack.money import Money, to_text
from upcard.table import questions
from upcard.table.events import ChipsMoved, Event, Reason, Remark
from upcard.table.gestures import Gestures
from upcard.table.questions import Action, Question
from upcard.table.settings import Settings
from upcard.table.timing import NEVER, SECOND, Millis

MENU_CLOSES: Millis = 15 * SECOND
NOTICE_LASTS: Millis = 2 * SECOND


class Entry(StrEnum):
    NEW_PLAYER = "New player"
    SLOWER_BUTTONS = "Slower buttons"


@dataclass
class Seat:
    number: int
    events: list[Event]  # the table's
    name: str = ""
    chips: Money = 0  # a round's stakes stay in here until it is settled
    bet: Money = 0
    ready_at: Millis | None = None
    seen_in: int | None = None  # the round it last played or touched a button in; None is away
    entry: Entry | None = None  # where the open menu stands
    menu_until: Millis = NEVER
    notice: str = ""
    notice_until: Millis = NEVER
    blind: bool = False  # its display is not working
    seeing_since: Millis = 0
    gestures: Gestures = field(default_factory=Gestures)

    @property
    def ready(self) -> bool:
        return self.ready_at is not None

    def betting_question(self, settings: Settings) -> Question:
        if self.chips < min(settings.bets):
            return questions.BUY_IN
        return questions.READY if self.ready else questions.BET

    def act(self, action: Action, settings: Settings, now: Millis) -> None:
        match action:
            case Action.NEXT_BET:
                bets = [bet for bet in settings.bets if bet <= self.chips]
                self.bet, self.ready_at = bets[(bets.index(self.bet) + 1) % len(bets)], None
            case Action.READY:
                self.ready_at = now
            case Action.BUY_IN:
                self.buy_in(settings)
            case Action.OPEN_MENU:
                self.ready_at = None
                self._show_entry(Entry.NEW_PLAYER, now)
            case Action.NEXT_ENTRY if self.entry:
                entries = list(Entry)
                self._show_entry(entries[(entries.index(self.entry) + 1) % len(entries)], now)
            case Action.CHOOSE:
                self._choose(settings, now)
            case Action.CLOSE_MENU:
                self._show_entry(None, now)

    def buy_in(self, settings: Settings) -> None:
        self.move_chips(settings.buy_in, Reason.BUY_IN)
        self.bet = settings.bets[0]
        self.fit_bet(settings)
        self.events.append(Remark(f"Seat {self.number} buys in for {to_text(settings.buy_in)}"))

    def move_chips(self, amount: Money, reason: Reason) -> None:
        self.chips += amount
        self.events.append(ChipsMoved(self.number, self.name, amount, reason))

    def fit_bet(self, settings: Settings) -> None:
        """Keeps the bet if the seat can, or else drops to the nearest that it can afford."""
        most = min(self.bet, self.chips)
        self.bet = max((bet for bet in settings.bets if bet <= most), default=min(settings.bets))

    def tell(self, notice: str, now: Millis) -> None:
        self.notice, self.notice_until = notice, now + NOTICE_LASTS if notice else NEVER

    def expire(self, now: Millis) -> None:
        if now >= self.menu_until:
            self._show_entry(None, now)
        if now >= self.notice_until:
            self.tell("", now)

    def deadline(self, now: Millis) -> Millis:
        return min(self.menu_until, self.notice_until, self.gestures.deadline(now))

    def _show_entry(self, entry: Entry | None, now: Millis) -> None:
        self.entry, self.menu_until = entry, now + MENU_CLOSES if entry else NEVER

    def _choose(self, settings: Settings, now: Millis) -> None:
        if self.entry is Entry.NEW_PLAYER:
            self.events.append(Remark(f"Seat {self.number} leaves with {to_text(self.chips)}"))
            self.move_chips(-self.chips, Reason.CASH_OUT)
            self.buy_in(settings)
            self.gestures.slow = False
            self.tell("Welcome!", now)
        else:
            self.gestures.slow = not self.gestures.slow
            self.tell(f"Slower buttons {'on' if self.gestures.slow else 'off'}", now)
        self._show_entry(None, now)
