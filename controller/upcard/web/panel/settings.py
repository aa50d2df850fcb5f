"""The settings that the panel may change: as a form, and back into table.toml and the table."""

import re
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

from upcard.blackjack.allowed import OneOf
from upcard.blackjack.rules import PRESETS, Rules
from upcard.blackjack.side_bets import SIDE_BETS
from upcard.config.load import Config
from upcard.config.mistakes import ConfigError, KeyPath
from upcard.config.schema import checks_of
from upcard.contract.commands import Cancel, ChangeSettings, FromOperator
from upcard.contract.typed import refuse_split_thousands, typed_number
from upcard.errors import InputError, did_you_mean, quoted
from upcard.runtime.app import App
from upcard.runtime.config_file import BROKEN, ConfigFile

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
    "rules.original_bets_only": "A blackjack takes original bets only",
    "rules.insurance": "Insurance",
    "rules.charlie": "Charlie (0 is off)",
    "rules.penetration": "Share dealt before a shuffle",
    "rules.side_bets": "Side bets",
    "chips.bets": "Bets",
    "chips.start": "Buy-in",
    "chips.side_bet": "Side bet's stake",
    "chips.rebuys": "Rebuys for each player",
    "table.bots": "Computer players",
    "table.language": "Language",
    "table.betting_time": "Seconds to bet",
    "table.card_pace": "Seconds between cards",
    "table.results_pause": "Seconds to see results",
    "table.turn_timeout": "Seconds to decide (0 is no limit)",
    "buzzer.sound": "Buzzer",
}
_BOTS = ("table", "bots")
LOCKS = ("lock_pairing", "lock_new_player")  # in [panel]; the Phones tab has them


class SettingsForm:
    """Owns the last config that was sound, and what would undo the settings that are waiting."""

    def __init__(
        self, file: ConfigFile, app: Callable[[], App], ask: Callable[[FromOperator], object]
    ) -> None:
        self._file, self._app, self._ask = file, app, ask
        self._config = app().config
        self._undo: dict[KeyPath, object] = {}
        self._lock = threading.Lock()

    def read(self) -> dict[str, Any]:
        problem = ""
        try:
            self._config = self._file.read()
        except InputError as error:
            problem = f"{BROKEN}\n{error}"
        values, view = _values(self._config), self._app().loop.view
        if view.changes.next_settings is None:  # a person may have taken a computer's seat
            values[_BOTS] = sum(seat.player.is_computer for seat in view.seats)
        fields = [
            {"key": ".".join(path), "label": _LABELS[".".join(path)], "value": value}
            | {"choices": _choices(path)}
            for path, value in values.items()
        ]
        presets = {name: Rules.read({"preset": name}).written_out() for name in PRESETS}
        for rules in presets.values():  # another preset leaves the side bets as they are
            del rules["side_bets"], rules["pays"]
        titles = {name: bet.title for name, bet in SIDE_BETS.items()}
        return {"fields": fields, "presets": presets, "titles": titles, "problem": problem}

    def rules_from(self, data: dict[str, Any]) -> Rules:
        """As they stand in the form, saved or not. Only the file has pay tables."""
        return replace(_read_rules(data), pays=self._config.settings.rules.pays)

    def change(self, data: dict[str, Any]) -> None:
        """The file changes only if the table takes them."""
        self._change(self._read_changes(data))

    def set_lock(self, lock: str, on: bool) -> None:
        self._change({("panel", lock): on})

    def _change(self, changes: dict[KeyPath, object]) -> None:
        with self._lock:
            self.read()
            panel = self._config.file.panel
            before = _values(self._config) | {("panel", key): getattr(panel, key) for key in LOCKS}
            undo = {path: before[path] for path in changes}
            if not panel.enabled and any(section == "panel" for section, _ in changes):
                # A new [panel] would turn the panel on for a Pi that uses the simulator's file.
                changes = changes | {("panel", "enabled"): False}
            undo |= self._undo if self._app().loop.view.changes.next_settings else {}
            self._write(changes, lambda new: ChangeSettings(new.settings, _BOTS in changes))
            self._undo = undo

    def cancel(self, command: Cancel) -> None:
        with self._lock:
            self._write(self._undo, lambda _: command)

    def _write(
        self, changes: dict[KeyPath, object], command: Callable[[Config], FromOperator]
    ) -> None:
        try:
            self._file.change(changes, lambda config: self._ask(command(config)))
        except ConfigError as error:  # each value is right, but they do not go together
            changed = ", ".join(_LABELS.get(key, key) for key in map(".".join, changes))
            said = (f"{_LABELS.get(one.key, changed)}: {one.why}" for one in error.mistakes)
            raise InputError("\n".join(said)) from None

    def _read_changes(self, data: dict[str, Any]) -> dict[KeyPath, object]:
        """Checked by the file's own checks, with every mistake told at once."""
        changes, mistakes = {}, []
        for key, value in data.items():
            if key not in _LABELS:
                mistakes.append(
                    f"{quoted(key)} cannot be changed here.{did_you_mean(key, _LABELS)}"
                )
                continue
            try:
                path = tuple(key.split("."))
                changes[path] = _read_typed(path, value)
                if path == _BOTS:
                    self._check_room_for(cast(int, changes[path]))
            except InputError as error:
                mistakes.append(f"{_LABELS[key]}: {error}")
        if mistakes:
            raise InputError("\n".join(mistakes))
        return changes

    def _check_room_for(self, bots: int) -> None:
        seats, waiting = (view := self._app().loop.view).seats, view.changes.waiting
        if not all(change.is_settings for change in waiting):
            raise InputError("other changes are waiting. Set this after the round.")
        if bots > len(seats):
            raise InputError(f"there are only {len(seats)} seats. Use {len(seats)} or fewer.")
        if bots > (free := sum(seat.player.is_computer or not seat.player.name for seat in seats)):
            raise InputError(
                f"they take only seats with no named player, and there are {free} of those. "
                "On the Players tab, have someone leave first."
            )


def _choices(path: KeyPath) -> tuple[object, ...] | None:
    if path == ("rules", "side_bets"):
        return tuple(SIDE_BETS)
    return check.choices if isinstance(check := _checker(path), OneOf) else None


def _read_rules(data: dict[str, Any]) -> Rules:
    rules = {}
    for name, value in data.items():
        try:
            known = f"rules.{name}" in _LABELS
            rules[name] = _read_typed(("rules", name), value) if known else value
        except InputError as error:
            raise InputError(f"{_LABELS[f'rules.{name}']}: {error}") from None
    return Rules.read(rules)


def _read_typed(path: KeyPath, value: object) -> object:
    """The page sends a text box's value as it was typed."""
    check = _checker(path)
    if path == ("chips", "bets") and isinstance(value, str):
        refuse_split_thousands(re.sub(r"(?<=\d)\s(?=\d{3}\b)", ",", value))  # 2 500 as well
        value = [typed_number(word) for word in value.replace(",", " ").split()]
    elif not isinstance(check, OneOf):
        value = typed_number(value)
    return check(value)


def _values(config: Config) -> dict[KeyPath, object]:
    sections = config.in_force()
    sections["rules"]["preset"] = config.file.rules.get("preset", "vegas-strip")
    return {
        (section, key): sections[section][key] for section, key in (k.split(".") for k in _LABELS)
    }


def _checker(path: KeyPath) -> Callable[[object], object]:
    return checks_of(path[0])[path[1]]
