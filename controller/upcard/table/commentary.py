"""The round in words, for the log."""

from collections.abc import Iterator

from upcard.blackjack.money import format_chips
from upcard.blackjack.payouts import outcome_of
from upcard.blackjack.requests import Move, NeedCard, NeedHoleCard, NeedPeek, Request
from upcard.blackjack.round import Round
from upcard.contract.events import Remark

_VERBS = {Move.INSURE: "takes insurance", Move.DECLINE: "declines insurance"}


def opening(number: int, round_: Round) -> Remark:
    bets = (f"seat {seat} bets {format_chips(box.wager.bet)}" for seat, box in round_.boxes.items())
    if any(box.wager.chips is None for box in round_.boxes.values()):
        bets = (f"seat {seat} is in" for seat in round_.boxes)
    return Remark(f"Round {number}: {', '.join(bets)}")


def decision(seat: int, move: Move) -> Remark:
    return Remark(f"Seat {seat} {_VERBS.get(move, f'{move.word}s')}")


def served(request: Request, round_: Round) -> Iterator[Remark]:
    dealer = round_.dealer
    match request:
        case NeedCard(int(seat), i) if len(hand := round_.boxes[seat].hands[i]) > 1:
            yield Remark(f"Seat {seat} has {hand} ({hand.total})")
        case NeedCard(None) | NeedHoleCard():
            yield Remark(f"Dealer has {dealer} ({dealer.total})")
        case NeedPeek() if not round_.peeked:
            yield Remark("Dealer peeks: no blackjack")


def result(round_: Round, seat: int) -> Remark:
    hands = round_.boxes[seat].hands
    outcomes = ", ".join(outcome_of(hand, round_.dealer, round_.rules) for hand in hands)
    return Remark(f"Seat {seat}: {outcomes} ({format_chips(round_.net(seat), signed=True)})")
