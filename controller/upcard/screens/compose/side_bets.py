"""What the displays and the pages say of side bets."""

from collections.abc import Callable, Iterable

from upcard.blackjack.side_bets import SIDE_BETS
from upcard.contract.message import Amount, Listed, Message, Text
from upcard.contract.payout import initials, odds_paid
from upcard.contract.prompt import HOLD_HIT
from upcard.contract.view import SeatView, SideBetView, View
from upcard.screens.model import Wording


def title(name: str) -> str:
    return SIDE_BETS[name].title


def choice(view: View, seat: SeatView) -> Wording:
    """Under the bet."""
    if seat.prompt.offer(HOLD_HIT) is None:
        return ()
    if seat.betting.unpaid_side_bets and not seat.betting.side_bets:
        return (Message("No chips for a side bet"),)
    if not (chosen := seat.betting.side_bets):
        return Message("hold left: Side bet"), Message("hold: {label}", label=Message("Side bet"))
    names = Listed(map(title, chosen)), Listed(map(initials, chosen))
    bare = tuple(Message("+ {bets}", bets=one) for one in names)
    stakes = Amount(len(chosen) * view.settings.side_bet, short=True)
    staked = (Message("+ {bets}: {chips}", bets=one, chips=stakes) for one in names)
    return bare if seat.has_real_chips else (*staked, *bare)


def outcome(seat: SeatView, bet: SideBetView, short: bool = False) -> Text:
    if bet.net is None:
        return "" if seat.has_real_chips else Amount(bet.stake, short=short)
    if not seat.has_real_chips:
        return Amount(bet.net, signed=True, short=short)
    return odds_paid(bet.stake, bet.net) if bet.net >= 0 else Message("lost")


def won(seat: SeatView) -> list[SideBetView]:
    return [bet for bet in seat.side_bets if (bet.net or 0) > 0]


def wins(seat: SeatView) -> Wording:
    if not (bets := won(seat)):
        return ()
    return _listed(seat, title, bets), _listed(seat, initials, bets, True), Message("Side bets won")


def results(seat: SeatView) -> Wording:
    """All of them, and failing that those that won."""
    if not seat.side_bets:
        return ()
    every = (_listed(seat, name, seat.side_bets) for name in (title, initials))
    return *every, *(wins(seat)[1:] or (Message("Side bets lost"),))


def _listed(
    seat: SeatView, name: Callable[[str], str], bets: Iterable[SideBetView], short: bool = False
) -> Listed:
    return Listed(
        Message("{result} {net}", result=name(bet.name), net=outcome(seat, bet, short))
        for bet in bets
    )
