"""What the table reports has happened."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeAlias

from upcard.blackjack.money import Money

NO_SEAT = 0  # where the chips of a player who is away are


class Reason(StrEnum):
    BUY_IN = "buy-in"
    CASH_OUT = "cash-out"
    ROUND = "round"
    REVERSAL = "reversal"
    OPERATOR = "operator"
    NAMED = "named"
    LEAVE = "leave"
    RETURN = "return"
    # These two move nothing, and only mark the place.
    VOID = "void"
    NEW_EVENING = "new-evening"


@dataclass(frozen=True)
class ChipsMoved:
    """A seat's chips are always the sum of its movements."""

    seat: int
    player: str
    amount: Money
    reason: Reason


@dataclass(frozen=True)
class RoundSettled:
    number: int
    record: dict[str, Any]


@dataclass(frozen=True)
class RoundReversed:
    """The last settlement is taken back."""

    number: int


@dataclass(frozen=True)
class Remark:
    """A line for the log. It tells only what everyone at the table can see."""

    text: str
    warning: bool = False


Event: TypeAlias = ChipsMoved | RoundSettled | RoundReversed | Remark
