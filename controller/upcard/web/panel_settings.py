"""The settings that the panel may change, as a form and back."""

from collections.abc import Callable
from typing import Any

from upcard.blackjack.allowed import OneOf
from upcard.blackjack.rules import PRESETS, Rules
from upcard.config.load import Config
from upcard.config.mistakes import KeyPath
from upcard.config.schema import checks_of
from upcard.errors import InputError, did_you_mean, quoted

_LABELS = {
    "rules.preset": "Preset",
    "rules.decks": "Decks",
    "rules.dealer_hits_soft_17": "Dealer hits soft 17",
    "rules.blackjack_pays": "Blackjack pays",
    "rules.double": "Double on",
    "rules.double_after_split": "Double after a split",
    "rules.max_hands": "Most hands by splitting",
    "rules.resplit_aces": "Resplit aces",
    "rules.hit_split_aces": "Hit split aces",
    "rules.surrender": "Surrender",
    "rules.hole_card": "Hole card",
    "rules.insurance": "Insurance",
    "rules.charlie": "Charlie (0 is off)",
    "rules.penetration": "Share dealt before a shuffle",
    "chips.bets": "Bets",
    "chips.start": "Buy-in",
    "table.bots": "Computer players",
    "table.card_pace": "Seconds between cards",
    "table.results_pause": "Seconds to see results",
    "table.turn_timeout": "Seconds to decide (0 is no limit)",
    "buzzer.sound": "Buzzer",
}


def settings_form(config: Config) -> dict[str, Any]:
    values = config.in_force()
    values["rules"]["preset"] = config.file.rules.get("preset", "vegas-strip")
    fields = []
    for key, label in _LABELS.items():
        section, name = key.split(".")
        choices = check.choices if isinstance(check := _checker(key), OneOf) else None
        fields.append(
            {"key": key, "label": label, "value": values[section][name], "choices": choices}
        )
    presets = {name: Rules.read({"preset": name}).written_out() for name in PRESETS}
    return {"fields": fields, "presets": presets}


def read_changes(data: dict[str, Any]) -> dict[KeyPath, object]:
    """Checked by the file's own checks, with every mistake told at once."""
    changes, mistakes = {}, []
    for key, value in data.items():
        if key not in _LABELS:
            mistakes.append(f"{quoted(key)} cannot be changed here.{did_you_mean(key, _LABELS)}")
            continue
        try:
            changes[tuple(key.split("."))] = _checker(key)(value)
        except InputError as error:
            mistakes.append(f"{_LABELS[key]}: {error}")
    if mistakes:
        raise InputError("\n".join(mistakes))
    return changes


def _checker(key: str) -> Callable[[object], object]:
    section, name = key.split(".")
    return checks_of(section)[name]
