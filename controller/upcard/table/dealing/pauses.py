"""What the table says to a person who deals."""

from upcard.blackjack.requests import NeedCard, NeedFaceDown, NeedHoleCard, Request
from upcard.blackjack.round import Round
from upcard.cards import Card
from upcard.table.pause import Pause

PEEK = Pause("Dealer: peek", "Is it a blackjack?", yes="Yes", no="No", routine=True)
SHUFFLE = Pause("Time to shuffle", "Shuffle all the cards.", yes="Shuffled")
CHECK_THE_TABLE = Pause("Power is back", "Table matches?", yes="Yes", no="No")
MISMATCH = Pause("Put it right", "Match the felt to the displays, or void.", yes="Go on")


def recipient(request: Request | None) -> str:
    """Whom the next card is for, or nothing if no card is asked for."""
    match request:
        case NeedCard(None):
            return "the dealer"
        case NeedCard(seat, hand):
            return f"seat {seat}" + f", hand {hand + 1}" * bool(hand)
        case NeedFaceDown() | NeedHoleCard():
            return "the hole"
    return ""


def table_matches(round_: Round, card: Card | None, ahead: bool) -> Pause:
    """If the felt is `ahead` of the round, `card` is the one that the round has yet to take."""
    request = round_.request
    if not ahead:
        dealt = [(i, a) for i, a in enumerate(round_.answers) if a is None or isinstance(a, Card)]
        if not dealt:
            return CHECK_THE_TABLE
        at, card = dealt[-1]
        request = round_.rewound(at).request
    shown = "a card" if card is None or isinstance(request, NeedFaceDown) else card
    text = f"Last: {shown} to {recipient(request)}. Table matches?"
    return Pause(CHECK_THE_TABLE.title, text, yes="Yes", no="No")


def did_it_arrive(round_: Round | None) -> Pause:
    whom = recipient(round_.request) if round_ else ""
    text = f"Did it go to {whom}?" if whom else "Is it with the discards?"
    return Pause("A card is gone", text, yes="Yes", no="No")


def contradiction(card: Card) -> Pause:
    return Pause(
        "Check hole card", f"{card} does not fit the peek. Correct it, or void.", yes="Re-key"
    )
