from upcard.blackjack.side_bets.side_bet import Deal, PayLine, SideBet


def _is_pair(deal: Deal) -> bool:
    return deal.first.rank == deal.second.rank


def _of_one_colour(deal: Deal) -> bool:
    return (deal.first.suit in "DH") == (deal.second.suit in "DH")


PERFECT_PAIRS = SideBet(
    "perfect-pairs",
    "Perfect Pairs",
    (
        PayLine("a pair of one suit", 25, lambda d: _is_pair(d) and d.first.suit == d.second.suit),
        PayLine("a pair of one colour", 12, lambda d: _is_pair(d) and _of_one_colour(d)),
        PayLine("any pair", 6, _is_pair),
    ),
)
