"""A settled round as it is kept: a hand record, with all that a reader would have to work out."""

from collections.abc import Mapping
from typing import Any

from upcard.blackjack.money import to_number
from upcard.blackjack.payouts import outcome_of
from upcard.blackjack.record import write_record
from upcard.blackjack.round import Round


def round_facts(round_: Round, names: Mapping[int, str]) -> dict[str, Any]:
    record = write_record(round_)
    record["dealer"] = {"cards": str(round_.dealer), "total": round_.dealer.total}
    for entry, (seat, box) in zip(record["seats"], round_.boxes.items(), strict=True):
        entry["name"] = names[seat]
        entry["insurance"] = to_number(box.insurance)
        entry["hands"] = [
            {
                "cards": str(hand),
                "total": hand.total,
                "bet": to_number(hand.bet),
                "outcome": outcome_of(hand, round_.dealer, round_.rules).value,
            }
            for hand in box.hands
        ]
    return record
