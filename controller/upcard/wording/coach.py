"""What the coach says: its review of a round, and a player's record."""

from upcard.blackjack.chart import Cell
from upcard.contract.message import Listed, Message, Text
from upcard.contract.prompt import MOVE_LABELS
from upcard.contract.settings import Coaching
from upcard.contract.trainer import Judgement, Scorecard
from upcard.contract.view import SeatView
from upcard.wording import words
from upcard.wording.status import Row, Wording

HANDS_SHOWN = 3
COACH_LABELS = {
    Coaching.OFF: Message("Coach: off"),
    Coaching.HINT: Message("Coach: hint"),
    Coaching.REVIEW: Message("Coach: review"),
    Coaching.COUNT: Message("Coach: count"),
}


def hand_name(cell: Cell) -> Message:
    """Like "13 v 6", "A7 v 9" or "8,8 v A"."""
    hand: Text = str(cell.number)
    if cell.kind == "pair":
        hand = f"{_rank(cell.number)},{_rank(cell.number)}"
    elif cell.kind == "soft":
        hand = f"A,{_rank(cell.number - 11)}"
    return Message("{hand} v {up}", hand=hand, up=_rank(cell.up))


def review(seat: SeatView) -> Wording:
    if worst := seat.coach.worst_mistake:
        return _mistake(worst, in_chips=not seat.has_real_chips)
    if aside := next((one for one in seat.coach.review if one.cost), None):
        move = MOVE_LABELS[aside.best]
        hand = _decision(aside)
        return (
            Message("{hand}: correct, though the count said {move}", hand=hand, move=move),
            Message("{hand} OK; count: {move}", hand=hand, move=move),
            Message("Correct; count: {move}", move=move),
            Message("Well played"),
        )
    return (Message("Well played"),) if seat.coach.review else ()


def record_rows(record: Scorecard) -> tuple[Row, ...]:
    missed = [hand_name(cell) for cell in record.missed[:HANDS_SHOWN]]
    lists = [Listed(missed[:count]) for count in range(len(missed), 0, -1)]
    most_missed = Row(tuple(Message("Missed: {hands}", hands=one) for one in lists))
    if not record.decisions:
        return Row((Message("No hand with the coach yet"), Message("No hands yet"))), most_missed
    share = Message("{share}%", share=record.accuracy)
    right = Message("{share} right of {count}", share=share, count=record.decisions)
    streak = Message("Streak {count}", count=record.streak)
    cost = tuple(Message("Cost {chips}", chips=one) for one in words.amounts(record.cost))
    return Row((right, share)), Row((streak, str(record.streak)), cost), most_missed


def _mistake(worst: Judgement, in_chips: bool) -> Wording:
    said: Text = MOVE_LABELS[worst.best]
    if worst.cell:
        said = Message("{name}: {text}", name=hand_name(worst.cell), text=said)
    share = Message("{share}%", share=worst.cost)
    costs = words.amounts(worst.cost) if in_chips else (share,)
    in_full = Message("Coach: {move} was worth {cost} more", move=said, cost=costs[0])
    return in_full, *(Message("{move} +{cost}", move=said, cost=one) for one in costs), said


def _decision(judged: Judgement) -> Message:
    return hand_name(judged.cell) if judged.cell else Message("Insurance")


def _rank(value: int) -> str:
    return "A" if value == 1 else str(value)
