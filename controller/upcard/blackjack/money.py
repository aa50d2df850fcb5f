"""Amounts are whole hundredths of a chip, so that every payout is exact."""

from decimal import Decimal
from typing import TypeAlias

Money: TypeAlias = int
CHIP: Money = 100


def from_number(chips: float) -> Money | None:
    """The amount, or None if it is finer than a hundredth."""
    hundredths = Decimal(repr(chips)) * CHIP
    return int(hundredths) if hundredths == int(hundredths) else None


def to_number(amount: Money) -> int | float:
    return amount / CHIP if amount % CHIP else amount // CHIP


def format_chips(amount: Money, *, signed: bool = False) -> str:
    """Like "1,015" or "+7.50"."""
    whole, hundredths = divmod(abs(amount), CHIP)
    sign = ""
    if amount < 0:
        sign = "-"
    elif amount > 0 and signed:
        sign = "+"
    return f"{sign}{whole:,}.{hundredths:02}" if hundredths else f"{sign}{whole:,}"
