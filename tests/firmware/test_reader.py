"""Reading tags."""

import pytest

from support.shoe_host import LONG, SHORT, Host
from upcard.contract.shoe import Report, Status
from upcard.sim.hardware.shoe.reader import ModelReader, Tag, crc_a
from upcard_shoe.mfrc522 import Mfrc522
from upcard_shoe.tags import with_crc
from upcard_shoe.timer import Timer


@pytest.mark.parametrize("uid", [LONG, SHORT, "88a1b2c3", "00000000"])
def test_a_card_is_read_then_dealt(uid):
    host = Host([uid, "ffffffff"])
    assert host.ask("STAGE").tag == uid
    assert 200 < host.now < 300  # and the clock has wrapped on the way
    assert (host.ask("STAGE").tag, host.shoe.state()["hopper"]) == (uid, 1)
    start = host.now
    assert (host.ask("EJECT").out, host.shoe.left) == (1, [uid])
    assert 100 < host.now - start < 200


def test_crc_a_on_a_known_frame():
    halt = b"\x50\x00"
    assert with_crc(halt) == halt + crc_a(halt) == halt + b"\x57\xcd"


def test_a_uid_misheard_in_a_way_that_its_check_byte_misses_is_no_read(monkeypatch):
    hear = Tag.hear

    def mishear(tag, *frame):
        reply = hear(tag, *frame)
        return bytes([reply[0] ^ 1, reply[1] ^ 1]) + reply[2:] if len(reply) == 5 else reply

    monkeypatch.setattr(Tag, "hear", mishear)
    assert Host([SHORT]).ask("STAGE").status == Status.NO_READ


@pytest.mark.parametrize("uids", [(LONG, SHORT), (LONG, LONG[:-2] + "00")])
def test_two_tags_are_a_double_even_if_they_begin_alike(uids):
    host = Host(uids)
    host.shoe.set_fault("double", True)
    assert host.ask("STAGE").status == Status.DOUBLE


def test_cards_are_dealt_without_a_reader():
    host = Host(reader=False)
    assert host.ask("STAGE") == Report(Status.OK, host.boot, hopper=True, staged=True)
    assert (host.ask("EJECT").status, host.shoe.left) == (Status.OK, [LONG])


def test_a_slow_processor_still_gives_the_tag_its_time_to_reply():
    model, timer, clock, sent_at = ModelReader(lambda: [SHORT]), Timer(), 0, None

    def transfer(data):
        nonlocal clock, sent_at
        clock += 1  # a millisecond for each
        if data == b"\x1a\x87":  # StartSend, with seven bits
            sent_at = clock
        if data[0] == 0x88 and clock < sent_at + 4:  # ComIrqReg, before the reply
            return bytes(2)
        return model.transfer(data)

    reader = Mfrc522(timer, transfer)
    reader.field(True)
    exchange = reader.exchange(b"\x26", 7)
    with pytest.raises(StopIteration) as done:  # noqa: PT012
        while True:
            timer.now = clock
            next(exchange)
    assert done.value.value == b"\x04\x00"
