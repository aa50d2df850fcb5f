"""What a table is made with."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from upcard.blackjack.money import CHIP, Money
from upcard.blackjack.rules import Rules
from upcard.cards import Card
from upcard.contract.fittings import Fittings
from upcard.contract.timing import SECOND, Millis
from upcard.contract.tournament import Plan

ENGLISH = "en"


class Coaching(StrEnum):
    """What the coach does for a seat."""

    OFF = auto()
    HINT = auto()
    REVIEW = auto()
    COUNT = auto()  # asks for the running count now and then


class CardSupply(NamedTuple):
    """What a card source starts from. Each kind reads only the fields that it needs."""

    kind: str = "virtual"  # as [table] cards names it
    rng: random.Random | None = None
    stacked: Sequence[Card] = ()  # the first cards out, with none burnt
    tags: Mapping[str, Card] | None = None  # the enrolled cards, for a shoe that has a reader
    can_key: bool = False  # there is a panel to key an unread card on


class Admission(NamedTuple):
    """How guests get a seat."""

    for_phones: frozenset[int]  # the seats that a phone can take
    has_host: bool  # there is a panel, on which someone can approve a request
    is_reserved: Callable[[str], bool]  # whether the table keeps a name for itself


@dataclass(frozen=True)
class Settings:
    """How the table plays. A time of 0 turns a timeout off."""

    seats: int = 4
    rules: Rules = field(default_factory=Rules)
    buy_in: Money = 1000 * CHIP
    bets: tuple[Money, ...] = (10 * CHIP, 25 * CHIP, 50 * CHIP, 100 * CHIP)
    side_bet: Money = 10 * CHIP  # the stake of each
    rebuys: int | None = None  # for each player; None is no limit
    names: Mapping[int, str] = field(default_factory=dict)
    coaches: Mapping[int, Coaching] = field(default_factory=dict)
    language: str = ENGLISH
    seat_languages: Mapping[int, str] = field(default_factory=dict)
    languages: tuple[str, ...] = (ENGLISH,)  # all that a guest can choose from
    betting_time: Millis = 10 * SECOND
    turn_timeout: Millis = 60 * SECOND
    card_pace: Millis = 400
    results_pause: Millis = 3 * SECOND
    dim_after: Millis = 120 * SECOND
    dark_after: Millis = 600 * SECOND
    debounce: Millis = 20
    sound: str = "off"
    physical_chips: bool = False
    bots: int = 0
    tournament: Plan | None = None  # to open with; its chips are 0 for the buy-in
    lock_pairing: bool = False
    lock_new_player: bool = False
    fittings: Fittings = field(default_factory=Fittings)
