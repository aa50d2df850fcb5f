from upcard.blackjack.side_bets.side_bet import Deal, PayLine, SideBet

_IN_ORDER = "A23456789TJQKA"  # an ace is high or low, but never in the middle
_STRAIGHTS = {frozenset(_IN_ORDER[i : i + 3]) for i in range(len(_IN_ORDER) - 2)}


def _is_flush(deal: Deal) -> bool:
    return deal.first.suit == deal.second.suit == deal.up.suit


def _is_three_of_a_kind(deal: Deal) -> bool:
    return deal.first.rank == deal.second.rank == deal.up.rank


def _is_straight(deal: Deal) -> bool:
    return frozenset((deal.first.rank, deal.second.rank, deal.up.rank)) in _STRAIGHTS


TWENTY_ONE_PLUS_THREE = SideBet(
    "21+3",
    "21+3",
    (
        PayLine("suited three of a kind", 100, lambda d: _is_three_of_a_kind(d) and _is_flush(d)),
        PayLine("straight flush", 40, lambda d: _is_flush(d) and _is_straight(d)),
        PayLine("three of a kind", 30, _is_three_of_a_kind),
        PayLine("straight", 10, _is_straight),
        PayLine("flush", 5, _is_flush),
    ),
    uses_up_card=True,
    suits_alike=True,
)
