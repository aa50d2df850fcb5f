"""TOML text becomes plain data, or mistakes that name what a person most likely did."""

import re
import tomllib
from typing import Any, NamedTuple

from upcard.config.mistakes import Mistake
from upcard.config.outline import Outline

MAX_DEPTH = 8
_MOST_TRIES = 12
_HEADING = re.compile(r"\s*\[")
_LIKELY = (
    (r"[\u201c\u201d\u2018\u2019]", 'This line has curly quotes. Use straight ones: ".'),
    (r"[\u00a0\u200b\u202f\u3000]", "This line has an invisible or non-breaking space. Retype it."),
    (r"^\s*```", "The ``` lines came from a web page. Take them out."),
    (r"^\s*(;|//)", "A comment starts with #."),
    (r"^\s*\[\s*seat[ _-]+\d", "A seat's heading has a dot, like [seat.2]."),
    (r'^[^"]*"[^"]*$', "A quote is not closed."),
    (r"^\s*[\w.-]+\s*:", "Write key = value, with an equals sign."),
    (r"=\s*$", "The value is missing. Give one, or take the line out."),
    (r"=[^\[{]*[,;]\s*$", "Take out the comma or semicolon at the end."),
    (r"(?i)=\s*(true|false|yes|no|on|off)\s*$", "Write true or false, in lower case."),
    (r"=\s*\d+(,\d+)+\s*$", "Write a number without commas: 1000, or 0.75. A list needs [ ]."),
    (r"=\s*0\d+\s*$", "Write the number without a leading zero."),
    (r"=\s*([A-Za-z]|\d+[:-]\d)[^\"']*$", 'Text goes in quotes, like "3:2"; numbers are digits.'),
)


class Parsed(NamedTuple):
    data: dict[str, Any]
    mistakes: list[Mistake]
    set_aside: set[int]  # lines that were not read


def parse(text: str, outline: Outline) -> Parsed:
    """What will not parse is set aside, so that the mistakes elsewhere are found too."""
    lines = text.split("\n")
    depth, line = outline.deepest
    mistakes: list[Mistake] = []
    set_aside: set[int] = set()
    if depth > MAX_DEPTH:
        mistakes.append(
            Mistake((), f"This is nested more than {MAX_DEPTH} deep. Flatten it.", line)
        )
    while depth <= MAX_DEPTH and len(mistakes) < _MOST_TRIES:
        try:
            return Parsed(tomllib.loads("\n".join(lines)), mistakes, set_aside)
        except ValueError as error:
            mistakes.append(_explain(str(error), lines, outline))
        if not mistakes[-1].line:
            break
        for number in _spoilt_by(mistakes[-1].line, lines):
            lines[number - 1] = ""
            set_aside.add(number)
    return Parsed({}, mistakes, set(range(len(lines) + 1)))


def _spoilt_by(line: int, lines: list[str]) -> range:
    """A bad heading or an open list takes the rest of its section with it."""
    if not _HEADING.match(lines[line - 1]) and _open_brackets(lines[line - 1]) <= 0:
        return range(line, line + 1)
    later = (n for n in range(line + 1, len(lines) + 1) if _HEADING.match(lines[n - 1]))
    return range(line, next(later, len(lines) + 1))


def _open_brackets(line: str) -> int:
    code = re.sub(r"\"[^\"]*\"|'[^']*'|#.*", "", line)
    return code.count("[") - code.count("]")


def _explain(error: str, lines: list[str], outline: Outline) -> Mistake:
    found = re.fullmatch(r"(?s)(.*) \(at (?:line (\d+).*|end of document)\)", error)
    if found is None:
        return Mistake((), "A number in this file is far too long. Shorten it.")
    cause = found[1]
    line = int(found[2] or max(n for n, text in enumerate(lines, 1) if text.strip()))
    if cause.startswith("Cannot"):  # declare twice, overwrite, redefine
        for path, again in outline.repeats:
            if again == line:
                first = outline.lines[path]
                return Mistake(path, f"this is also on line {first}. Keep one of them.", line)
        return Mistake((), "This was already set, further up. Put its keys in one place.", line)

    depth, list_line = 0, line
    for number, text in enumerate(lines[: line - 1], 1):
        list_line = list_line if depth > 0 else number
        depth += _open_brackets(text)
    if depth > 0 or (_open_brackets(lines[line - 1]) > 0 and not _HEADING.match(lines[line - 1])):
        why = "This list is not right. Write it like [10, 25], with commas and a closing ]."
        return Mistake((), why, list_line if depth > 0 else line)
    for pattern, why in _LIKELY:
        if re.search(pattern, lines[line - 1].partition("#")[0][:200]):
            return Mistake((), why, line)
    return Mistake(
        (), f"This is not valid TOML ({cause[:80]}). Check its quotes and brackets.", line
    )
