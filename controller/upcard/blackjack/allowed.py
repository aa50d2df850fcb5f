"""What a setting may be. Each kind tidies a value, or refuses it and says what is allowed."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from upcard.errors import InputError, did_you_mean, either, quoted

Check: TypeAlias = Callable[[object], object]
_DASHES = str.maketrans("_ \u2013\u2011", "----")


@dataclass(frozen=True)
class OneOf:
    """Takes one of a few values, in any letter case."""

    choices: tuple[str | int | bool, ...]

    def __call__(self, value: object) -> str | int | bool:
        tidy = _whole(value)
        if isinstance(tidy, str):
            tidy = unicodedata.normalize("NFKC", tidy).strip().casefold().translate(_DASHES)
        for choice in self.choices:
            if type(choice) is type(tidy) and choice == tidy:
                return choice
        words = [choice for choice in self.choices if isinstance(choice, str)]
        hint = did_you_mean(value, words) if words else _unquote(value)
        if value is False and (off := {"off", "none"}.intersection(words)):
            hint = f' Did you mean "{off.pop()}"?'
        raise _refusal(value, either(map(quoted, self.choices)), hint)


@dataclass(frozen=True)
class Between:
    """Takes a number in a range."""

    least: float
    most: float
    whole: bool = True

    def __call__(self, value: object) -> float:
        number = self._as_number(value)
        if number is not None and self.least <= number <= self.most:
            return number
        kind = "a whole number" if self.whole else "a number"
        raise _refusal(value, f"{kind} from {self.least:,} to {self.most:,}", _unquote(value))

    def _as_number(self, value: object) -> float | None:
        tidy = _whole(value)
        if isinstance(tidy, bool):
            return None
        if isinstance(tidy, int):
            return tidy
        if isinstance(tidy, float) and not self.whole:
            return float(tidy)
        return None


YES_OR_NO = OneOf((True, False))


def _whole(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _unquote(value: object) -> str:
    bare = isinstance(value, str) and re.fullmatch(r"(?i)true|false|[\d.]+", value.strip())
    return " Write it without quotes." if bare else ""


def _refusal(value: object, allowed: str, hint: str) -> InputError:
    return InputError(f"{quoted(value)} is not allowed. Use {allowed}.{hint}")
