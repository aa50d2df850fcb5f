"""A round as plain data: to go on with, or for the history. Both are in the storage format."""

from collections.abc import Mapping

from upcard.blackjack.box import Wager
from upcard.blackjack.money import to_number
from upcard.blackjack.payouts import outcome_of
from upcard.blackjack.record import write_record
from upcard.blackjack.requests import Answer, Decision, Move
from upcard.blackjack.round import Round
from upcard.blackjack.rules import Rules
from upcard.cards import Card
from upcard.contract.events import Snapshot
from upcard.errors import InputError
from upcard.table.seats.seat import Seat

_WORDS: dict[str, Answer] = {"down": None, "yes": True, "no": False}


def snapshot_round(round_: Round) -> Snapshot:
    wagers = (box.wager for box in round_.boxes.values())
    return {
        "rules": round_.rules.written_out(),
        "wagers": [[*one[:3], *map(list, one.side_bets)] for one in wagers],
        "first": round_.first,
        "answers": " ".join(map(_word, round_.answers)),
    }


def restore_round(saved: Snapshot) -> Round | None:
    """None if this release's rules would not have played it so."""
    try:
        wagers = [
            Wager(seat, bet, chips, tuple(map(tuple, aside)))
            for seat, bet, chips, *aside in saved["wagers"]
        ]
        round_ = Round(Rules.read(saved["rules"]), wagers, saved.get("first"))
        for word in saved["answers"].split():
            round_.answer(_answer(word))
    except InputError:
        return None
    return round_


def history_record(round_: Round, seats: Mapping[int, Seat], evening: int) -> Snapshot:
    """A hand record, with all that a reader would otherwise have to work out."""
    record = write_record(round_)
    record["evening"] = evening
    record["dealer"] = {"cards": str(round_.dealer), "total": round_.dealer.total}
    for entry, (seat, box) in zip(record["seats"], sorted(round_.boxes.items()), strict=True):
        entry["name"] = seats[seat].player.name
        entry["player"] = seats[seat].player.id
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


def _word(answer: Answer) -> str:
    if isinstance(answer, Decision):
        return f"{answer.seat}:{answer.move.value}"
    if isinstance(answer, Card):
        return str(answer)
    return "down" if answer is None else "yes" if answer else "no"


def _answer(word: str) -> Answer:
    seat, colon, move = word.partition(":")
    if colon:
        return Decision(int(seat), Move(move))
    return _WORDS[word] if word in _WORDS else Card.parse(word, need_suit=False)
