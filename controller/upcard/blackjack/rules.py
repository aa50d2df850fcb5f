from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from upcard.blackjack.allowed import YES_OR_NO, Between, OneOf
from upcard.blackjack.side_bets import SIDE_BETS
from upcard.blackjack.side_bets.allowed import PayTables, read_names, read_pays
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
    "surrender": OneOf(("none", "late", "early", "early-ten")),
    "hole_card": OneOf(("peek", "none")),
    "original_bets_only": YES_OR_NO,
    "insurance": YES_OR_NO,
    "charlie": OneOf((0, 5, 6, 7)),
    "penetration": Between(0, 1, whole=False),
    "side_bets": read_names,
    "pays": read_pays,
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
    original_bets_only: bool = False
    side_bets: tuple[str, ...] = ()
    pays: PayTables = ()

    def __post_init__(self) -> None:
        given = _checked({key: getattr(self, key) for key in ALLOWED if key != "preset"})
        for key, value in given.items():
            object.__setattr__(self, key, value)
        _refuse(dict(at_odds(given)))

    @classmethod
    def read(cls, given: Mapping[str, object]) -> Self:
        """Rules as a user wrote them: perhaps a preset, and keys that override it."""
        return cls(**with_preset(_checked(given)))

    def may_surrender(self, up: int) -> bool:
        return self.surrender != "none" and (self.surrender, up) != ("early-ten", 1)

    @property
    def surrenders_early(self) -> bool:
        return self.surrender.startswith("early")

    def pay_table(self, side_bet: str) -> tuple[int, ...]:
        return dict(self.pays).get(side_bet) or tuple(
            line.pays for line in SIDE_BETS[side_bet].lines
        )

    def written_out(self) -> dict[str, Any]:
        """Ready for JSON or TOML."""
        plain = {key: getattr(self, key) for key in ALLOWED if key != "preset"}
        pays = {name: list(table) for name, table in self.pays}
        return plain | {"side_bets": list(self.side_bets), "pays": pays}


def with_preset(given: Mapping[str, Any]) -> dict[str, Any]:
    chosen = dict(given)
    return PRESETS[chosen.pop("preset", "vegas-strip")] | chosen


def at_odds(rules: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """The keys that are each fine alone but not with the others, and why."""
    if rules.get("hole_card") != "none":
        fix = 'Set hole_card = "none", or'
        if str(rules.get("surrender")).startswith("early"):
            yield (
                "surrender",
                f'a peek ends the round before anyone can surrender early. {fix} use "late".',
            )
        if rules.get("original_bets_only"):
            yield (
                "original_bets_only",
                f"with a peek, a blackjack never takes more. {fix} take this out.",
            )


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
    _refuse(mistakes)
    return values


def _refuse(mistakes: Mapping[str, str]) -> None:
    if mistakes:
        raise InputError(" ".join(f"Rule {quoted(key)}: {why}" for key, why in mistakes.items()))
