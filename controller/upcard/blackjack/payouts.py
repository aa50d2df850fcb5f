"""Who won, and how much."""

from enum import StrEnum

from upcard.blackjack.box import Box, PlayerHand
from upcard.blackjack.money import Money
from upcard.blackjack.rules import BLACKJACK_PAYS, Rules
from upcard.cards import Hand


class Outcome(StrEnum):
    """How a hand ended."""

    BLACKJACK = "blackjack"
    CHARLIE = "charlie"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


# A blackjack's odds are in the rules.
_PAYS = {
    Outcome.CHARLIE: (1, 1),
    Outcome.WIN: (1, 1),
    Outcome.PUSH: (0, 1),
    Outcome.LOSE: (-1, 1),
    Outcome.BUST: (-1, 1),
    Outcome.SURRENDER: (-1, 2),
}


# Named once, as `requests.HIT` is.
_WIN, _PUSH, _LOSE, _BUST = Outcome.WIN, Outcome.PUSH, Outcome.LOSE, Outcome.BUST


def is_blackjack(dealer: Hand) -> bool:
    return dealer.total == 21 and len(dealer) == 2


def own_outcome(hand: PlayerHand, rules: Rules) -> Outcome | None:
    """What the hand has come to by itself, or None if it needs the dealer's total."""
    if hand.total > 21:
        return _BUST
    if hand.surrendered:
        return Outcome.SURRENDER
    if hand.total == 21 and hand.natural:
        return Outcome.BLACKJACK
    return Outcome.CHARLIE if rules.charlie and hand.is_charlie(rules) else None


def outcome_of(hand: PlayerHand, dealer: Hand, rules: Rules) -> Outcome:
    own = own_outcome(hand, rules)
    if is_blackjack(dealer) and own is not _BUST:
        return _PUSH if hand.natural else _LOSE
    if own is not None:
        return own
    if dealer.total > 21 or hand.total > dealer.total:
        return _WIN
    return _PUSH if hand.total == dealer.total else _LOSE


def settle_hand(hand: PlayerHand, dealer: Hand, rules: Rules) -> Money:
    pays, per = _PAYS.get(outcome_of(hand, dealer, rules)) or BLACKJACK_PAYS[rules.blackjack_pays]
    return hand.bet * pays // per


def settle_insurance(box: Box, dealer: Hand) -> Money:
    return 2 * box.insurance if box.insurance and is_blackjack(dealer) else -box.insurance


def settle_box(box: Box, dealer: Hand, rules: Rules) -> Money:
    net = settle_insurance(box, dealer) if box.insurance else 0
    for hand in box.hands:
        net += settle_hand(hand, dealer, rules)
    return net
