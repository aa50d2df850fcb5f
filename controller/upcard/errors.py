"""Errors that a user can cause, and the words they are told in."""

import difflib
import json
import re
from collections.abc import Iterable


class UpcardError(Exception):
    """Something failed. The message gives the cause and the next step."""

    exit_status = 1


class InputError(UpcardError, ValueError):
    """An argument, a setting or a file is wrong."""

    exit_status = 2


def quoted(value: object) -> str:
    """A user's value as they would have typed it: short, on one line and safe to print."""
    try:
        text = json.dumps(value, ensure_ascii=False, default=str, skipkeys=True)
    except ValueError:  # Python will not print a number of thousands of digits
        return "so long a number"
    if len(text) > 48:
        text = f"{text[:40]}...{text[-1]}"
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def either(words: Iterable[object]) -> str:
    *most, last = map(str, words)
    return f"{', '.join(most)} or {last}" if most else last


def did_you_mean(word: object, names: Iterable[str]) -> str:
    """A sentence to append that names the nearest of `names`, or nothing if none is near."""
    typed = word if isinstance(word, str) else quoted(word)
    # Another number is another part, and no slip of the finger: an ssd1322 is not an ssd1309.
    digits = re.sub(r"\D", "", typed)
    names = [name for name in names if not digits or re.sub(r"\D", "", name) in ("", digits)]
    near = difflib.get_close_matches(typed[:64].casefold(), names, n=1, cutoff=0.55)
    return f' Did you mean "{near[0]}"?' if near else ""
