"""TOML text becomes plain data and each key's line, or mistakes that name the likely cause."""

import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

from upcard.config.hints import hint_for
from upcard.config.mistakes import KeyPath, Mistake
from upcard.contract.typed import Written, refuse_split_thousands
from upcard.errors import InputError

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?'''
    r"|#[^\n]*|[\w-]+|[\n\[\]{}=,]",
    re.DOTALL,
)
MAX_DEPTH = 8
_HEADING = re.compile(r"\s*\[")
_LONG_QUOTES = re.compile("\"\"\"|'''")
_Check: TypeAlias = Callable[[int, list[str], KeyPath], Mistake | None]
_SET_TWICE = "This was already set, further up. Put its keys in one place."


class Outline:
    """Owns each key's line and the deepest nesting. It reads broken text too."""

    def __init__(self, text: str) -> None:
        self.lines: dict[KeyPath, int] = {}
        self.repeats: dict[int, Mistake] = {}  # by line
        self.deepest = (0, 0)  # depth, and its line
        self._defined, self._implied = set[KeyPath](), set[KeyPath]()
        self._read(text)

    def line_of(self, path: KeyPath) -> int:
        """The line of this key, or of the nearest section around it that the text has."""
        while path and path not in self.lines:
            path = path[:-1]
        return self.lines.get(path, 0)

    def _define(self, key: KeyPath, line: int, dotted_from: int | None) -> None:
        """`a.b = 1` implies a section `a`, which a heading may not then open."""
        if key in self._defined and key:
            why = f"this is also on line {self.lines[key]}. Keep one of them."
            self.repeats.setdefault(line, Mistake(key, why, line))
        elif key in self._implied:
            self.repeats.setdefault(line, Mistake((), _SET_TWICE, line))
        self._defined.add(key)
        self._implied.update(key[:length] for length in range(dotted_from or len(key), len(key)))
        for length in range(1, len(key) + 1):
            self.lines.setdefault(key[:length], line)

    def _read(self, text: str) -> None:
        section: KeyPath = ()
        key: KeyPath = ()  # the last one given a value
        words: list[str] = []
        opened: list[KeyPath] = []  # the key of each open [ or {
        in_value = False
        for token, line in _tokens(text):
            if token in ("[", "{"):
                opened.append(key)
                words = []
            elif token == "=" or (token == "]" and not in_value and words):
                around = () if token == "]" else opened[-1] if opened else section
                key, words = (*around, *words)[:64], []
                self._define(key, line, dotted_from=len(around) + 1 if token == "=" else None)
                if token == "]":
                    section, opened = key, []
                in_value = token == "="
            elif token in ("]", "}"):
                del opened[-1:]
            elif token in ("\n", ","):
                words, in_value = [], in_value and bool(opened)
            elif token[0] != "#":
                words.append(token.strip("\"'"))
            if (depth := max(len(opened), len(key))) > self.deepest[0]:
                self.deepest = depth, line


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for token in _TOKEN.findall(text):
        yield token, line
        line += token.count("\n")


class Parsed(NamedTuple):
    """As much of a file as could be read."""

    data: dict[str, Any]
    mistakes: list[Mistake]
    set_aside: set[int]  # lines that were not read


def parse(text: str, outline: Outline) -> Parsed:
    """Each statement that will not parse is set aside, so that the other mistakes are found too."""
    lines = text.split("\n")
    everything, (depth, deepest) = set(range(len(lines) + 1)), outline.deepest
    if depth > MAX_DEPTH:
        why = f"This is nested more than {MAX_DEPTH} deep. Flatten it."
        return Parsed({}, [Mistake((), why, deepest)], everything)
    with suppress(ValueError):
        return Parsed(tomllib.loads(text, parse_float=Written), [], set())
    mistakes: list[Mistake] = []
    kept = _without(lines, _syntax_mistake, mistakes)
    # An open bracket misleads an outline, so repeats are looked for in what is left.
    again = Outline("\n".join(kept))
    outline.lines |= again.lines
    kept = _without(kept, lambda first, *_: again.repeats.get(first), mistakes)
    set_aside = {number for number, line in enumerate(kept, 1) if not line}
    try:
        return Parsed(tomllib.loads("\n".join(kept), parse_float=Written), mistakes, set_aside)
    except ValueError as error:  # such as a value that is then used as a section
        return Parsed({}, [*mistakes, Mistake((), _SET_TWICE, _place(error, kept)[1])], everything)


def _without(lines: list[str], check: _Check, mistakes: list[Mistake]) -> list[str]:
    """The lines, with each wrong statement blanked. A wrong heading takes its section with it."""
    kept, in_bad_section = [], False
    section: KeyPath = ()
    for first, statement in _statements(lines):
        heading, mistake = _HEADING.match(statement[0]), None
        if heading or not in_bad_section:
            section = tuple(re.findall(r"\w+", statement[0])[:1]) if heading else section
            mistake = check(first, statement, section)
            in_bad_section = bool(heading and mistake)
        mistakes += [mistake] if mistake else []
        kept += [""] * len(statement) if mistake or in_bad_section else statement
    return kept


def _statements(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Each with its first line's number. A list left open runs to the next heading."""
    start = depth = quotes = 0
    last_quotes = max((i for i, line in enumerate(lines) if _LONG_QUOTES.search(line)), default=0)
    for i, line in enumerate(lines):
        in_string = quotes % 2 and i <= last_quotes
        if i and not in_string and (depth <= 0 or _HEADING.match(line)):
            yield start + 1, lines[start:i]
            start, depth = i, 0
        depth += 0 if in_string or _HEADING.match(line) else _open_brackets(line)
        quotes += len(_LONG_QUOTES.findall(line if in_string else line.partition("#")[0]))
    yield start + 1, lines[start:]


def _open_brackets(line: str) -> int:
    code = re.sub(r"\"[^\"]*\"|'[^']*'|#.*", "", line)
    return code.count("[") - code.count("]")


def _syntax_mistake(first: int, statement: list[str], section: KeyPath) -> Mistake | None:
    try:
        tomllib.loads("\n".join(statement) + "\n")
    except tomllib.TOMLDecodeError as error:
        cause, line = _place(error, statement)
    except ValueError:
        return Mistake((), "A number in this file is far too long. Shorten it.", first)
    else:
        return None
    if re.match(r"[^=]*=\s*\[", statement[0]):
        try:
            refuse_split_thousands(re.sub("#.*", "", "\n".join(statement)).partition("=")[2][:400])
        except InputError as error:
            return Mistake((), str(error), first)
    if _open_brackets(statement[0]) > 0 and not _HEADING.match(statement[0]):
        why = "This list is not right. Write it like [10, 25], with commas and a closing ]."
        return Mistake((), why, first)
    code = statement[line - 1].partition("#")[0][:200]
    why = f"This is not valid TOML ({cause[:80]}). Check its quotes and brackets."
    return Mistake((), hint_for(code, section) or why, first + line - 1)


def _place(error: ValueError, lines: list[str]) -> tuple[str, int]:
    """What tomllib complains of, and on which of these lines."""
    cause, _, where = str(error).rpartition(" (at ")
    last = max(number for number, line in enumerate(lines, 1) if line.strip() or number == 1)
    return cause, int(found[1]) if (found := re.match(r"line (\d+)", where)) else last
