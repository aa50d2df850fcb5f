"""What the coach says: its review of a round, a player's record, and the drills."""

from upcard.blackjack.chart import Cell
from upcard.cards import Hand
from upcard.contract.message import Amount, Listed, Message, Text
from upcard.contract.prompt import MOVE_LABELS
from upcard.contract.settings import Coaching
from upcard.contract.trainer import CountQuestion, FlashCard, Judgement, Scorecard
from upcard.contract.view import HandView, SeatView
from upcard.screens.compose import words
from upcard.screens.model import Line, Wording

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
        move, hand = MOVE_LABELS[aside.best], _decision(aside)
        return (
            Message("{hand}: right, though the count said {move}", hand=hand, move=move),
            Message("{hand} OK; count: {move}", hand=hand, move=move),
            Message("Right; count: {move}", move=move),
            Message("Well played"),
        )
    return (Message("Well played"),) if seat.coach.review else ()


def record_rows(record: Scorecard) -> tuple[Line, ...]:
    missed = [hand_name(cell) for cell in record.missed[:HANDS_SHOWN]]
    lists = (Listed(missed[:count]) for count in range(len(missed), 0, -1))
    most = Line(middle=tuple(Message("Missed: {hands}", hands=one) for one in lists))
    if not record.decisions:
        return Line(middle=(Message("No hand with the coach yet"), Message("No hands yet"))), most
    share = Message("{share}%", share=record.accuracy)
    right = Message("{share} right of {count}", share=share, count=record.decisions)
    streak = Message("Streak {count}", count=record.streak)
    cost = tuple(Message("Cost {chips}", chips=one) for one in words.amounts(record.cost))
    return (
        Line(middle=(right, share), bold=True),
        Line((streak, str(record.streak)), right=cost),
        most,
    )


def flash_hand(card: FlashCard) -> HandView:
    hand = Hand(card.cards)
    return HandView(card.cards, hand.total, hand.soft)


def practice_score(record: Scorecard) -> str:
    return f"{record.practised_right}/{record.practised}"


def flash_verdict(card: FlashCard) -> Wording:
    if card.right is None:
        return ()
    move = MOVE_LABELS[card.right]
    if card.was_right:
        return (Message("Right: {move}", move=move),)
    return (Message("No. The chart says {move}", move=move), Message("No: {move}", move=move))


def signed(count: int) -> str:
    return f"{count:+}" if count else "0"


def count_answer(asked: CountQuestion) -> tuple[Wording, Wording, Wording]:
    """The running count, the true count and the edge."""
    count = signed(asked.running)
    verdict = Message("No, it is {count}", count=count)
    verdict = Message("Right: {move}", move=count) if asked.guess == asked.running else verdict
    true = Message("True count {count}", count=Amount(asked.true_count, signed=True))
    if asked.edge is None:
        return (verdict,), (true,), ()
    share = Message("{share}%", share=Amount(round(100 * abs(asked.edge))))
    house, own = (
        Message("House edge {share}", share=share),
        Message("Your edge {share}", share=share),
    )
    return (verdict,), (true,), (own if asked.edge < 0 else house,)


def _mistake(worst: Judgement, in_chips: bool) -> Wording:
    said: Text = MOVE_LABELS[worst.best]
    if worst.cell:
        said = Message("{name}: {text}", name=hand_name(worst.cell), text=said)
    share = Message("{share}%", share=worst.cost)
    costs = words.amounts(worst.cost) if in_chips else (share,)
    return *(Message("{move} +{cost}", move=said, cost=one) for one in costs), said


def _decision(judged: Judgement) -> Message:
    return hand_name(judged.cell) if judged.cell else Message("Insurance")


def _rank(value: int) -> str:
    return "A" if value == 1 else str(value)
