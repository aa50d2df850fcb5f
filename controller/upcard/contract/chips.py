"""Whose job it is to count the chips."""

from enum import StrEnum

from upcard.blackjack.box import Wager


class ChipKind(StrEnum):
    """The values are those of [chips] mode."""

    VIRTUAL = "virtual"  # the table keeps each player's balance
    REAL = "felt"  # the players hold them, and the table only says what to pay

    @classmethod
    def of(cls, wager: Wager) -> "ChipKind":
        """A round keeps its own kind through a restart. With real chips, a seat has no limit."""
        return cls.REAL if wager.chips is None else cls.VIRTUAL
