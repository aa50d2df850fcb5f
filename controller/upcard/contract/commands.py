"""Everything that can be put to the table, as plain data."""

from enum import StrEnum
from typing import Literal, NamedTuple, TypeAlias

from upcard.blackjack.money import Money
from upcard.blackjack.requests import Move, Situation
from upcard.cards import Card
from upcard.contract.message import Amount, Message
from upcard.contract.prompt import Button
from upcard.contract.settings import Coaching, Settings
from upcard.contract.shoe import ShoeReply
from upcard.contract.timing import Millis


class Edge(NamedTuple):
    """A button's level changed. It has not been debounced."""

    seat: int
    button: Button
    down: bool
    at: Millis


class FoundDown(NamedTuple):
    """A button was already down at start-up."""

    seat: int
    button: Button


class ChangeKind(StrEnum):
    """What a deferred command does. The values are part of the storage format."""

    NAME = "name"
    CHIPS = "chips"
    NEW_EVENING = "new-evening"
    SHUFFLE = "shuffle"


class DeferredCommand(NamedTuple):
    """A change that waits until no round is in play."""

    change: ChangeKind
    seat: int = 0
    name: str = ""
    amount: Money = 0

    @property
    def message(self) -> Message:
        name, chips = self.name or Message("A new player"), Amount(self.amount, signed=True)
        return {
            ChangeKind.NAME: Message("{name} takes seat {seat}", name=name, seat=self.seat),
            ChangeKind.CHIPS: Message("Seat {seat}: {chips} chips", seat=self.seat, chips=chips),
            ChangeKind.NEW_EVENING: Message("A new evening"),
            ChangeKind.SHUFFLE: Message("Shuffle"),
        }[self.change]


class ChangeSettings(NamedTuple):
    """They start with the next round. The seats and the kind of chips need a restart."""

    settings: Settings

    @property
    def message(self) -> Message:
        return Message("New settings")


class SetPaused(NamedTuple):
    """The operator stops play, or lets it go on."""

    paused: bool


class VoidRound(NamedTuple):
    """Names its round, so that a late tap cannot void the next one."""

    number: int


class SetCoaching(NamedTuple):
    """The operator switches a seat's coach."""

    seat: int
    coaching: Coaching


class EndPairing(NamedTuple):
    """These seats' codes are spent. One of them may have paired a phone."""

    seats: frozenset[int]
    paired: int | None


class Keypad(NamedTuple):
    """A key of the dealer's. Given a `View.moment`, it acts only if that moment still stands."""

    key: Card | Literal["yes", "no", "undo"]
    moment: str | None = None


class Advice(NamedTuple):
    """What each move is worth in a situation that the coach asked about."""

    situation: Situation
    values: dict[Move, float]


class Trouble(NamedTuple):
    """What to say when a display fails, and when it is back."""

    begins: Message
    ends: Message


class DisplayStatus(NamedTuple):
    """These displays, and no others, are not working."""

    troubles: dict[int, Trouble]


class DiskStatus(NamedTuple):
    """Why the table cannot be saved, or None once it can."""

    problem: Message | None


WaitingCommand: TypeAlias = DeferredCommand | ChangeSettings
FromOperator: TypeAlias = WaitingCommand | SetPaused | VoidRound | SetCoaching | EndPairing | Keypad
FromMachine: TypeAlias = Edge | FoundDown | ShoeReply | Advice | DisplayStatus | DiskStatus
Command: TypeAlias = FromOperator | FromMachine
