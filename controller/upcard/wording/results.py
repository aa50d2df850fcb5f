"""How a round came out for a seat."""

from upcard.blackjack.money import Money
from upcard.blackjack.payouts import Outcome
from upcard.contract.message import Message
from upcard.contract.view import HandView, SeatView, View
from upcard.wording import hands, real_chips, side_bets
from upcard.wording.hands import OUTCOMES
from upcard.wording.status import Result, Tone, Wording
from upcard.wording.words import amounts

_BY_TOTALS = (Outcome.WIN, Outcome.LOSE, Outcome.PUSH)


def result_of(view: View, seat: SeatView) -> Result | None:
    if seat.net is None:
        return None
    if seat.has_real_chips:
        return real_chips.result_of(view, seat)
    return Result(
        total=_verdict(seat, seat.net),
        hands=tuple(_share(hand) for hand in seat.hands),
        insurance=_insurance(seat),
        side_bets=side_bets.results(seat),
    )


def last_round(view: View, seat: SeatView) -> Wording:
    """The result in one line. Before a seat's first round, it is what a blackjack pays."""
    result = result_of(view, seat)
    if result is None:
        return (Message("Blackjack pays {odds}", odds=view.rules.blackjack_pays),)
    fullest = result.total[0]
    hand = seat.hands[0]
    is_simple = len(seat.hands) == 1 and not seat.side_bets and not seat.has_real_chips
    if is_simple and hand.outcome in _BY_TOTALS:
        versus = hands.dealer_has(view.felt.dealer)[-1]
        explained = Message("{result} ({total} {vs})", result=fullest, total=hand.total, vs=versus)
        return explained, *result.total
    return Message("Last: {result}", result=fullest), *result.total


def tone(net: Money | None) -> Tone:
    if not net:
        return Tone.WAITING
    return Tone.WON if net > 0 else Tone.LOST


def _verdict(seat: SeatView, net: Money) -> Wording:
    hand = seat.hands[0]
    word = OUTCOMES[Outcome.WIN if net > 0 else Outcome.LOSE]
    if len(seat.hands) == 1 and hand.outcome and hand.net == net:
        word = OUTCOMES[hand.outcome]
    elif not net:
        word = Message("EVEN")
    elif seat.side_bets and net * (net - sum(bet.net or 0 for bet in seat.side_bets)) <= 0:
        word = Message("TOTAL")  # the side bets have turned the hands' result round
    if not net:
        return (word,)
    return tuple(Message("{result} {net}", result=word, net=one) for one in amounts(net, True))


def _share(hand: HandView) -> Wording:
    return amounts(hand.net, signed=True) if hand.net else (Message("push"),)


def _insurance(seat: SeatView) -> Wording:
    if not seat.insurance:
        return ()
    figures = amounts(seat.insurance_net, signed=True)
    return tuple(Message("Insurance {net}", net=figure) for figure in figures)
