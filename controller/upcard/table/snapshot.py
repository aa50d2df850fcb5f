"""A table as plain data, and back again. This shape is part of the storage format."""

from typing import Any, TypeAlias

from upcard.blackjack.box import Wager
from upcard.blackjack.requests import Answer, Decision, Move
from upcard.blackjack.round import Round
from upcard.blackjack.rules import Rules
from upcard.cards import Card
from upcard.contract.events import Remark
from upcard.errors import InputError
from upcard.table.coach import Coaching
from upcard.table.orders import Kind, Order
from upcard.table.pause import BY_OPERATOR, Cause
from upcard.table.seats.seat import Seat
from upcard.table.table import Table

Saved: TypeAlias = dict[str, Any]
_WORDS: dict[str, Answer] = {"down": None, "yes": True, "no": False}


def save(table: Table) -> Saved:
    """Who is ready is left out: whoever was may be gone when the power returns."""
    seats = table.absent_seats | table.seats
    return {
        "rounds": table.rounds,
        "seats": {
            str(number): {
                "player": seat.player,
                "chips": seat.chips,
                "bet": seat.bet,
                "slow": seat.gestures.slow,
                "bot": seat.bot,
                "newcomer": seat.newcomer,
                "coaching": seat.coaching.value,
            }
            for number, seat in seats.items()
        },
        "bots_seated": table.bots_seated,
        "seen": table.coach.layout(),
        "away": table.players.away.copy(),
        "orders": [list(order) for order in table.orders],
        "held": Cause.OPERATOR in table.pauses,
        "cards": table.dealer.kind,
        "shoe": table.dealer.layout(),
        "play": table.play
        and _save_round(table.play.round) | {"timed_out": sorted(table.play.timed_out)},
        "last_round": table.last_round and _save_round(table.last_round),
    }


def restore(table: Table, saved: Saved, *, from_backup: bool = False) -> None:
    """Brings a table that has not opened yet to where `saved` left off."""
    table.rounds = saved["rounds"]
    for number, kept in ((int(number), kept) for number, kept in saved["seats"].items()):
        seat = table.seats.get(number) or table.absent_seats.setdefault(
            number, Seat(number, table.events)
        )
        seat.chips, seat.bet, seat.gestures.slow = kept["chips"], kept["bet"], kept["slow"]
        seat.newcomer = kept["newcomer"]
        seat.player, seat.bot, seat.coaching = (
            kept["player"],
            kept["bot"],
            Coaching(kept["coaching"]),
        )
    table.bots_seated = saved["bots_seated"]
    table.players.away = dict(saved["away"])
    table.orders = [Order(Kind(kind), *details) for kind, *details in saved["orders"]]
    if saved["held"]:
        table.pauses[Cause.OPERATOR] = BY_OPERATOR

    same_cards = saved["cards"] == table.dealer.kind
    if same_cards and not from_backup:  # a backup's next cards may have been seen since
        table.dealer.lay_out(saved["shoe"], in_play=bool(saved["play"]))
        table.coach.lay_out(saved["seen"])
    else:
        table.dealer.shuffle(table.dealer.decks)
    table.last_round = saved["last_round"] and _restore_round(saved["last_round"])
    if not saved["play"]:
        return
    round_ = None if from_backup else _restore_round(saved["play"])
    if round_ is None:
        table.void("The last round was lost.")
    elif not same_cards:
        table.void("The kind of cards changed.")
    elif gone := sorted(round_.boxes.keys() - table.seats.keys()):
        table.void(f"Seat {gone[0]} is gone.")
    else:
        play = table.take_up(round_)
        play.unattended, play.timed_out = True, set(saved["play"]["timed_out"])
        play.restart_timers(table.now)
        table.events.append(Remark(f"Round {table.rounds} goes on from where it stopped"))


def _save_round(round_: Round) -> Saved:
    return {
        "rules": round_.rules.written_out(),
        "wagers": [list(box.wager) for box in round_.boxes.values()],
        "answers": " ".join(map(_word, round_.answers)),
    }


def _restore_round(saved: Saved) -> Round | None:
    """None if this release's rules would not have played it so."""
    try:
        round_ = Round(Rules.read(saved["rules"]), [Wager(*wager) for wager in saved["wagers"]])
        for word in saved["answers"].split():
            round_.answer(_answer(word))
    except InputError:
        return None
    return round_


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
