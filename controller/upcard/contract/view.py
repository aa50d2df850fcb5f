"""All that someone at the table may know, frozen. Screens, the web and scripts see only this."""

from enum import Enum, StrEnum, auto
from typing import Any, NamedTuple

from upcard.blackjack.money import Money, to_number
from upcard.blackjack.payouts import Outcome
from upcard.blackjack.requests import Move
from upcard.blackjack.rules import Rules
from upcard.cards import Card
from upcard.contract.fittings import DEALER
from upcard.contract.lesson import Page
from upcard.contract.message import Message, Text
from upcard.contract.prompt import Button, Pause, Prompt
from upcard.contract.settings import Coaching, Settings
from upcard.contract.tournament import FEWEST_ENTRANTS, Result, TournamentView
from upcard.contract.trainer import CountQuestion, FlashCard, Judgement, Scorecard

BAR_STEPS = 12


class Phase(StrEnum):
    """Where the game stands, as a guest would say it."""

    BETTING = auto()
    DEALING = auto()  # cards are going to the seats
    PLAYING = auto()  # a seat has to decide
    DEALER = auto()  # the dealer plays his hand
    RESULTS = auto()
    PODIUM = auto()
    PAUSED = auto()


class Light(StrEnum):
    """How bright the displays are."""

    ON = auto()
    DIM = auto()
    DARK = auto()


class MenuEntry(Enum):
    """An entry of a seat's menu, in the order shown. Scripts count taps, so new ones go last."""

    BACK = auto()
    SLOWER_BUTTONS = auto()
    COACH = auto()
    NEW_PLAYER = auto()
    LANGUAGE = auto()
    LESSON = auto()
    PRACTICE = auto()
    RECORD = auto()
    COUNTING = auto()


class HoldBar(NamedTuple):
    """How far a hold has got."""

    label: Message
    steps: int  # of BAR_STEPS


class SideBetView(NamedTuple):
    """One side bet that is out."""

    name: str
    stake: Money
    net: Money | None  # known once the seat has two cards, and paid with the round


class Announcement(NamedTuple):
    """News for the whole table, in two halves so that a small screen can show one."""

    cause: Message
    effect: Message
    gist: Message | None = None  # for a row too short for the effect; by default the cause

    @property
    def message(self) -> Message:
        return Message("{cause}. {effect}.", cause=self.cause, effect=self.effect)

    @property
    def wording(self) -> tuple[Message, ...]:
        """The fullest first."""
        return self.message, self.effect, self.gist or self.cause


RAN_OUT = Announcement(
    Message("The shoe ran out"),
    Message("Play goes on with the discards"),
    Message("Discards shuffled"),
)


class Recipient(NamedTuple):
    """Where a physical card goes: to a seat's hand, to the dealer, or into the hole."""

    seat: int | None = None
    hand: int = 0
    hole: bool = False

    @property
    def message(self) -> Message:
        # Translators: these stand for {whom}, so word all those messages to take one case.
        if self.seat is None:
            return Message("the hole") if self.hole else Message("the dealer")
        if self.hand:
            return Message("seat {seat}, hand {hand}", seat=self.seat, hand=self.hand + 1)
        return Message("seat {seat}", seat=self.seat)


class LastKey(NamedTuple):
    """What the dealer keyed last: a card, or whether the peek found a blackjack."""

    answer: Card | bool
    whom: Recipient


class Guest(NamedTuple):
    """Someone who wants a seat."""

    phone: str
    name: str
    language: str
    address: str


class Wish(StrEnum):
    """What a guest needs the host's approval for. The values are part of the storage format."""

    HANDOVER = "handover"  # to play as someone who is at the table already
    CROWD = "crowd"  # to join from an address that several guests have come from
    NEW_NAME = "new-name"  # fresh chips, for a phone that has had some
    NEW_PLAYER = "new-player"  # fresh chips, from a seat's menu


class RequestView(NamedTuple):
    """A request that waits for a host, and the number that answers it."""

    number: int
    wish: Wish
    message: Message  # for the host
    guests: tuple[Guest, ...]  # all from a crowded address, the first being asked about


class WaitingChange(NamedTuple):
    """A change for after this round, and the number that cancels it."""

    number: int
    message: Message
    is_settings: bool = False


class HandView(NamedTuple):
    """One hand as it lies."""

    cards: tuple[Card | None, ...] = ()  # None is face down
    total: int = 0
    soft: bool = False
    bet: Money = 0
    doubled: bool = False
    outcome: Outcome | None = None
    net: Money | None = None  # once it is paid


class AwayPlayer(NamedTuple):
    """Someone whose chips are kept for their return."""

    name: Text
    chips: Money
    player: int
    phone: str
    hands: tuple[HandView, ...]  # if they played the round that is on show
    net: Money | None


class SeatView(NamedTuple):
    """One seat: its player, its chips, its hands and what it is asked."""

    seat: int
    player: int  # an id, which stays with the person
    name: Text
    has_played: bool  # or been given chips; if not, an unnamed guest is nobody yet
    chips: Money | None  # None with physical chips
    bet: Money  # while `View.bets_are_secret`, only for this seat's own eyes
    bets: tuple[Money, ...]  # those that it can choose from
    changing_bet: bool  # this moment
    ready: bool
    prompt: Prompt
    question: int  # changes whenever the seat is asked something else
    phone: str  # its player's, if they came with one
    on_phone: bool  # that phone plays this seat
    free_for_phone: bool
    leaving: bool  # that phone has left, and the seat is freed once it can be
    hands: tuple[HandView, ...]
    focus: int | None  # the hand in play; None shows them all
    insurance: Money
    side_bets: tuple[SideBetView, ...]  # with those hands
    next_side_bets: tuple[str, ...]  # as secret as `bet`
    unpaid_side_bets: tuple[str, ...]  # chosen too, but there are no chips left for them
    net: Money | None
    bar: HoldBar | None
    seconds_left: int | None
    entry: MenuEntry | None
    page: Page | None  # of the lesson
    language: str
    rebuys_left: int | None  # None is no limit
    bot: bool
    coaching: Coaching
    best: Move | None  # the hint
    review: tuple[Judgement, ...]  # of the last round
    record: Scorecard
    drill: FlashCard | CountQuestion | None
    slow: bool
    notice: Message | None
    stuck: tuple[Button, ...]

    @property
    def worst_mistake(self) -> Judgement | None:
        mistakes = (one for one in self.review if one.is_mistake)
        return max(mistakes, key=lambda one: one.cost, default=None)

    @property
    def insurance_net(self) -> Money:
        """Once the round is paid."""
        return (
            (self.net or 0)
            - sum(one.net or 0 for one in self.hands)
            - sum(one.net or 0 for one in self.side_bets)
        )


class View(NamedTuple):
    """The whole table at one moment."""

    phase: Phase
    round: int
    settings: Settings
    rules: Rules  # the round's own, while one is in play
    played_by: Rules  # those of the round on show, in play or not
    in_play: bool
    dealer: HandView
    seats: tuple[SeatView, ...]
    settled: tuple[SeatView, ...]  # with the last round's hands, whoever has the seat by now
    menu: tuple[MenuEntry, ...]
    away: tuple[AwayPlayer, ...]
    queue: tuple[Guest, ...]
    requests: tuple[RequestView, ...]  # oldest first
    turned_away: tuple[tuple[str, Message], ...]  # phones that have lost a request or a place: why
    allowed_addresses: tuple[str, ...]
    takes_phones: bool  # some seat does
    tournament: TournamentView | None
    results: tuple[Result, ...]  # oldest first
    waiting: tuple[WaitingChange, ...]
    waits_for_deal: bool  # those changes could be made now, but would end the dealer's undo
    next_settings: Settings | None
    deal_in: int | None  # seconds
    turn: int | None  # the seat whose hand is being played
    just_played: int | None  # a display that seats share stays with this one for a moment
    last_press: int | None  # the seat that is waiting to see what it did
    pressing: bool  # a seat that has to decide has just pushed a button
    light: Light
    failed_displays: frozenset[int]
    announcement: Announcement | None
    pause: Pause | None
    operator_paused: bool
    card_source: str
    cards_left: int
    shuffled: bool
    shuffle_asked: bool
    discards_asked: bool
    card_for: Recipient | None
    deal_notes: tuple[Message, ...]  # what else the dealer has to do, the most pressing first
    last_key: LastKey | None
    awaits_key: bool
    can_undo: bool
    moment: str  # identifies what the dealer is being asked, so that a late key can be refused

    @property
    def lacks_entrants(self) -> bool:
        """A tournament's sign-up has someone in it, but too few to begin."""
        is_signing_up = self.tournament is not None and not self.tournament.has_begun
        entrants = sum(seat.ready or seat.bot for seat in self.seats)
        return is_signing_up and 0 < entrants < FEWEST_ENTRANTS

    @property
    def bets_are_secret(self) -> bool:
        return self.tournament is not None and not self.in_play

    def as_json(self) -> dict[str, Any]:
        """What a script prints. It is released, and stays in English."""
        return {
            "phase": self.phase,
            "round": self.round,
            "turn": self.turn,
            "deal_in": self.deal_in,
            "card_for": str(self.card_for.message) if self.card_for else "",
            "cards_left": self.cards_left,
            "light": self.light,
            "announcement": str(self.announcement.message) if self.announcement else "",
            "pause": self.pause and f"{self.pause.title}. {self.pause.text}",
            "displays_down": sorted(map(display_slug, self.failed_displays)),
            "dealer": _cards_json(self.dealer),
            "seats": [_seat_json(seat, self.bets_are_secret) for seat in self.seats],
            "players": self._players_json(),
            "tournament": self.tournament and self.tournament.as_json(),
        }

    def _players_json(self) -> list[dict[str, Any]]:
        """A seat with no buttons has nobody in it until a phone or a computer comes."""
        has_buttons = self.settings.fittings.has_buttons
        seated = [s for s in self.seats if s.name or s.has_played or has_buttons(s.seat)]
        players = [_player_json(seat, seat.seat, seat.chips) for seat in seated]
        for away in self.away:
            chips = None if self.settings.physical_chips else away.chips
            players.append(_player_json(away, None, chips))
        return players


def display_slug(number: int) -> str:
    return "dealer" if number == DEALER else f"seat-{number}"


def _cards_json(hand: HandView) -> dict[str, Any]:
    return {"cards": [str(card or "??") for card in hand.cards], "total": hand.total}


def _player_json(
    player: SeatView | AwayPlayer, seat: int | None, chips: Money | None
) -> dict[str, Any]:
    return {
        "seat": seat,
        "name": str(player.name),
        "chips": None if chips is None else to_number(chips),
        "hands": [
            _cards_json(hand)
            | {"soft": hand.soft, "bet": to_number(hand.bet), "outcome": hand.outcome}
            for hand in player.hands
        ],
        "net": None if player.net is None else to_number(player.net),
    }


def _seat_json(seat: SeatView, secret_bet: bool) -> dict[str, Any]:
    worst = seat.worst_mistake
    return _player_json(seat, seat.seat, seat.chips) | {
        "bet": None if secret_bet else to_number(seat.bet),
        "ready": seat.ready,
        "question": seat.prompt.topic,
        "insurance": to_number(seat.insurance),
        "bot": seat.bot,
        "coach": seat.coaching,
        "hint": seat.best and seat.best.word,
        "mistake": worst and {"best": worst.best.word, "cost": to_number(worst.cost)},
        "side_bets": {one.name: to_number(one.stake) for one in seat.side_bets},
        "next_side_bets": None if secret_bet else list(seat.next_side_bets),
        "stuck": list(seat.stuck),
        "language": seat.language,
    }
