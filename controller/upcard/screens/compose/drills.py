"""A seat's screens for practice and for counting."""

from upcard.contract.message import Message
from upcard.contract.trainer import CountQuestion, FlashCard
from upcard.contract.view import SeatView, View
from upcard.screens.compose import trainer, words
from upcard.screens.compose.playing import asking_for_a_move
from upcard.screens.felt import card_text
from upcard.screens.model import Heading, Line, Lines, Paragraph, Screen, centred

PRACTICE = Message("Practice")
NO_CHART = Message("Working out the chart…")
WHAT_COUNT = Message("Running count?")
HI_LO = Message("2-6: +1 · 10-A: -1")


def drill_screen(view: View, seat: SeatView) -> Screen:
    if isinstance(seat.menu.drill, CountQuestion):
        return _count(view, seat, seat.menu.drill)
    if seat.menu.drill is None:
        return Screen(body=Paragraph(NO_CHART, PRACTICE), action=words.keys(seat))
    return _flash_card(view, seat, seat.menu.drill)


def _flash_card(view: View, seat: SeatView, card: FlashCard) -> Screen:
    """It is not lit, as a real turn is."""
    title = words.deal_in(view) if view.deal_in and view.tournament else PRACTICE
    header = Heading(
        card_text(card.up), (title, ""), (trainer.practice_score(seat.coach.record), "")
    )
    screen = asking_for_a_move(view, seat, header, trainer.flash_hand(card))
    return screen._replace(hint=centred(*trainer.flash_verdict(card))) if card.right else screen


def _count(view: View, seat: SeatView, asked: CountQuestion) -> Screen:
    if not asked.answered:
        body = Lines((centred(trainer.signed(asked.guess), bold=True), centred(HI_LO)))
    else:
        verdict, *rest = trainer.count_answer(asked)
        body = Lines((centred(*verdict, bold=True), *(centred(*one) for one in rest)))
    hint = centred(words.deal_in(view)) if view.deal_in else Line()
    return Screen(Line((WHAT_COUNT,)), body, words.keys(seat), hint)
