"""What the panel sends: an action for the table, or the settings form."""

from collections.abc import Callable
from typing import Any, TypeAlias

from upcard.blackjack.allowed import YES_OR_NO, Between, OneOf
from upcard.blackjack.box import MAX_SEATS
from upcard.blackjack.record import read_amount, read_field
from upcard.blackjack.rules import PRESETS, Rules
from upcard.cards import Card
from upcard.config.load import Config
from upcard.config.mistakes import KeyPath
from upcard.config.schema import MAX_CHIPS, checks_of, read_name
from upcard.contract import commands
from upcard.contract.commands import ChangeKind, DeferredCommand, FromOperator, Keypad
from upcard.contract.settings import Coaching
from upcard.errors import InputError, did_you_mean, quoted

_Body: TypeAlias = dict[str, Any]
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


def read_action(data: _Body) -> FromOperator:
    return _ACTIONS[str(read_field(data, "action", OneOf(tuple(_ACTIONS))))](data)


def _seat(data: _Body) -> int:
    return int(read_field(data, "seat", Between(1, MAX_SEATS)))


def _chips(data: _Body) -> DeferredCommand:
    within = Between(-MAX_CHIPS, MAX_CHIPS, whole=False)
    amount = read_field(data, "amount", lambda value: read_amount(within(value)), label="Amount")
    return DeferredCommand(ChangeKind.CHIPS, _seat(data), amount=amount)


def _coach(data: _Body) -> commands.SetCoaching:
    seat, kinds = _seat(data), OneOf(tuple(kind.value for kind in Coaching))
    return commands.SetCoaching(seat, Coaching(str(read_field(data, "coach", kinds))))


_ACTIONS: dict[str, Callable[[_Body], FromOperator]] = {
    "name": lambda data: DeferredCommand(
        ChangeKind.NAME, _seat(data), read_field(data, "name", read_name, label="Name")
    ),
    "chips": _chips,
    "coach": _coach,
    "key": lambda data: Keypad(
        Card.parse(str(data.get("card")), need_suit=False), str(data.get("at"))
    ),
    "answer": lambda data: Keypad(
        "yes" if read_field(data, "yes", YES_OR_NO) else "no", str(data.get("at"))
    ),
    "undo": lambda data: Keypad("undo", str(data.get("at"))),
    "new-evening": lambda _: DeferredCommand(ChangeKind.NEW_EVENING),
    "shuffle": lambda _: DeferredCommand(ChangeKind.SHUFFLE),
    "pause": lambda _: commands.SetPaused(True),
    "resume": lambda _: commands.SetPaused(False),
    "void": lambda data: commands.VoidRound(int(read_field(data, "round", Between(0, 10**12)))),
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
