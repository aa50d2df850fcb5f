"""Numbers as people type them. Where one can be read two ways it is refused, never guessed."""

import re

from upcard.errors import InputError, quoted

_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?:[.,' \u00a0\u202f]\d{3})+")
_DECIMAL_COMMA = re.compile(r"-?\d+,\d{1,2}|-?0,\d+")
_PLAIN = re.compile(r"-?(?:\d{1,30}\.?\d*|\.\d+)", re.ASCII)


class Written(float):
    """A number with a point, which remembers how it was written."""

    def __init__(self, text: str) -> None:
        self.text = text


def typed_number(typed: object) -> object:
    """What a text box holds, as a number if it is one. Anything else is left for its check."""
    if not isinstance(typed, str):
        return typed
    text = typed.strip()
    if _DECIMAL_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    if _PLAIN.fullmatch(text):
        return Written(text) if "." in text else int(text)
    if _GROUPED.fullmatch(text):
        raise InputError(f"{quoted(text)} has a separator in it. Write {_digits(text)}.")
    return typed


def typed_numbers(text: str) -> list[object]:
    """What a text box holds, as a list. Commas or spaces part the numbers."""
    spaces_as_commas = re.sub(r"(?<=\d)\s(?=\d{3}\b)", ",", text)  # 2 500 is as unclear as 2,500
    refuse_split_thousands(spaces_as_commas)
    return [typed_number(word) for word in text.replace(",", " ").split()]


def refuse_thousands(value: object) -> None:
    """In much of the world 10.000 is ten thousand."""
    if isinstance(value, Written) and _GROUPED.fullmatch(value.text):
        raise InputError(
            f"{value.text} could be {value:g} or {_digits(value.text)}. Write the one you mean."
        )


def refuse_split_thousands(text: str) -> None:
    """In a list of bets, 2,500 reads as 2 and 500. But 50,100 is most likely meant that way.

    A pair is refused if it leaps over twentyfold, or breaks the order of a list that has spaces.
    """
    spaced = re.search(r"\d\s*,\s+\d|\d\s+\d", text)
    for found in re.finditer(r"(?<![\d_.])(?=(\d{1,3}),(\d{3})(?![\d_.]))", text):
        first = int(found[1])
        second = int(found[2])
        earlier = re.findall(r"\d+", text[: found.start()].replace("_", ""))
        out_of_order = bool(earlier) and first < int(earlier[-1][:12])
        if found[2][0] == "0" or second > 20 * first or (spaced and out_of_order):
            raise InputError(
                f"{found[1]},{found[2]} reads as two bets, {first} and {second}. For one, write "
                f"{first}{found[2]}. For two, put a space after the comma."
            )


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)
