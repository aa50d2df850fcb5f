"""TOML text becomes plain data, or mistakes that name what a person most likely did."""

import re
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from upcard.config.mistakes import Mistake
from upcard.config.outline import Outline

MAX_DEPTH = 8
_MOST_TRIES = 12
_LIKELY = (
    (r"[\u201c\u201d\u2018\u2019]", 'This line has curly quotes. Use straight ones: ".'),
    (r"[\u00a0\u200b\u202f\u3000]", "This line has an invisible or non-breaking space. Retype it."),
    (r"^\s*```", "The ``` lines came from a web page. Take them out."),
    (r"^\s*(;|//)", "A comment starts with #."),
    (r"^\s*[\w.-]+\s*:", "Write key = value, with an equals sign."),
    (r"=\s*$", "The value is missing. Give one, or take the line out."),
    (r"(?i)=\s*(true|false|yes|no|on|off)\s*$", "Write true or false, in lower case."),
    (r"=\s*\d+(,\d+)+\s*$", "Write a number without commas: 1000, or 0.75. A list needs [ ]."),
    (r"=\s*0\d+\s*$", "Write the number without a leading zero."),
    (r"=\s*([A-Za-z]|\d+[:-]\d)[^\"']*$", 'Text goes in quotes, like "late" or "3:2".'),
)


def parse(text: str, outline: Outline) -> tuple[dict[str, Any], list[Mistake]]:
    """A line that will not parse is set aside, so that the mistakes after it are found too."""
    depth, line = outline.deepest
    if depth > MAX_DEPTH:
        return {}, [Mistake((), f"This is nested more than {MAX_DEPTH} deep. Flatten it.", line)]
    lines = text.split("\n")
    mistakes: list[Mistake] = []
    for _ in range(_MOST_TRIES):
        try:
            return tomlkit.parse("\n".join(lines)).unwrap(), mistakes
        except (TOMLKitError, ValueError) as error:
            mistake = _explain(error, lines, outline)
        mistakes.append(mistake)
        culprit = lines[mistake.line - 1].strip() if mistake.line else ""
        # Without a heading or a list's first line, all that follows would be misread.
        if not re.match(r"[\w.-]+\s*[=:]|;|//|```", culprit) or culprit.count("[") > culprit.count(
            "]"
        ):
            break
        lines[mistake.line - 1] = ""
    return {}, mistakes


def _explain(error: Exception, lines: list[str], outline: Outline) -> Mistake:
    if "already exists" in str(error):
        for path, line in outline.repeats:
            if lines[line - 1]:
                first = outline.lines[path]
                return Mistake(path, f"this is also on line {first}. Keep one of them.", line)
    line = min(error.line, len(lines)) if isinstance(error, ParseError) else 0
    code = lines[line - 1].partition("#")[0] if line else ""
    for pattern, why in _LIKELY:
        if re.search(pattern, code[:200]):
            return Mistake((), why, line)
    cause = re.sub(r" at line \d+ col \d+$", "", str(error))[:120].encode("unicode_escape").decode()
    return Mistake((), f"This is not valid TOML ({cause}). Check its quotes and brackets.", line)
