"""Words for a person stay data until they are drawn, so that nothing can depend on the wording."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from upcard.blackjack.money import CHIP, Money, format_chips


@dataclass(init=False, slots=True, unsafe_hash=True)
class Message:
    """An English template and its arguments. `str` puts them together, in English."""

    template: str
    arguments: tuple[tuple[str, object], ...]

    def __init__(self, template: str, /, **arguments: object) -> None:
        self.template = template
        self.arguments = tuple(arguments.items())

    def __str__(self) -> str:
        return self.template.format_map(dict(self.arguments))


class Plural(Message):
    """A message whose wording goes by a number, which it has as `{count}`."""

    __slots__ = ("_count", "plural")

    def __init__(self, one: str, other: str, /, count: "int | Amount", **arguments: object) -> None:
        super().__init__(one, count=count, **arguments)
        self.plural = other
        self._count = count

    @property
    def number(self) -> int:
        """gettext takes only whole numbers. A fraction takes the form of 2, which suits most."""
        count = self._count
        if isinstance(count, Amount):
            return 2 if count.value % CHIP else count.value // CHIP
        return count

    def __str__(self) -> str:
        return (self.template if self.number == 1 else self.plural).format_map(dict(self.arguments))


class English(Message):
    """A message for the log, the command line or the panel, which are not translated."""

    __slots__ = ()


# Translators: these follow a rounded amount, as in 9.9M.
_UNITS = (
    (Message("T"), 10**12),
    (Message("B"), 10**9),
    (Message("M"), 10**6),
    (Message("k"), 1000),
)


class Amount(NamedTuple):
    """Chips to be written out. A `short` amount is rounded down to a few characters."""

    value: Money
    signed: bool = False
    short: bool = False

    @property
    def parts(self) -> tuple[str, Message | None]:
        """The figures as English writes them, and the unit that they count, if any."""
        whole = abs(self.value) // CHIP
        for unit, size in _UNITS if self.short else ():
            if whole >= size:
                sign = "-" if self.value < 0 else "+" * self.signed
                tenths = f".{whole * 10 // size % 10}" if whole < 10 * size else ""
                return f"{sign}{whole // size}{tenths.removesuffix('.0')}", unit
        return format_chips(self.value, signed=self.signed), None

    def __str__(self) -> str:
        figures, unit = self.parts
        return f"{figures}{unit or ''}"


class Listed(tuple[object, ...]):
    """Things to be written out with commas between them."""

    def __str__(self) -> str:
        return ", ".join(map(str, self))


# A plain string is the same in every language: a name, a number or a card.
Text: TypeAlias = Message | Amount | Listed | str
