"""Finds what is wrong with a new table: the doctor, and the self-test."""

from enum import StrEnum
from typing import NamedTuple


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
