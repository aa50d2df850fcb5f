"""Compares every balance in the saved table with the ledger.

Everyone cashes out when an evening ends, so a balance is the sum of its player's rows since then.
SQLite adds those up first, which is quick. Only if they differ is each row read and checked.
"""

from collections import Counter
from collections.abc import Callable

from upcard.blackjack.money import format_chips
from upcard.contract.events import Balance, Reason
from upcard.contract.player import NO_PLAYER
from upcard.storage.reader import Reader
from upcard.storage.schema import LedgerRow

_MOST_NAMED = 10


def audit(reader: Reader, balances_in: Callable[[str], list[Balance]]) -> str:
    """What does not agree, and what to do about it; or nothing."""
    if reader.newest.state is None:
        return ""
    saved = {balance.player: balance for balance in balances_in(reader.newest.state)}
    held = {player: balance.chips for player, balance in saved.items()}
    first = reader.newest.evening_start()
    if Counter(held) == Counter(reader.newest.sums(first)):
        return ""
    ledger = _Ledger()
    for _, row in reader.ledger(first):
        ledger.take(row)
    return _report(saved, ledger)


class _Ledger:
    """This evening's balances, added up from rows that have been checked."""

    def __init__(self) -> None:
        self.balances: dict[int, Balance] = {}
        self.has_gaps = False

    def take(self, row: LedgerRow | None) -> None:
        if row is None:
            self.has_gaps = True
        elif row.reason == Reason.NEW_EVENING:
            self.balances = {}
            self.has_gaps = False
        elif row.player != NO_PLAYER:
            before = self.balances.get(row.player)
            chips = row.amount + (before.chips if before else 0)
            self.balances[row.player] = Balance(row.player, row.name, row.seat, chips)


def _report(saved: dict[int, Balance], ledger: _Ledger) -> str:
    lines = []
    for player, known in (ledger.balances | saved).items():
        has = saved[player].chips if player in saved else 0
        owed = ledger.balances[player].chips if player in ledger.balances else 0
        if has != owed:
            who = known.name or f"Seat {known.seat}"
            lines.append(
                f"{who} has {format_chips(has)} chips, and the ledger says {format_chips(owed)}."
            )
    if not lines:
        return ""
    if len(lines) > _MOST_NAMED:
        lines[_MOST_NAMED:] = [f"{len(lines) - _MOST_NAMED} more differ."]
    if ledger.has_gaps:
        advice = "Rows of the ledger are lost, so go by the balances."
    else:
        advice = "If chips are owed, give them on the panel's Players tab."
    return " ".join(
        ["The balances do not match the ledger.", *lines, advice, "A new evening ends this report."]
    )
