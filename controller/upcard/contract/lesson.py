"""The pages of "How to play", and which of them a table has."""

from enum import IntEnum, auto

from upcard.contract.settings import Settings


class Page(IntEnum):
    """One screen of the lesson, in the order shown."""

    AIM = auto()
    CARDS = auto()
    BET = auto()
    HIT = auto()
    STAND = auto()
    DOUBLE = auto()
    SPLIT = auto()
    SURRENDER = auto()
    INSURANCE = auto()
    BLACKJACK = auto()
    CHARLIE = auto()
    SIDE_BETS = auto()
    MENU = auto()


def pages_of(settings: Settings) -> list[Page]:
    rules = settings.rules
    allowed = {
        Page.DOUBLE: rules.double != "none",
        Page.SPLIT: rules.max_hands > 1,
        Page.SURRENDER: rules.surrender != "none",
        Page.INSURANCE: rules.insurance,
        Page.SIDE_BETS: bool(rules.side_bets),
        Page.CHARLIE: rules.charlie > 0,
    }
    return [page for page in Page if allowed.get(page, True)]


def page_after(page: Page, settings: Settings) -> Page:
    return next(one for one in pages_of(settings) if one > page)
