"""TOML text becomes plain data, or mistakes that name the likely cause.

tomllib stops at the first mistake. So a text that it refuses is cut into statements, each is
parsed alone, and those that fail are blanked. Keys that are set twice are blanked next. What is
left is parsed as a whole, so that the mistakes in its values are found in the same run.
"""

import re
import tomllib
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from typing import NamedTuple

from upcard.config.hints import hint_for
from upcard.config.mistakes import KeyPath, Mistake
from upcard.config.outline import SET_TWICE, Outline
from upcard.contract.typed import Written, refuse_split_thousands
from upcard.errors import InputError

MAX_DEPTH = 8
_HEADING = re.compile(r"\s*\[")
_LONG_QUOTES = re.compile("\"\"\"|'''")


class Parsed(NamedTuple):
    """As much of a file as could be read."""

    data: dict[str, object]
    mistakes: list[Mistake]
    set_aside: set[int]  # lines that were not read


class _Statement(NamedTuple):
    """A heading, or a key with all the lines of its value."""

    first_line: int
    lines: list[str]

    @property
    def is_heading(self) -> bool:
        return bool(_HEADING.match(self.lines[0]))


def parse(text: str, outline: Outline) -> Parsed:
    lines = text.split("\n")
    every_line = set(range(len(lines) + 1))
    if outline.depth > MAX_DEPTH:
        why = f"This is nested more than {MAX_DEPTH} deep. Flatten it."
        return Parsed({}, [Mistake((), why, outline.deepest_line)], every_line)
    with suppress(ValueError):
        return Parsed(tomllib.loads(text, parse_float=Written), [], set())

    kept, mistakes = _blank_the_wrong(lines, _syntax_mistake)
    # An open bracket misleads an outline, so repeats are looked for in what is left.
    again = Outline("\n".join(kept))
    outline.lines |= again.lines
    kept, repeats = _blank_the_wrong(kept, lambda one, _: again.repeats.get(one.first_line))
    mistakes += repeats
    try:
        data = tomllib.loads("\n".join(kept), parse_float=Written)
    except ValueError as error:  # such as a value that is then used as a section
        mistakes.append(Mistake((), SET_TWICE, _line_of(error, kept)))
        return Parsed({}, mistakes, every_line)
    blank = {number for number, line in enumerate(kept, 1) if not line}
    return Parsed(data, mistakes, blank)


def split_bet(text: str, outline: Outline, unread: Container[KeyPath]) -> Mistake | None:
    """The parser takes a bet of 2,500 for two numbers, so this goes by the text."""
    path = ("chips", "bets")
    if path not in outline.lines or path in unread:
        return None
    from_its_line = text.split("\n")[outline.lines[path] - 1 :]
    found = re.search(r"bets\W*=\s*\[([^]]*)", _without_comments(from_its_line))
    if not found:
        return None
    try:
        refuse_split_thousands(found[1])
    except InputError as error:
        return Mistake(path, str(error))
    return None


def _without_comments(lines: list[str]) -> str:
    return re.sub("#.*", "", "\n".join(lines))


def _blank_the_wrong(
    lines: list[str], mistake_in: Callable[[_Statement, KeyPath], Mistake | None]
) -> tuple[list[str], list[Mistake]]:
    """The lines, with each wrong statement blanked. A wrong heading takes its section with it."""
    kept: list[str] = []
    mistakes = []
    section: KeyPath = ()
    in_wrong_section = False
    for statement in _statements(lines):
        if statement.is_heading:
            words = re.findall(r"\w+", statement.lines[0])
            section = tuple(words[:1])
            in_wrong_section = False
        if in_wrong_section:
            kept += [""] * len(statement.lines)
        elif mistake := mistake_in(statement, section):
            mistakes.append(mistake)
            kept += [""] * len(statement.lines)
            in_wrong_section = statement.is_heading
        else:
            kept += statement.lines
    return kept, mistakes


def _statements(lines: list[str]) -> Iterator[_Statement]:
    """A list that is left open runs to the next heading, and a string ends with its line."""
    with_long_quotes = [index for index, line in enumerate(lines) if _LONG_QUOTES.search(line)]
    last_long_quotes = max(with_long_quotes, default=0)
    start = 0
    open_brackets = 0
    long_quotes = 0
    for index, line in enumerate(lines):
        in_string = long_quotes % 2 == 1 and index <= last_long_quotes
        if in_string:
            long_quotes += len(_LONG_QUOTES.findall(line))
            continue
        is_heading = _HEADING.match(line)
        if index > 0 and (open_brackets <= 0 or is_heading):
            yield _Statement(start + 1, lines[start:index])
            start = index
            open_brackets = 0
        if not is_heading:
            open_brackets += _open_brackets(line)
        code = line.partition("#")[0]
        long_quotes += len(_LONG_QUOTES.findall(code))
    yield _Statement(start + 1, lines[start:])


def _open_brackets(line: str) -> int:
    code = re.sub(r"\"[^\"]*\"|'[^']*'|#.*", "", line)
    return code.count("[") - code.count("]")


def _syntax_mistake(statement: _Statement, section: KeyPath) -> Mistake | None:
    try:
        tomllib.loads("\n".join(statement.lines) + "\n")
    except tomllib.TOMLDecodeError as error:
        return _mistake_in_a_list(statement) or _mistake_in_a_line(statement, section, error)
    except ValueError:
        why = "A number in this file is far too long. Shorten it."
        return Mistake((), why, statement.first_line)
    return None


def _mistake_in_a_list(statement: _Statement) -> Mistake | None:
    opening = statement.lines[0]
    if re.match(r"[^=]*=\s*\[", opening):
        value = _without_comments(statement.lines).partition("=")[2]
        try:
            refuse_split_thousands(value[:400])
        except InputError as error:
            return Mistake((), str(error), statement.first_line)
    if _open_brackets(opening) > 0 and not statement.is_heading:
        why = "This list is not right. Write it like [10, 25], with commas and a closing ]."
        return Mistake((), why, statement.first_line)
    return None


def _mistake_in_a_line(statement: _Statement, section: KeyPath, error: ValueError) -> Mistake:
    index = _line_of(error, statement.lines) - 1
    code = statement.lines[index].partition("#")[0]
    cause = str(error).rpartition(" (at ")[0]
    general = f"This is not valid TOML ({cause[:80]}). Check its quotes and brackets."
    return Mistake((), hint_for(code[:200], section) or general, statement.first_line + index)


def _line_of(error: ValueError, lines: list[str]) -> int:
    """Which of these lines tomllib complains of. At the end of the text it names none."""
    where = str(error).rpartition(" (at ")[2]
    if found := re.match(r"line (\d+)", where):
        return int(found[1])
    filled = [number for number, line in enumerate(lines, 1) if line.strip()]
    return max(filled, default=1)
