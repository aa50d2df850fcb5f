"""Compares every balance in the saved table with the ledger.

Everyone cashes out when an evening ends, so a balance is the sum of its player's rows since then.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterator

from upcard.blackjack.money import Money, format_chips
from upcard.contract.events import Balance, Reason
from upcard.contract.player import NO_PLAYER
from upcard.storage.migrations import format_4, format_4_state
from upcard.storage.reader import Reader
from upcard.storage.schema import LedgerRow

_MOST_NAMED = 10


def audit(reader: Reader, balances_in: Callable[[str], list[Balance]]) -> str:
    """What does not agree, and what to do about it; or nothing."""
    state = reader.newest.state
    if state is None:
        return ""
    if reader.newest.has_ids:
        first = reader.newest.evening_start()
        if _agree(balances_in(state), reader.newest.sums(first)):
            return ""
        ledger = _Ledger(_rows(reader, first))
    else:
        numbering = format_4.Numbering()
        ledger = _Ledger(row and numbering.numbered(row) for row in _rows(reader, 1))
        state = json.dumps(format_4_state.converted(json.loads(state), numbering))
    return _report({balance.player: balance for balance in balances_in(state)}, ledger)


class _Ledger:
    """This evening's balances, added up from rows that have been checked."""

    def __init__(self, rows: Iterator[LedgerRow | None]) -> None:
        self.balances: dict[int, Balance] = {}
        self.has_gaps = False
        for row in rows:
            if row and row.reason == Reason.NEW_EVENING:
                self.balances, self.has_gaps = {}, False
            elif row and row.player != NO_PLAYER:
                before = self.balances.get(row.player)
                chips = row.amount + (before.chips if before else 0)
                self.balances[row.player] = Balance(row.player, row.name, row.seat, chips)
            elif row is None or row.amount:
                self.has_gaps = True


def _rows(reader: Reader, first: int) -> Iterator[LedgerRow | None]:
    for _, row in reader.rows("ledger", first):
        yield LedgerRow(*row) if row else None


def _agree(saved: list[Balance], sums: dict[int, Money] | None) -> bool:
    held = {balance.player: balance.chips for balance in saved}
    return sums is not None and Counter(held) == Counter(sums)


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
