"""A seat between rounds: its chips, its bet and its menu."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from upcard.blackjack.box import Wager
from upcard.blackjack.money import CHIP, Money, format_chips
from upcard.contract.events import ChipsMoved, Event, Reason, Remark
from upcard.contract.prompt import BET, BUY_IN, IN, OUT, READY, SIT_HERE, Action, Prompt
from upcard.contract.settings import Settings
from upcard.contract.timing import NEVER, SECOND, Millis
from upcard.table.coach import Coaching
from upcard.table.input.gestures import Gestures

MENU_CLOSES: Millis = 15 * SECOND
PAIRING_CLOSES: Millis = 120 * SECOND
NOTICE_LASTS: Millis = 2 * SECOND


class Entry(StrEnum):
    NEW_PLAYER = "New player"
    SLOWER_BUTTONS = "Slower buttons"
    PAIR = "Pair a phone"
    COACH = "Coach"


@dataclass
class Seat:
    number: int
    events: list[Event]  # the table's
    label: str = ""  # its name in the config
    player: str = ""  # whom the operator has sat here
    chips: Money = 0  # a round's stakes stay in here until it is settled
    bet: Money = 0
    ready_at: Millis | None = None
    seen_in: int | None = None  # the round it last played or touched a button in; None is away
    entry: Entry | None = None  # where the open menu stands
    pairing: bool = False
    asked_to_void: bool = False
    menu_until: Millis = NEVER
    notice: str = ""
    notice_until: Millis = NEVER
    bot: bool = False
    newcomer: bool = False  # the last round here was someone else's
    coaching: Coaching = Coaching.OFF
    blind: bool = False  # its display is not working
    seeing_since: Millis = 0
    gestures: Gestures = field(default_factory=Gestures)

    @property
    def name(self) -> str:
        return self.player or self.label

    @property
    def ready(self) -> bool:
        return self.ready_at is not None

    def betting_question(self, settings: Settings) -> Prompt:
        if self.bot:
            return SIT_HERE
        if settings.felt:
            return IN if self.ready else OUT
        if self.chips < min(settings.bets):
            return BUY_IN
        return READY if self.ready else BET

    def act(
        self, action: Action, settings: Settings, entries: Sequence[Entry], now: Millis
    ) -> None:
        match action:
            case Action.NEXT_BET:
                bets = [bet for bet in settings.bets if bet <= self.chips]
                self.bet, self.ready_at = bets[(bets.index(self.bet) + 1) % len(bets)], None
            case Action.READY | Action.SIT_OUT:
                self.ready_at = now if action is Action.READY else None
            case Action.BUY_IN:
                self.buy_in(settings)
            case Action.OPEN_MENU:
                self.ready_at = None
                self._show_entry(entries[0], now)
            case Action.NEXT_ENTRY if self.entry:
                self._show_entry(entries[(entries.index(self.entry) + 1) % len(entries)], now)
            case Action.CHOOSE:
                self._choose(now)
            case Action.ASK_TO_VOID:
                self.asked_to_void, self.menu_until = True, now + MENU_CLOSES
            case Action.CLOSE_MENU:
                self.close_menu()

    def close_menu(self) -> None:
        self.entry, self.pairing, self.asked_to_void, self.menu_until = None, False, False, NEVER

    def forget_player(self) -> None:
        self.player, self.ready_at, self.gestures.slow = "", None, False
        self.bot, self.coaching, self.newcomer = False, Coaching.OFF, True

    def rename(self, player: str) -> None:
        """The same person, and the same chips."""
        chips = self.chips
        self.move_chips(-chips, Reason.NAMED)
        self.player = player
        self.move_chips(chips, Reason.NAMED)

    def wager(self, settings: Settings) -> Wager:
        """With real chips a bet counts as one, so that its result is a multiple."""
        if self.bot and self.chips < self.bet:
            self.buy_in(settings)
        return (
            Wager(self.number, CHIP) if settings.felt else Wager(self.number, self.bet, self.chips)
        )

    def buy_in(self, settings: Settings) -> None:
        if settings.felt:
            return
        self.move_chips(settings.buy_in, Reason.BUY_IN)
        self.bet = settings.bets[0]
        self.fit_bet(settings)
        self.events.append(
            Remark(f"Seat {self.number} buys in for {format_chips(settings.buy_in)}")
        )

    def move_chips(self, amount: Money, reason: Reason) -> None:
        self.chips += amount
        self.events.append(ChipsMoved(self.number, self.player, amount, reason))

    def fit_bet(self, settings: Settings) -> None:
        """Keeps the bet if the seat can, or else drops to the nearest that it can afford."""
        if settings.felt:
            return
        most = min(self.bet, self.chips)
        self.bet = max((bet for bet in settings.bets if bet <= most), default=min(settings.bets))

    def tell(self, notice: str, now: Millis) -> None:
        self.notice, self.notice_until = notice, now + NOTICE_LASTS if notice else NEVER

    def expire(self, now: Millis) -> None:
        if now >= self.menu_until:
            self.close_menu()
        if now >= self.notice_until:
            self.tell("", now)

    @property
    def deadline(self) -> Millis:
        return min(self.menu_until, self.notice_until)

    def _show_entry(self, entry: Entry, now: Millis) -> None:
        self.entry, self.menu_until = entry, now + MENU_CLOSES

    def _choose(self, now: Millis) -> None:
        entry = self.entry
        self.close_menu()
        if entry is Entry.NEW_PLAYER:  # the table sees to the chips
            self.tell("Welcome!", now)
        elif entry is Entry.COACH:
            kinds = list(Coaching)
            self.coaching = kinds[(kinds.index(self.coaching) + 1) % len(kinds)]
            self._show_entry(entry, now)  # it stays open, to choose again
        elif entry is Entry.PAIR:
            self.pairing, self.menu_until = True, now + PAIRING_CLOSES
        else:
            self.gestures.slow = not self.gestures.slow
            self.tell(f"Slower buttons {'on' if self.gestures.slow else 'off'}", now)
