"""Who won, and how much."""

from enum import StrEnum
from typing import NamedTuple

from upcard.blackjack.box import Box, PlayerHand
from upcard.blackjack.money import Money
from upcard.blackjack.rules import BLACKJACK_PAYS, Rules
from upcard.cards import Hand


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    CHARLIE = "charlie"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


class Result(NamedTuple):
    outcome: Outcome
    net: Money


def is_blackjack(dealer: Hand) -> bool:
    return dealer.total == 21 and len(dealer) == 2


def own_outcome(hand: PlayerHand, rules: Rules) -> Outcome | None:
    """What the hand has come to by itself, or None if it needs the dealer's total."""
    if hand.total > 21:
        return Outcome.BUST
    if hand.surrendered:
        return Outcome.SURRENDER
    if hand.natural:
        return Outcome.BLACKJACK
    return Outcome.CHARLIE if hand.is_charlie(rules) else None


def settle_hand(hand: PlayerHand, dealer: Hand, rules: Rules) -> Result:
    outcome = own_outcome(hand, rules)
    if outcome is Outcome.BUST:
        return Result(outcome, -hand.bet)
    if is_blackjack(dealer):
        return Result(Outcome.PUSH, 0) if hand.natural else Result(Outcome.LOSE, -hand.bet)
    if outcome is None:
        if dealer.total > 21 or hand.total > dealer.total:
            return Result(Outcome.WIN, hand.bet)
        if hand.total == dealer.total:
            return Result(Outcome.PUSH, 0)
        return Result(Outcome.LOSE, -hand.bet)
    if outcome is Outcome.BLACKJACK:
        pays, per = BLACKJACK_PAYS[rules.blackjack_pays]
        return Result(outcome, hand.bet * pays // per)
    return Result(outcome, hand.bet if outcome is Outcome.CHARLIE else -hand.bet // 2)


def settle_insurance(box: Box, dealer: Hand) -> Money:
    return 2 * box.insurance if box.insurance and is_blackjack(dealer) else -box.insurance


def settle_box(box: Box, dealer: Hand, rules: Rules) -> Money:
    net = settle_insurance(box, dealer)
    for hand in box.hands:
        net += settle_hand(hand, dealer, rules).net
    return net
