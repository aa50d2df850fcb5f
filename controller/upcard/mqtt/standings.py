"""What a table says on its `standings` topic."""

import json

from upcard.blackjack.money import to_number
from upcard.contract.player import PlayerKind
from upcard.mqtt.reports import MOST_PLAYERS, MOST_SHARES, Standings
from upcard.storage.leaderboard import Winnings
from upcard.storage.reader import Reader
from upcard.storage.starts import Starts
from upcard.storage.stretches import SplitLeaderboard, Stretch


class OwnStandings:
    """Makes this table's standings from its ledger."""

    def __init__(self, starts: Starts) -> None:
        self._starts = starts
        self._leaderboard = SplitLeaderboard(starts)

    def payload(self, reader: Reader, run: str, replaces: str) -> bytes:
        self._starts.save()  # in case the disk was full at the start
        best_first, stretches = self._leaderboard.read(reader)
        players = [_line(one) for one in best_first[:MOST_PLAYERS]]
        standings = {
            "players": players,
            "stretches": _latest_that_fit(stretches),
            "run": run,
            "row": reader.newest.ends["ledger"],
            "replaces": replaces,
            "replaces_row": self._starts.last_row_of(replaces) if replaces else 0,
        }
        # Escapes would triple a name's size.
        return json.dumps(standings, ensure_ascii=False).encode()

    def takes_over(self, former: Standings, replaces: str) -> bool:
        """Whether this folder holds all that was played under its former name."""
        return former.ends_by(replaces, self._starts.last_row_of(replaces))


def _line(winnings: Winnings) -> dict[str, object]:
    line: dict[str, object] = {
        "name": winnings.player,
        "seat": winnings.seat,
        "won": to_number(winnings.won),
        "rounds": winnings.rounds,
    }
    if winnings.label.kind is not PlayerKind.NAMED:
        line["kind"] = winnings.label.kind.value
    if winnings.label.ordinal:
        line["ordinal"] = winnings.label.ordinal
    return line


def _latest_that_fit(stretches: list[Stretch]) -> list[dict[str, object]]:
    """The floor takes no message over 64 KiB."""
    kept: list[dict[str, object]] = []
    room = MOST_SHARES
    for stretch in reversed(stretches):
        listed = [one for one in stretch.shares if one.place < MOST_PLAYERS]
        room -= len(listed)
        if room < 0:
            break
        shares = [[one.place, to_number(one.won), one.rounds] for one in listed]
        kept.insert(0, stretch._asdict() | {"shares": shares})
    return kept
