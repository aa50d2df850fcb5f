"""What the table and the dispenser say to each other."""

from enum import StrEnum
from typing import NamedTuple


class Verb(StrEnum):
    HELLO = "HELLO"
    STAGE = "STAGE"
    EJECT = "EJECT"
    FINISH = "FINISH"  # eject, though a card is already in the exit


class Command(NamedTuple):
    serial: int  # tells it from an earlier one with the same verb
    verb: Verb


class Status(StrEnum):
    OK = "OK"
    STALE = "STALE"
    UNKNOWN = "UNKNOWN"
    EMPTY = "EMPTY"
    JAM = "JAM"
    NO_READ = "NOREAD"
    DOUBLE = "DOUBLE"
    BLOCKED = "BLOCKED"
    NO_CARD = "NOCARD"
    # These two are the link's own, and never on the wire.
    SILENT = "silent"
    WRONG_VERSION = "wrong version"


class Report(NamedTuple):
    status: Status
    boot: str = ""
    out: int = 0  # cards ejected since that boot
    tag: str = ""
    reader: bool = False
    hopper: bool = False
    staged: bool = False
    exit: bool = False
