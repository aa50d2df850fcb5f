"""What is wrong in table.toml, and where."""

from dataclasses import dataclass
from typing import TypeAlias

from upcard.errors import InputError, quoted

KeyPath: TypeAlias = tuple[str, ...]  # such as ("seat", "2", "name")
_MOST_SHOWN = 50


@dataclass(frozen=True)
class Mistake:
    """One thing that is wrong in table.toml, and where."""

    path: KeyPath
    why: str
    line: int = 0
    is_clash: bool = False  # with another part's pin or place, which other wiring may end

    @property
    def key(self) -> str:
        return ".".join(quoted(part)[1:-1] for part in self.path)

    def __str__(self) -> str:
        return f"{self.key}: {self.why}" if self.path else self.why

    def in_file(self, file: object) -> str:
        place = f"{file}:{self.line}" if self.line else file
        return f"{place}: {self}"


class ConfigError(InputError):
    """Every mistake in a file, in the order of their lines."""

    def __init__(self, file: str, mistakes: list[Mistake]) -> None:
        self.file = file
        self.mistakes = sorted(mistakes, key=lambda mistake: mistake.line)
        lines = [mistake.in_file(file) for mistake in self.mistakes]
        if len(lines) > _MOST_SHOWN:
            lines[_MOST_SHOWN:] = [f"{file}: and {len(lines) - _MOST_SHOWN} more mistakes"]
        super().__init__("\n".join(lines))
