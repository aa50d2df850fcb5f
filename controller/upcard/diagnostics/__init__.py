"""For a new table: setting it up, the doctor, and the self-test."""

from collections.abc import Callable, Generator
from enum import StrEnum
from typing import NamedTuple, TypeVar

from upcard.errors import UpcardError

_T = TypeVar("_T")


class Verdict(StrEnum):
    """How a check came out."""

    OK = "ok"
    FAIL = "FAIL"
    SKIP = "skip"


class Finding(NamedTuple):
    """One line of a report."""

    verdict: Verdict
    subject: str
    detail: str  # for a failure, the cause and the fix

    def __str__(self) -> str:
        return f"{self.verdict:5} {self.subject}: {self.detail}".replace("\n", "\n      ")


def check(
    subject: str, attempt: Callable[[], _T], detail: str = ""
) -> Generator[Finding, None, _T | None]:
    """Reports how the attempt went, and returns its result unless it failed."""
    try:
        result = attempt()
    except UpcardError as error:
        yield Finding(Verdict.FAIL, subject, str(error))
        return None
    yield Finding(Verdict.OK, subject, detail or str(result))
    return result
