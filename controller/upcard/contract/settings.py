from collections.abc import Mapping
from dataclasses import dataclass, field

from upcard.blackjack.money import CHIP, Money
from upcard.blackjack.rules import Rules
from upcard.contract.timing import SECOND, Millis


@dataclass(frozen=True)
class Settings:
    """How the table plays. A time of 0 turns a timeout off."""

    seats: int = 4
    rules: Rules = field(default_factory=Rules)
    buy_in: Money = 1000 * CHIP
    bets: tuple[Money, ...] = (10 * CHIP, 25 * CHIP, 50 * CHIP, 100 * CHIP)
    names: Mapping[int, str] = field(default_factory=dict)
    turn_timeout: Millis = 60 * SECOND
    card_pace: Millis = 400
    results_pause: Millis = 3 * SECOND
    dim_after: Millis = 120 * SECOND
    dark_after: Millis = 600 * SECOND
    debounce: Millis = 20
    sound: str = "off"
    felt: bool = False  # real chips: no balances are kept
    bots: int = 0
