"""What the table says to a person who deals."""

from enum import Enum

from upcard.blackjack.requests import NeedCard, NeedFaceDown, NeedHoleCard, Request
from upcard.blackjack.round import Round
from upcard.cards import Card
from upcard.contract.message import Message
from upcard.contract.prompt import Pause
from upcard.contract.view import Recipient
from upcard.table.prompts import NO, YES

PEEK = Pause(Message("Dealer: peek"), Message("Is it a blackjack?"), YES, NO, routine=True)
SHUFFLE = Pause(Message("Time to shuffle"), Message("Shuffle all the cards."), Message("Shuffled"))
CHECK_THE_TABLE = Pause(Message("Power is back"), Message("Table matches?"), YES, NO)
MISMATCH = Pause(
    Message("Put it right"), Message("Match the felt to the displays, or void."), Message("Go on")
)
_CANNOT_READ, _BURN_IT = Message("Cannot read card"), Message("Burn it")


class Doubt(Enum):
    """Why a staged card has not been dealt."""

    UNREAD = Pause(_CANNOT_READ, Message("Its tag does not answer."), _BURN_IT)
    TO_KEY = Pause(_CANNOT_READ, Message("Deal it, and key it in?"), Message("Deal it"))
    UNKNOWN = Pause(Message("Unknown card"), Message("Its tag is not enrolled."), _BURN_IT)
    SEEN = Pause(
        Message("Card seen twice"),
        Message("It was dealt since the shuffle."),
        Message("Burn"),
        Message("Shuffled"),
    )


def recipient(request: Request | None) -> Recipient | None:
    if isinstance(request, NeedCard):
        return Recipient(request.seat, request.hand)
    return Recipient(hole=True) if isinstance(request, NeedFaceDown | NeedHoleCard) else None


def table_matches(round_: Round, card: Card | None, ahead: bool) -> Pause:
    """If the cards are `ahead` of the round, `card` is the one that the round has yet to take."""
    request = round_.request
    if not ahead:
        dealt = [(i, a) for i, a in enumerate(round_.answers) if a is None or isinstance(a, Card)]
        if not dealt:
            return CHECK_THE_TABLE
        at, card = dealt[-1]
        request = round_.rewound(at).request
    shown = Message("a card") if card is None or isinstance(request, NeedFaceDown) else card
    whom = (recipient(request) or Recipient(hole=True)).message
    text = Message("Last: {card} to {whom}. Table matches?", card=shown, whom=whom)
    return CHECK_THE_TABLE._replace(text=text)


def did_it_arrive(round_: Round | None) -> Pause:
    text = Message("Is it with the discards?")
    if round_ and (whom := recipient(round_.request)):
        text = Message("Did it go to {whom}?", whom=whom.message)
    return Pause(Message("A card is gone"), text, YES, NO)


def contradiction(card: Card) -> Pause:
    text = Message("{card} does not fit the peek. Correct it, or void.", card=card)
    return Pause(Message("Check hole card"), text, Message("Re-key"))
