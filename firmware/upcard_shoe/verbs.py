"""What each verb does."""

from upcard_shoe.mechanism import Mechanism
from upcard_shoe.mfrc522 import Mfrc522
from upcard_shoe.tags import read_tag
from upcard_shoe.timer import Timer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator


class Verbs:
    """What each command does, as steps that never block."""

    def __init__(self, timer: Timer, mechanism: Mechanism, reader: Mfrc522) -> None:
        self._timer = timer
        self._mechanism = mechanism
        self._reader = reader
        self._uid = ""
        self._out = 0
        self.flash_wanted = False

    def obey(self, verb: str) -> "Generator[int, None, tuple[str, str]]":
        """The status, and whether a card left."""
        status = "OK"
        if verb in ("EJECT", "FINISH"):
            return (yield from self._eject(verb == "FINISH"))
        if verb == "STAGE":
            status = yield from self._stage()
        elif verb == "HELLO":
            yield from self._read()
        elif verb == "FLASH":
            self.flash_wanted = True
        else:
            status = "UNKNOWN"
        return status, "0"

    def watch(self) -> None:
        """A tag is forgotten with its card, which a hand may take at any time."""
        if self._uid and not self._mechanism.staged():
            self._uid = ""

    def facts(self) -> str:
        sees = self._mechanism
        self.watch()
        return "reader={:d} hopper={:d} staged={:d} exit={:d} uid={} out={}".format(
            self._reader.fitted(),
            sees.hopper(),
            sees.staged(),
            sees.exit(),
            self._uid or "-",
            self._out,
        )

    def _stage(self) -> "Generator[int, None, str]":
        mechanism = self._mechanism
        if not mechanism.staged():
            if mechanism.exit():
                return "BLOCKED"
            if not (mechanism.hopper() and (yield from mechanism.feed())):
                return "JAM" if mechanism.hopper() else "EMPTY"
        return (yield from self._read())

    def _read(self) -> "Generator[int, None, str]":
        status, self._uid = "OK", ""
        if self._mechanism.staged() and self._reader.fitted():
            status, self._uid = yield from read_tag(self._timer, self._reader)
        return status

    def _eject(self, finishing: bool) -> "Generator[int, None, tuple[str, str]]":
        if self._mechanism.clear():
            return "NOCARD", "0"
        if self._mechanism.exit() and not finishing:
            return "BLOCKED", "0"
        left = yield from self._mechanism.eject()
        if not left:
            return "JAM", "?" if left is None else "0"
        self._out += 1
        return "OK", "1"
