"""The shoe by itself, with no table: to greet it, try it and enrol cards."""

import errno
import itertools
import time
from collections.abc import Callable, Iterator, Mapping

from upcard.cards import PACK_SIZE, Card
from upcard.contract.shoe import FAULT_PAUSES, Report, ShoeReply, ShoeRequest, Status, Verb
from upcard.contract.timing import SECOND
from upcard.devices.pi import not_in_group
from upcard.devices.platform import OpenPort
from upcard.devices.shoe.link import ShoeLink
from upcard.errors import UpcardError
from upcard.runtime.threads import Worker, real_clock
from upcard.storage.tags import Tags


class ShoeSession:
    """Asks the shoe one thing at a time, and waits for each answer."""

    def __init__(self, open_port: OpenPort, model: Worker | None = None) -> None:
        """With a `model` of the shoe, time is virtual."""
        self._replies: list[ShoeReply] = []
        self._link = ShoeLink(open_port, self._replies.append)
        self._model = model
        self._serials = itertools.count()
        self._clock: Callable[[], int] = itertools.count().__next__ if model else real_clock

    def ask(self, verb: Verb) -> Report:
        """Raises on any fault."""
        request = ShoeRequest(next(self._serials), verb)
        self._link.send(request)
        reply = self._wait_for_reply(request)
        if reply.report.status is Status.SILENT:
            if f"[Errno {errno.EACCES}]" in reply.cause:
                raise not_in_group("the shoe's port", "dialout")
            raise UpcardError(
                f"The shoe does not answer ({reply.cause}). Check its USB cable. "
                "A new Pico needs: upcard shoe flash"
            )
        if reply.report.status is Status.STALE:
            raise UpcardError("The shoe restarted. Check its power, and try again.")
        if fault := FAULT_PAUSES.get(reply.report.status):
            raise UpcardError(f"{fault.title}. Put that right, and run this again.")
        return reply.report

    def close(self) -> None:
        self._link.close()

    def _wait_for_reply(self, request: ShoeRequest) -> ShoeReply:
        while True:
            for reply in self._replies:
                if reply.request == request:
                    self._replies.clear()
                    return reply
            now = self._clock()
            self._link.step(now)
            if self._model:
                self._model.step(now)
            else:
                time.sleep(10 / SECOND)


def greet(shoe: ShoeSession, wants_reader: bool) -> str:
    report = shoe.ask(Verb.HELLO)
    if wants_reader and not report.reader:
        raise UpcardError(
            "The shoe finds no NFC reader. Check the MFRC522's wires, or for ordinary cards "
            "set reader = false under [shoe]."
        )
    reader = "a" if report.reader else "no"
    hopper = "has cards" if report.hopper else "is empty"
    return f"answers, with {reader} reader; its hopper {hopper}"


def try_cards(shoe: ShoeSession, tags: Mapping[str, Card], count: int) -> Iterator[str]:
    for number in range(1, count + 1):
        staged = shoe.ask(Verb.STAGE)
        if staged.status is Status.NO_READ:
            what = "no tag was read"
        elif staged.tag:
            card = tags.get(staged.tag, "not enrolled (see: upcard shoe enrol)")
            what = f"tag {staged.tag}, {card}"
        else:
            what = "dealt"
        shoe.ask(Verb.EJECT)
        yield f"Card {number}: {what}"


def enrol_pack(shoe: ShoeSession, tags: Tags) -> Iterator[str]:
    """Each card is saved before it is ejected, so that a stop anywhere loses nothing."""
    for _ in range(PACK_SIZE - tags.next_card.index):
        card = tags.next_card
        tag = shoe.ask(Verb.STAGE).tag
        if tag and tag == next(reversed(tags.cards), None):  # saved, but never ejected
            shoe.ask(Verb.EJECT)
            tag = shoe.ask(Verb.STAGE).tag
        if not tag:
            raise UpcardError(
                f"No tag was read on what should be {card}. Check that card's tag, and run this "
                "again with that card first."
            )
        if tag in tags.cards:
            raise UpcardError(
                f"What should be {card} is enrolled already, as {tags.cards[tag]}. Take it out, "
                f"and run this again with {card} first; or start this pack over with --restart."
            )
        tags.enrol(tag)
        shoe.ask(Verb.EJECT)
        yield f"{card}: {tag}"
