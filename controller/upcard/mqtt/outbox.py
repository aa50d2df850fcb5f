"""The rounds that the broker has yet to take. They wait in the history, so none can be lost."""

import json
import logging
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from upcard.mqtt.topics import Subtopic
from upcard.storage.export import hand_record
from upcard.storage.files import (
    DamageError,
    DiskError,
    read_listing,
    set_aside,
    sorted_errors,
    write_whole,
)
from upcard.storage.history import entry_of, lost_undo, reading
from upcard.storage.reader import Reader

log = logging.getLogger(__name__)
FILE = "mqtt.json"
BATCH = 10  # rounds


class Sent(NamedTuple):
    """What mqtt.json holds."""

    rounds: int = 0  # rows of these two tables that the broker has taken
    reversals: int = 0
    name: str = ""  # under which the table was last online
    run: str = ""  # in which it was, so that `doctor` knows its answer from another table's
    replaces: str = ""  # its last run under a former name
    refusal: str = ""  # by the broker's ACL since then, which `doctor` cannot try for itself


def read_sent(folder: Path) -> Sent | None:
    if not (saved := read_listing(folder / FILE, "sent", lambda value: True)):
        return None
    sent = Sent._make(saved.get(key) for key in Sent._fields)
    if [*map(type, sent)] != [*map(type, Sent())] or min(sent.rounds, sent.reversals) < 0:
        raise DamageError(f"{folder / FILE} is damaged.")
    return sent


class Outbox:
    """Owns mqtt.json, and the batch that is in flight."""

    def __init__(self, folder: Path, name: str, run: str) -> None:
        """A table that joins for the first time starts with its next round."""
        self._path = folder / FILE
        with reading(folder) as reader:
            now = Sent(reader.newest.ends["rounds"], reader.newest.ends["reversals"])
        try:
            self._saved = read_sent(folder)
            sent = self._saved or now
        except DamageError as damage:
            with sorted_errors():
                home = set_aside(self._path, folder)
            log.warning("%s It is kept in %s. Every round is sent again.", damage, home)
            self._saved, sent = None, Sent()
        # The history is shorter if it went back to its backup.
        rounds, reversals = min(sent.rounds, now.rounds), min(sent.reversals, now.reversals)
        self.former_name = sent.name if sent.name != name else ""
        self.run, self.replaces = run, sent.run if self.former_name else sent.replaces
        self._name, self._sent = name, sent._replace(rounds=rounds, reversals=reversals)
        self._in_flight, self.has_more = (rounds, reversals), True
        self.save()

    def next_batch(self, reader: Reader) -> list[tuple[Subtopic, dict[str, Any]]]:
        """What follows the last that was acknowledged, in the order of play.

        A round that was undone is left out, as in the history. Its undo is sent all the same,
        since the round may have gone out just before a power cut.
        """
        sent = self._sent
        last = min(sent.rounds + BATCH, reader.newest.ends["rounds"])
        reversals = sent.reversals
        undone: set[int] = set()
        batch: list[tuple[Subtopic, dict[str, Any]]] = []
        for number, row in reader.rows("reversals", sent.reversals + 1):
            if row and row[2] > last:
                break
            reversals = number
            if row:
                undone.add(row[2])
            else:
                batch.append((Subtopic.ROUND, hand_record(lost_undo(number))))
        first = min({sent.rounds + 1, *undone})
        for number, row in islice(reader.rows("rounds", first), max(0, last - first + 1)):
            if number in undone:
                batch += [(Subtopic.UNDO, {"round": row[1]})] if row else []
            elif number > sent.rounds:
                batch.append((Subtopic.ROUND, hand_record(entry_of(number, row))))
        self._in_flight, self.has_more = (last, reversals), last < reader.newest.ends["rounds"]
        return batch

    def acknowledge(self) -> None:
        """The broker has the last batch, and so the table is online."""
        self._sent = Sent(*self._in_flight, self._name, self.run, self.replaces)
        self.former_name = ""

    def note_name_taken(self) -> None:
        """What is on the broker is another table's, even if this folder is a copy of its."""
        if self._sent.name == self._name:
            self._sent = self._sent._replace(name="", run="")
            self.save()

    def note_copied(self) -> None:
        """The table of the former name lives on, so this folder is a copy of its."""
        self.former_name = self.replaces = ""

    def note_refusal(self, why: str) -> None:
        self._sent = self._sent._replace(refusal=why)
        self.save()

    def save(self) -> None:
        """If the disk refuses, some rounds are sent twice after a restart, which is allowed."""
        if self._sent != self._saved:
            with suppress(DiskError), sorted_errors():
                text = json.dumps({"format": 1, "sent": self._sent._asdict()})
                write_whole(self._path, text.encode())
                self._saved = self._sent
