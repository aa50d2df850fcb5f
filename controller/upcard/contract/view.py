"""All that anyone at the table may know, frozen. Screens, the web and scripts see only this."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from upcard.blackjack.money import Money, to_number
from upcard.blackjack.payouts import Outcome
from upcard.blackjack.requests import Move
from upcard.blackjack.rules import Rules
from upcard.cards import Card
from upcard.contract.prompt import Prompt
from upcard.table.coach import Coaching, Mistake
from upcard.table.input.debounce import Button
from upcard.table.input.gestures import HoldBar
from upcard.table.pause import Pause
from upcard.table.seats.seat import Entry

DEALER = 0  # a display is known by its seat's number, or this


class Phase(StrEnum):
    BETTING = auto()
    DEALING = auto()  # cards are going to the seats
    PLAYING = auto()  # a seat has to decide
    DEALER = auto()  # the dealer plays his hand
    RESULTS = auto()
    PAUSED = auto()


class Light(StrEnum):
    ON = auto()
    DIM = auto()
    DARK = auto()


@dataclass(frozen=True)
class HandView:
    cards: tuple[Card | None, ...] = ()  # None is face down
    total: int = 0
    soft: bool = False
    bet: Money = 0
    doubled: bool = False
    outcome: Outcome | None = None
    net: Money | None = None  # once it is paid


@dataclass(frozen=True)
class SeatView:
    seat: int
    name: str
    chips: Money | None  # None with real chips
    bet: Money
    ready: bool
    question: Prompt
    hands: tuple[HandView, ...] = ()
    focus: int | None = None  # the hand in play; None shows them all
    insurance: Money = 0
    net: Money | None = None
    bar: HoldBar | None = None
    seconds_left: int | None = None
    entry: Entry | None = None
    bot: bool = False
    coaching: Coaching = Coaching.OFF
    best: Move | None = None  # the hint
    mistake: Mistake | None = None  # the review
    slow: bool = False
    notice: str = ""
    stuck: tuple[Button, ...] = ()


@dataclass(frozen=True)
class View:
    phase: Phase
    round: int
    rules: Rules
    buy_in: Money
    dealer: HandView
    seats: tuple[SeatView, ...]
    cards_left: int
    shuffled: bool = False
    deal_in: int | None = None  # seconds
    turn: int | None = None  # the seat whose hand is being played
    last_press: int | None = None  # the seat that is waiting to see what it did
    light: Light = Light.ON
    announcement: str = ""
    sound: str = "off"
    pause: Pause | None = None
    cards: str = "virtual"
    card_for: str = ""  # whom the next real card goes to
    awaits_key: bool = False
    can_undo: bool = False
    shuffle_asked: bool = False
    answers: int = 0  # how far the round has got
    held: bool = False  # by the operator
    in_play: bool = False
    entries: tuple[Entry, ...] = ()
    away: tuple[tuple[str, Money], ...] = ()
    waiting: tuple[str, ...] = ()  # changes for after this round
    blind: frozenset[int] = frozenset()  # the displays that are not working

    def as_json(self) -> dict[str, Any]:
        return {
            "phase": self.phase,
            "round": self.round,
            "turn": self.turn,
            "deal_in": self.deal_in,
            "card_for": self.card_for,
            "cards_left": self.cards_left,
            "light": self.light,
            "announcement": self.announcement,
            "pause": self.pause and f"{self.pause.title}. {self.pause.text}",
            "displays_down": sorted("dealer" if n == DEALER else f"seat-{n}" for n in self.blind),
            "dealer": _cards_json(self.dealer),
            "seats": [_seat_json(seat) for seat in self.seats],
        }


def _cards_json(hand: HandView) -> dict[str, Any]:
    return {"cards": [str(card or "??") for card in hand.cards], "total": hand.total}


def _seat_json(seat: SeatView) -> dict[str, Any]:
    return {
        "seat": seat.seat,
        "name": seat.name,
        "chips": None if seat.chips is None else to_number(seat.chips),
        "bet": to_number(seat.bet),
        "ready": seat.ready,
        "question": seat.question.topic,
        "hands": [
            _cards_json(hand)
            | {"soft": hand.soft, "bet": to_number(hand.bet), "outcome": hand.outcome}
            for hand in seat.hands
        ],
        "insurance": to_number(seat.insurance),
        "net": None if seat.net is None else to_number(seat.net),
        "bot": seat.bot,
        "coach": seat.coaching,
        "hint": seat.best and seat.best.word,
        "mistake": seat.mistake
        and {"best": seat.mistake.best.word, "cost": to_number(seat.mistake.cost)},
        "stuck": list(seat.stuck),
    }
