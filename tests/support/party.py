"""Parties played by script, at a table whose every seat takes a phone."""

from support.printed import printed
from support.tables import Evening
from upcard.contract.commands import AnswerRequest, Join, PhonesConnected

QUICK = "table.card_pace = 0\n"
WIN_ALONE = "TS 9D TH 8C "


def party(toml="", cards="", seats=2, **options):
    return Evening(QUICK + toml, cards, seats, shared=True, **options)


def players(evening):
    """Each named player's seat and chips."""
    everyone = printed(evening.view)["players"]
    return {one["name"]: (one["seat"], one["chips"]) for one in everyone if one["name"]}


def queue(evening):
    return [guest.name for guest in evening.view.door.queue]


def wishes(evening):
    return [request.wish for request in evening.view.door.requests]


def join(evening, phone, name, address=None):
    """As a phone that the test knows, and that is not connected."""
    return evening.ask(Join(phone, name, "en", address or phone))


def answer(evening, reply):
    return evening.ask(AnswerRequest(evening.view.door.requests[0].number, reply))


def connect(evening, *phones):
    evening.app.loop.post(PhonesConnected(frozenset(phones)))
    return evening.do("")
