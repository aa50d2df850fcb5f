from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from upcard.blackjack.allowed import YES_OR_NO, Between, OneOf
from upcard.errors import InputError, did_you_mean, either, quoted

PRESETS: dict[str, dict[str, Any]] = {
    "vegas-strip": {},
    "atlantic-city": {"decks": 8, "surrender": "late"},
    "european": {"hole_card": "none", "double": "9-11", "max_hands": 2},
    "single-deck": {
        "decks": 1,
        "dealer_hits_soft_17": True,
        "double_after_split": False,
        "penetration": 0.6,
    },
    "simple": {"double": "none", "max_hands": 1, "insurance": False},
}
BLACKJACK_PAYS = {"3:2": (3, 2), "6:5": (6, 5), "1:1": (1, 1), "2:1": (2, 1)}
DOUBLE_ON = {"any": range(21), "9-11": range(9, 12), "10-11": range(10, 12), "none": range(0)}

ALLOWED: dict[str, Callable[[object], object]] = {
    "preset": OneOf(tuple(PRESETS)),
    "decks": Between(1, 8),
    "dealer_hits_soft_17": YES_OR_NO,
    "blackjack_pays": OneOf(tuple(BLACKJACK_PAYS)),
    "double": OneOf(tuple(DOUBLE_ON)),
    "double_after_split": YES_OR_NO,
    "max_hands": Between(1, 4),
    "resplit_aces": YES_OR_NO,
    "hit_split_aces": YES_OR_NO,
    "surrender": OneOf(("none", "late")),
    "hole_card": OneOf(("peek", "none")),
    "insurance": YES_OR_NO,
    "charlie": OneOf((0, 5, 6, 7)),
    "penetration": Between(0, 1, whole=False),
}


@dataclass(frozen=True, slots=True)
class Rules:
    """The house rules, checked when they are made."""

    decks: int = 6
    dealer_hits_soft_17: bool = False
    blackjack_pays: str = "3:2"
    double: str = "any"
    double_after_split: bool = True
    max_hands: int = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: str = "none"
    hole_card: str = "peek"
    insurance: bool = True
    charlie: int = 0
    penetration: float = 0.75

    def __post_init__(self) -> None:
        for key, value in _checked(self.written_out()).items():
            object.__setattr__(self, key, value)

    @classmethod
    def read(cls, given: Mapping[str, object]) -> Self:
        """Rules as a user wrote them: perhaps a preset, and keys that override it."""
        chosen = _checked(given)
        return cls(**(PRESETS[chosen.pop("preset", "vegas-strip")] | chosen))

    def written_out(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ALLOWED if key != "preset"}


def _checked(given: Mapping[str, object]) -> dict[str, Any]:
    values, mistakes = {}, {}
    for key, value in given.items():
        if key not in ALLOWED:
            hint = did_you_mean(key, ALLOWED) or f" Use {either(ALLOWED)}."
            mistakes[key] = f"there is no such rule.{hint}"
            continue
        try:
            values[key] = ALLOWED[key](value)
        except InputError as error:
            mistakes[key] = str(error)
    if mistakes:
        raise InputError(" ".join(f"Rule {quoted(key)}: {why}" for key, why in mistakes.items()))
    return values
