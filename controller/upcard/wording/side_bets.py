"""Side bets in words."""

from collections.abc import Callable, Iterable, Sequence

from upcard.blackjack.money import CHIP, Money
from upcard.blackjack.rules import Rules
from upcard.blackjack.side_bets import SIDE_BETS
from upcard.blackjack.side_bets.side_bet import PayLine
from upcard.contract.message import Amount, Listed, Message, Text
from upcard.contract.payout import initials, odds_paid
from upcard.contract.prompt import Action
from upcard.contract.view import SeatView, SideBetView, View
from upcard.wording.status import Row, Wording

# Translators: short for "insurance".
INSURANCE = Message("Ins.")
WITH_OTHERS = Message("With other bets")
NO_CHIPS = Message("No chips for a side bet")
_SHORTER: dict[str, Text] = {
    "suited three of a kind": Message("suited trips"),
    "two queens of hearts with a dealer's blackjack": "Q♥ Q♥ + blackjack",
    "two queens of hearts": "Q♥ Q♥",
    "20 of one rank and suit": Message("matched 20"),
}
_LONG = 100_000 * CHIP  # from here up, an amount is rounded down to a few characters


def title(name: str) -> str:
    return SIDE_BETS[name].title


def names(name: str) -> Wording:
    return title(name), initials(name)


def full_title(name: str) -> Text:
    bet = SIDE_BETS[name]
    if bet.uses_up_card:
        return Message("{bet}, with the dealer's card", bet=bet.title)
    return bet.title


def pay_table(rules: Rules, name: str) -> list[Row]:
    """Each way to win with its odds, the best first."""
    lines = zip(SIDE_BETS[name].lines, rules.pay_table(name), strict=True)
    return [Row(_way_to_win(line), (f"{pays}:1",)) for line, pays in lines]


def _way_to_win(line: PayLine) -> Wording:
    in_words = Message(line.name)
    return (in_words, _SHORTER[line.name]) if line.name in _SHORTER else (in_words,)


def what_they_pay(rules: Rules, names: Sequence[str]) -> Wording:
    """From the commonest win to the rarest, in one line."""
    odds = [pays for name in names for pays in rules.pay_table(name)]
    least = f"{min(odds)}:1"
    most = f"{max(odds)}:1"
    spread = Message("Pays {least} to {most}", least=least, most=most)
    if len(names) > 1:
        return (spread,)
    commonest = pay_table(rules, names[0])[-1]
    named = Message("{result} {net}", result=commonest.text[0], net=commonest.figure[0])
    return Message("{pays}, up to {most}", pays=named, most=most), spread


def chosen(view: View, seat: SeatView) -> Wording:
    """Those for the next round, while they can be changed."""
    if not any(offer.action is Action.SIDE_BET for offer in seat.prompt.offers):
        return ()
    bets = seat.betting.side_bets
    if not bets:
        return (NO_CHIPS,) if seat.betting.unpaid_side_bets else ()
    lists = Listed(map(title, bets)), Listed(map(initials, bets))
    bare = tuple(Message("+ {bets}", bets=one) for one in lists)
    if seat.has_real_chips:
        return bare
    stakes = Amount(len(bets) * view.settings.side_bet, short=True)
    staked = tuple(Message("+ {bets}: {chips}", bets=one, chips=stakes) for one in lists)
    return staked + bare


def outcome(seat: SeatView, bet: SideBetView, short: bool = False) -> Text:
    """Its stake, until it is known what it has won or lost."""
    if bet.net is None:
        return "" if seat.has_real_chips else Amount(bet.stake, short=short)
    if not seat.has_real_chips:
        return Amount(bet.net, signed=True, short=short)
    return odds_paid(bet.stake, bet.net) if bet.net >= 0 else Message("lost")


def is_long(bet: SideBetView) -> bool:
    return is_long_sum(bet.net or bet.stake)


def is_long_sum(chips: Money) -> bool:
    return abs(chips) >= _LONG


def live(seat: SeatView) -> list[SideBetView]:
    """Those that have won, or still may."""
    return [bet for bet in seat.side_bets if bet.net is None or bet.net > 0]


def won(seat: SeatView) -> list[SideBetView]:
    return [bet for bet in seat.side_bets if bet.net is not None and bet.net > 0]


def wins(seat: SeatView) -> Wording:
    """The news of them, which is known as soon as the seat has two cards."""
    bets = won(seat)
    if not bets:
        return ()
    as_lists = listed(seat, title, bets), listed(seat, initials, bets, short=True)
    last_resort = Message("Side bets won")
    if len(bets) > 1:
        return *as_lists, last_resort
    name = title(bets[0].name)
    if seat.has_real_chips:
        cheer = Message("{bet} pays {odds}!", bet=name, odds=outcome(seat, bets[0]))
    else:
        cheer = Message("{bet} wins {chips}!", bet=name, chips=Amount(bets[0].net or 0))
    return cheer, *as_lists, last_resort


def listed(
    seat: SeatView, name: Callable[[str], str], bets: Iterable[SideBetView], short: bool = False
) -> Listed:
    return Listed(
        Message("{result} {net}", result=name(bet.name), net=outcome(seat, bet, short))
        for bet in bets
    )
