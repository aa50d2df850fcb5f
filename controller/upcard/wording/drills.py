"""A seat's status while it practises, or is asked for the count."""

from upcard.cards import Hand
from upcard.contract.message import Amount, Message
from upcard.contract.prompt import MOVE_LABELS
from upcard.contract.trainer import CountQuestion, FlashCard
from upcard.contract.view import HandView, SeatView, View
from upcard.wording.status import Activity, Row, SeatStatus, Wording

PRACTICE = Message("Practice")


def practising(view: View, seat: SeatView) -> SeatStatus:
    card = seat.menu.drill
    if not isinstance(card, FlashCard):
        waits = Message("Working out the chart…")
        return SeatStatus(Activity.PRACTISING, headline=(PRACTICE,), detail=(waits,))
    hand = Hand(card.cards)
    record = seat.coach.record
    return SeatStatus(
        Activity.PRACTISING,
        heading=(PRACTICE,),
        headline=_verdict_on_move(card),
        question=() if card.right else (Message("Your move?"),),
        progress=(f"{record.practised_right}/{record.practised}",),
        hands=(HandView(card.cards, hand.total, hand.soft),),
        dealer=HandView((card.up,)),
    )


def counting(view: View, seat: SeatView) -> SeatStatus:
    asked = seat.menu.drill
    assert isinstance(asked, CountQuestion)
    question = (Message("Running count?"),)
    if asked.answered:
        verdict = _verdict_on_count(asked)
        rows = (_true_count(asked), _edge(asked))
        return SeatStatus(Activity.COUNTING, heading=question, headline=(verdict,), rows=rows)
    return SeatStatus(
        Activity.COUNTING,
        question=question,
        detail=(Message("2-6: +1 · 10-A: -1"),),
        progress=(signed(asked.guess),),
    )


def signed(count: int) -> str:
    return f"{count:+}" if count else "0"


def _verdict_on_move(card: FlashCard) -> Wording:
    if card.right is None:
        return ()
    move = MOVE_LABELS[card.right]
    if card.was_right:
        return (Message("Correct: {move}", move=move),)
    return Message("No. The chart says {move}", move=move), Message("No: {move}", move=move)


def _verdict_on_count(asked: CountQuestion) -> Message:
    count = signed(asked.running)
    if asked.guess == asked.running:
        return Message("Correct: {move}", move=count)
    return Message("No, it is {count}", count=count)


def _true_count(asked: CountQuestion) -> Row:
    return Row((Message("True count {count}", count=Amount(asked.true_count, signed=True)),))


def _edge(asked: CountQuestion) -> Row:
    if asked.edge is None:
        return Row(())
    share = Message("{share}%", share=Amount(round(100 * abs(asked.edge))))
    if asked.edge < 0:
        return Row((Message("Your edge {share}", share=share),))
    return Row((Message("House edge {share}", share=share),))
