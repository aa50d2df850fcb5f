"""The names that the ledger has for players who have none of their own.

They are keys of the storage format. They only look like English, and never change with the wording.
"""

from upcard.blackjack.box import MAX_SEATS
from upcard.contract.message import Message, Text

COMPUTER_KEY, GUEST_KEY = "Computer {}", "Seat {}'s guest"
_SHOWN_AS = {
    key.format(seat): message
    for seat in range(1, MAX_SEATS + 1)
    for key, message in (
        (COMPUTER_KEY, Message("Computer {seat}", seat=seat)),
        (GUEST_KEY, Message("Seat {seat}'s guest", seat=seat)),
    )
}


def shown_name(name: str) -> Text:
    return _SHOWN_AS.get(name, name)
