"""The names that the table gives to its dealer, its seats and its computers, in any language."""

import re
from functools import cache

from upcard.contract.message import Message
from upcard.contract.names import folded
from upcard.languages.catalogue import LANGUAGES, excerpt
from upcard.languages.language import Language

_NAMES = (
    Message("Dealer"),
    Message("Seat {seat}", seat=1),
    Message("Computer {seat}", seat=1),
    Message("CPU {seat}", seat=1),
    Message("Seat {seat}'s guest{which}", seat=1, which=""),
    Message("Seat {seat}'s guest{which}", seat=1, which=" 2"),
)


def is_the_tables(name: str) -> bool:
    return _outline(name) in _outlines()


@cache
def _outlines() -> set[str]:
    templates = [name.template for name in _NAMES]
    languages = [Language(excerpt(code, templates)) for code in LANGUAGES]
    return {_outline(say(name)) for say in languages for name in _NAMES}


def _outline(name: str) -> str:
    """With no spaces, and any number as 0."""
    return re.sub(r"\d+", "0", folded(name).replace(" ", ""))
