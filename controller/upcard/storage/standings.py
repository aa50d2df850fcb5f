"""How everyone has done this evening, from the ledger."""

from dataclasses import dataclass, field
from pathlib import Path

from upcard.blackjack.money import Money
from upcard.storage.history import reading

MOST_POINTS = 120
# SQLite does the adding up: it lets go of Python's lock, so the game is not held up.
_SUMS = """
    SELECT player, CASE player WHEN '' THEN seat ELSE 0 END AS unnamed, max(round), sum(amount),
        sum(amount * (reason IN ('round', 'reversal'))),
        sum(reason = 'round') - sum(reason = 'reversal')
    FROM ledger WHERE id > :start AND (seat OR player != '')
    GROUP BY player, unnamed, (round - :first + :step - 1) / :step ORDER BY max(id)
"""


@dataclass
class Standing:
    player: str
    seat: int  # for someone with no name
    won: Money = 0
    rounds: int = 0
    chips: list[tuple[int, Money]] = field(default_factory=list)  # after these rounds


def standings(folder: Path) -> list[Standing]:
    """Those who have played, best first."""
    people: dict[tuple[str, int], Standing] = {}
    with reading(folder) as db:
        if db is None:
            return []
        marker = (
            "SELECT id, round FROM ledger WHERE reason = 'new-evening' ORDER BY id DESC LIMIT 1"
        )
        start, first = db.execute(marker).fetchone() or (0, 0)
        (last,) = db.execute("SELECT round FROM ledger ORDER BY id DESC LIMIT 1").fetchone() or (0,)
        span = {"start": start, "first": first, "step": (last - first) // MOST_POINTS + 1}
        for player, seat, round_, moved, won, rounds in db.execute(_SUMS, span).fetchall():
            one = people.setdefault((player, seat), Standing(player, seat))
            one.chips.append((round_, moved + (one.chips[-1][1] if one.chips else 0)))
            one.won, one.rounds = one.won + won, one.rounds + rounds
    return sorted((one for one in people.values() if one.rounds), key=lambda one: -one.won)
