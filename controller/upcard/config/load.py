import re
from collections.abc import Mapping
from dataclasses import asdict, astuple, dataclass, replace
from pathlib import Path
from typing import Any

from upcard.blackjack.money import CHIP
from upcard.blackjack.rules import Rules
from upcard.cards import Card
from upcard.config import syntax
from upcard.config.broker import Broker, broker_of
from upcard.config.conflicts import conflicts, needs_panel
from upcard.config.kits import KITS
from upcard.config.mistakes import ConfigError, KeyPath, Mistake
from upcard.config.no_effect import dormant_keys, empty_seats, idle_keys
from upcard.config.schema import File, SeatSection
from upcard.config.syntax import Outline
from upcard.config.validation import validate
from upcard.config.wiring import Wiring, wiring_of
from upcard.contract.fittings import DEALER, Fittings
from upcard.contract.names import folded, told_apart
from upcard.contract.settings import Admission, CardSupply, Coaching, Settings
from upcard.contract.timing import SECOND
from upcard.contract.tournament import Plan
from upcard.contract.typed import refuse_split_thousands
from upcard.errors import InputError
from upcard.languages import LANGUAGES, is_the_tables
from upcard.textfile import read_text

MAX_BYTES = 64_000
_PER_DISPLAY = ("driver", "rotate", "first_column", "address", "channel")


class BadConfigError(ConfigError):
    """A config error that comes with wiring, so that the displays can show it."""

    def __init__(self, file: str, mistakes: list[Mistake], wiring: Wiring) -> None:
        super().__init__(file, mistakes)
        self.wiring = wiring  # a best guess


@dataclass(frozen=True)
class Config:
    """A table.toml that has passed every check: as written, and as the table needs it."""

    file: File
    settings: Settings
    wiring: Wiring
    has_panel: bool
    warnings: tuple[Mistake, ...]  # what is allowed, but does nothing
    for_phones: frozenset[int]  # the seats that a guest can take
    broker: Broker | None

    @property
    def admission(self) -> Admission:
        return Admission(self.for_phones, self.has_panel, is_the_tables)

    def shared(self) -> "Config":
        """With every seat open to a phone, as long as nobody plays it by hand."""
        return replace(self, for_phones=frozenset(range(1, self.settings.seats + 1)))

    def card_supply(self, tags: Mapping[str, Card]) -> CardSupply:
        readable = tags if self.file.shoe.reader else None
        return CardSupply(self.file.table.cards, tags=readable, can_key=self.has_panel)

    def in_force(self) -> dict[str, Any]:
        """Every setting that has an effect, in the shape of table.toml."""
        wiring, data = self.wiring, asdict(self.file, dict_factory=_those_set)
        data["rules"] = self.settings.rules.written_out()
        if self.settings.tournament:
            data["tournament"].setdefault("chips", self.file.chips.start)
        else:
            del data["tournament"]
        if self.broker:
            data["mqtt"] |= self.broker.in_force()
        else:
            del data["mqtt"]
        data["chips"]["side_bet"] = self.settings.side_bet // CHIP
        data["dealer"] = {"display": DEALER in wiring.displays}
        data["seat"] = {str(seat): self._seat(seat) for seat in range(1, wiring.seats + 1)}
        for (*section, key), pin in wiring.pins():
            _section(data, section)[key] = pin
        for display in wiring.displays.values():
            keys = {key: getattr(display, key) for key in _PER_DISPLAY}
            _section(data, list(display.section)).update(_those_set([*keys.items()]))
        for (*section, key), _ in idle_keys(self.file, wiring):
            _section(data, section).pop(key, None)
        return data

    def _seat(self, number: int) -> dict[str, Any]:
        own = self.file.seat.get(str(number), SeatSection())
        keys = {"name": own.name, "display": number in self.wiring.displays}
        keys["buttons"] = self.settings.fittings.has_buttons(number)
        optional = "language", "coach", "double_pin", "split_pin"
        return keys | _those_set([(key, getattr(own, key)) for key in optional])


def load_config(path: Path | None, *, sim: bool = False, **overrides: int | None) -> Config:
    """With no path, the defaults."""
    text = read_text(path, MAX_BYTES) if path else ""
    return parse_config(text, str(path or "table.toml"), sim=sim, **overrides)


def parse_config(
    text: str, name: str = "table.toml", *, sim: bool = False, **overrides: int | None
) -> Config:
    """`overrides` are keys of [table], from the command line. A `sim` always has a panel."""
    outline = Outline(text)
    data, mistakes, set_aside = syntax.parse(text, outline)
    file, invalid = validate(data)
    given: dict[str, Any] = {key: value for key, value in overrides.items() if value is not None}
    file = replace(file, table=replace(file.table, **given))
    wiring = wiring_of(file)
    unread = {path for path, line in outline.lines.items() if line in set_aside}
    split = _split_thousands(text, outline, unread)
    invalid = split + [one for one in invalid if one.path not in {m.path for m in split}]
    mistakes += invalid
    mistakes += conflicts(file, wiring, outline.lines, unread | {m.path for m in invalid})
    if not (has_panel := sim or file.panel.enabled):
        mistakes += needs_panel(file)
    if mistakes:
        raise BadConfigError(name, _placed(mistakes, outline), wiring)
    bare = set(range(1, wiring.seats + 1)) - wiring.seats_with_buttons - wiring.displays.keys()
    for_phones = frozenset(bare if has_panel else ())
    idle = dict([*idle_keys(file, wiring), *dormant_keys(file, wiring)])
    warnings = [Mistake(p, f"no effect: {why}.") for p, why in idle.items() if _has(data, p)]
    warnings = _placed([*warnings, *empty_seats(file, wiring, for_phones)], outline)
    settings, broker = _settings(file, wiring), broker_of(file, Path(name).parent)
    return Config(file, settings, wiring, has_panel, tuple(warnings), for_phones, broker)


def _placed(mistakes: list[Mistake], outline: Outline) -> list[Mistake]:
    placed = (replace(m, line=m.line or outline.line_of(m.path)) for m in mistakes)
    return sorted(placed, key=lambda mistake: mistake.line)


def _has(data: dict[str, Any], path: KeyPath) -> bool:
    return data.get(path[0], {}) != {} and (len(path) == 1 or _has(data[path[0]], path[1:]))


def _split_thousands(text: str, outline: Outline, wrong: set[KeyPath]) -> list[Mistake]:
    """The parser has already taken 2,500 for two numbers, so this goes by the text."""
    path = "chips", "bets"
    if path in outline.lines and path not in wrong:
        rest = re.sub("#.*", "", "\n".join(text.split("\n")[outline.lines[path] - 1 :]))
        try:
            if found := re.search(r"bets\W*=\s*\[([^]]*)", rest):
                refuse_split_thousands(found[1])
        except InputError as error:
            return [Mistake(path, str(error))]
    return []


def _settings(file: File, wiring: Wiring) -> Settings:
    keys = KITS[file.table.kit].keys if file.table.kit else {}
    buttons = {wire: keys.get(pin, "") for wire, pin in wiring.buttons.items()}
    return Settings(
        seats=file.table.seats,
        rules=Rules.read(file.rules),
        buy_in=file.chips.start * CHIP,
        bets=tuple(bet * CHIP for bet in file.chips.bets),
        rebuys=None if isinstance(rebuys := file.chips.rebuys, str) else rebuys,
        side_bet=(file.chips.side_bet or min(file.chips.bets)) * CHIP,
        names=_names(file),
        coaches={int(n): Coaching(seat.coach) for n, seat in file.seat.items() if seat.coach},
        language=file.table.language,
        seat_languages={int(n): seat.language for n, seat in file.seat.items() if seat.language},
        languages=LANGUAGES,
        betting_time=round(file.table.betting_time * SECOND),
        turn_timeout=round(file.table.turn_timeout * SECOND),
        card_pace=round(file.table.card_pace * SECOND),
        results_pause=round(file.table.results_pause * SECOND),
        dim_after=round(file.displays.dim_after * SECOND),
        dark_after=round(file.displays.dark_after * SECOND),
        bots=file.table.bots,
        tournament=_plan(file),
        lock_pairing=file.panel.lock_pairing,
        lock_new_player=file.panel.lock_new_player,
        physical_chips=file.chips.mode == "felt",
        sound=file.buzzer.sound,
        debounce=round(file.buttons.debounce * SECOND),
        fittings=Fittings(frozenset(wiring.displays), buttons),
    )


def _plan(file: File) -> Plan | None:
    rounds, chips, eliminate_after = astuple(file.tournament)
    return Plan(rounds, (chips or 0) * CHIP, eliminate_after or ()) if rounds else None


def _names(file: File) -> dict[int, str]:
    """Each is a player of its own, so a second Sam is told apart by his seat."""
    names: dict[int, str] = {}
    for number, seat in sorted(file.seat.items()):
        if name := seat.name:
            is_taken = folded(name) in map(folded, names.values()) or is_the_tables(name)
            names[int(number)] = told_apart(name, int(number), names.values()) if is_taken else name
    return names


def _those_set(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return {key: list(v) if isinstance(v, tuple) else v for key, v in pairs if v is not None}


def _section(data: dict[str, Any], path: list[str]) -> dict[str, Any]:
    for part in path:
        data = data[part]
    return data
