"""What a seat is being asked, and what each gesture answers. Screens take their labels from it."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from upcard.blackjack.money import Money
from upcard.blackjack.requests import Move, NeedMove
from upcard.table.pause import Pause


class Topic(StrEnum):
    NOTHING = auto()
    BET = auto()
    BUY_IN = auto()
    SIT_HERE = auto()
    MENU = auto()
    INSURANCE = auto()
    MOVE = auto()
    PAIRING = auto()
    PAUSE = auto()
    VOID = auto()


class Action(Enum):
    """Whatever a seat can do that is not a move in a round."""

    NEXT_BET = auto()
    READY = auto()
    SIT_OUT = auto()
    SIT_HERE = auto()
    BUY_IN = auto()
    OPEN_MENU = auto()
    NEXT_ENTRY = auto()
    CHOOSE = auto()
    CLOSE_MENU = auto()
    YES = auto()
    NO = auto()
    ASK_TO_VOID = auto()
    VOID = auto()


@dataclass(frozen=True)
class Offer:
    label: str
    action: Action | Move
    needs: Money = 0  # chips that the seat does not have: the offer only says so


@dataclass(frozen=True)
class Prompt:
    topic: Topic = Topic.NOTHING
    tap_hit: Offer | None = None
    tap_stand: Offer | None = None
    hold_hit: Offer | None = None
    hold_stand: Offer | None = None
    hold_both: Offer | None = None
    serial: int = 0  # tells apart two questions in a row that read the same

    @property
    def in_round(self) -> bool:
        return self.topic in (Topic.INSURANCE, Topic.MOVE)

    @property
    def guarded(self) -> bool:
        """Whether a press that comes too soon is dropped."""
        return self.in_round or self.topic in (Topic.PAUSE, Topic.VOID)


_MENU = Offer("Menu", Action.OPEN_MENU)
_CLOSE = Offer("Close", Action.CLOSE_MENU)
_ASK_TO_VOID = Offer("Void round", Action.ASK_TO_VOID)
_CHANGE = Offer("Change", Action.NEXT_BET)

NOTHING = Prompt()
BET = Prompt(Topic.BET, _CHANGE, Offer("Ready", Action.READY), hold_both=_MENU)
READY = Prompt(Topic.BET, _CHANGE, hold_both=_MENU)
OUT = Prompt(Topic.BET, tap_stand=Offer("I'm in", Action.READY), hold_both=_MENU)
IN = Prompt(Topic.BET, Offer("Sit out", Action.SIT_OUT), hold_both=_MENU)
# With no phone to key cards on, there must still be a way out.
WAITING = Prompt(hold_both=_ASK_TO_VOID)
SIT_HERE = Prompt(Topic.SIT_HERE, tap_stand=Offer("Sit here", Action.SIT_HERE))
BUY_IN = Prompt(Topic.BUY_IN, Offer("Buy in", Action.BUY_IN), hold_both=_MENU)
MENU = Prompt(
    Topic.MENU,
    Offer("Next", Action.NEXT_ENTRY),
    Offer("Choose", Action.CHOOSE),
    hold_both=_CLOSE,
)
INSURANCE = Prompt(Topic.INSURANCE, Offer("Yes", Move.INSURE), Offer("No", Move.DECLINE))
PAIRING = Prompt(Topic.PAIRING, _CLOSE, _CLOSE, hold_both=_CLOSE)
VOID = Prompt(Topic.VOID, Offer("Void", Action.VOID), Offer("No", Action.CLOSE_MENU))


def pause_question(pause: Pause, can_void: bool) -> Prompt:
    return Prompt(
        Topic.PAUSE,
        tap_hit=Offer(pause.yes, Action.YES) if pause.yes else None,
        tap_stand=Offer(pause.no, Action.NO) if pause.no else None,
        hold_both=_ASK_TO_VOID if can_void else None,
        serial=hash(pause),
    )


def move_question(request: NeedMove, bet: Money, serial: int) -> Prompt:
    def offer(move: Move) -> Offer | None:
        if move in request.unaffordable:
            return Offer(move.word.title(), move, needs=bet)
        return Offer(move.word.title(), move) if move in request.moves else None

    return Prompt(
        Topic.MOVE,
        tap_hit=offer(Move.HIT),
        tap_stand=offer(Move.STAND),
        hold_hit=offer(Move.DOUBLE),
        hold_stand=offer(Move.SPLIT),
        hold_both=offer(Move.SURRENDER),
        serial=serial,
    )
