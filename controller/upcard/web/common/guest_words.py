"""What the big screen and a guest's phone both show, as JSON in one language."""

from typing import Any

from upcard.blackjack.money import CHIP, Money
from upcard.blackjack.rules import Rules
from upcard.contract.message import Amount, Message, Plural, shown_name
from upcard.contract.payout import initials
from upcard.contract.public import public_standing
from upcard.contract.records import to_plain
from upcard.contract.tournament import TournamentView
from upcard.contract.view import HandView, SeatView
from upcard.languages import Language
from upcard.wording import side_bets
from upcard.wording.hands import OUTCOMES
from upcard.wording.status import Wording
from upcard.wording.tournament import name_of
from upcard.wording.words import seat_name

LOST = Message("No answer from the table. Reconnecting…")
SIGN_UP = Message("Only those who are ready for this deal are in.")
ALL_TABLES = Message("All tables")
LONG_SUM = 100_000_000 * CHIP  # from here up, it is rounded down to a few characters


def fullest(say: Language, wording: Wording) -> str:
    return say(wording[0]) if wording else ""


def hand_json(say: Language, hand: HandView) -> dict[str, Any]:
    """A card that is face down is "??"."""
    is_soft = hand.soft and hand.total < 21 and sum(map(bool, hand.cards)) > 1
    return {
        "cards": [str(card or "??") for card in hand.cards],
        "total": hand.total,
        "soft": say(Message("soft")) if is_soft else "",
        "outcome": hand.outcome,
        "says": say(OUTCOMES[hand.outcome]) if hand.outcome else "",
    }


def side_bets_json(say: Language, seat: SeatView) -> list[dict[str, Any]]:
    return [
        {
            "title": side_bets.title(bet.name),
            "short": initials(bet.name),
            "says": say(side_bets.outcome(seat, bet, short=abs(bet.net or bet.stake) >= 10**7)),
            "won": None if bet.net is None else bet.net > 0,
        }
        for bet in seat.side_bets
    ]


def standings_json(say: Language, tournament: TournamentView) -> list[dict[str, Any]]:
    return [
        to_plain(public_standing(one))
        | {"name": say(name_of(one)), "chips": say(Amount(one.chips))}
        for one in tournament.standings
    ]


def leaders_json(
    say: Language, best_first: list[tuple[str, int, Money, int]]
) -> list[dict[str, Any]]:
    """From each one's name, seat, winnings and rounds."""
    return [
        {
            "place": 1 + sum(other[2] > won for other in best_first),
            "name": say(shown_name(name) or seat_name(seat)),
            "chips": say(chips_sum(won, signed=True)),
            "rounds": say(Plural("{count} round", "{count} rounds", rounds)),
            "tone": tone(won),
        }
        for name, seat, won, rounds in best_first
    ]


def chips_sum(value: Money, signed: bool = False) -> Amount:
    return Amount(value, signed and value != 0, short=abs(value) >= LONG_SUM)


def tone(net: Money | None) -> str:
    return "" if not net else "won" if net > 0 else "lost"


def felt_print(rules: Rules) -> tuple[Message, Message]:
    """What a casino prints on its tables."""
    win, stake = rules.blackjack_pays.split(":")
    dealer = on_17(rules)
    insured = Message("{rule} · Insurance pays 2 to 1", rule=dealer)
    pays = Message("BLACKJACK PAYS {win} TO {stake}", win=win, stake=stake)
    return pays, insured if rules.insurance else dealer


def on_17(rules: Rules) -> Message:
    hits = rules.dealer_hits_soft_17
    return Message("Dealer hits soft 17") if hits else Message("Dealer stands on all 17s")
