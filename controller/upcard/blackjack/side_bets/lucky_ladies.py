from upcard.blackjack.side_bets.side_bet import Deal, PayLine, SideBet


def _is_20(deal: Deal) -> bool:
    return {deal.first.value, deal.second.value} in ({10}, {1, 9})


def _is_suited_20(deal: Deal) -> bool:
    return _is_20(deal) and deal.first.suit == deal.second.suit


def _are_ladies(deal: Deal) -> bool:
    return deal.first.name == deal.second.name == "QH"


LUCKY_LADIES = SideBet(
    "lucky-ladies",
    "Lucky Ladies",
    (
        PayLine(
            "two queens of hearts with a dealer's blackjack",
            1000,
            lambda d: _are_ladies(d) and d.dealer_blackjack,
        ),
        PayLine("two queens of hearts", 125, _are_ladies),
        PayLine(
            "20 of one rank and suit", 19, lambda d: _is_20(d) and d.first.name == d.second.name
        ),
        PayLine("suited 20", 9, _is_suited_20),
        PayLine("any 20", 4, _is_20),
    ),
)
