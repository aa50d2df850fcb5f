"""Runs the drills that a seat can have open, and keeps each player's progress."""

from collections.abc import Iterator, Mapping, Sequence

from upcard.blackjack.requests import FEWEST_UNSEEN, Move
from upcard.blackjack.round import Round
from upcard.blackjack.rules import Rules
from upcard.contract.chips import ChipKind
from upcard.contract.prompt import Action, Offer, Prompt, Topic
from upcard.contract.settings import Coaching
from upcard.contract.timing import Millis
from upcard.contract.trainer import ChartFor, CountQuestion, EdgeOf, FlashCard, Judgement, Study
from upcard.table import prompts
from upcard.table.seats.seat import Seat
from upcard.table.trainer import counting, practice
from upcard.table.trainer.coach import Coach


class Trainer:
    """Sets and marks the drills. Those that are open are in the seats' menus."""

    def __init__(self, coach: Coach, seats: Mapping[int, Seat]) -> None:
        self.coach = coach
        self._seats = seats

    def prompt(self, seat: Seat, rules: Rules) -> Prompt | None:
        match seat.menu.drill:
            case FlashCard() as card:
                return practice.prompt(card, rules)
            case CountQuestion(answered=answered):
                return prompts.COUNTED if answered else prompts.COUNT
        return prompts.NO_CHART if seat.menu.topic is Topic.PRACTICE else None

    def choose(self, seat: Seat, offer: Offer, rules: Rules, now: Millis) -> None:
        menu = seat.menu
        match menu.drill, offer.action:
            case FlashCard() as card, Move() as move:
                self._mark(seat, card, move, rules, now)
            case FlashCard(), Action.NEXT_QUESTION:
                menu.open(Topic.PRACTICE, now)
            case CountQuestion() as asked, Action.NEXT_GUESS:
                menu.set_drill(counting.next_guess(asked), now)
            case CountQuestion() as asked, Action.GUESS:
                menu.set_drill(counting.answered(asked, place=offer.value), now)
            case _:
                menu.close()

    def follow(self, rules: Rules, shuffled: bool, now: Millis) -> None:
        """Fills in what the open drills were waiting for."""
        for seat in self._seats.values():
            menu = seat.menu
            chart = self.coach.chart(rules) if menu.topic is Topic.PRACTICE else None
            if chart and menu.drill is None:
                menu.set_drill(practice.next_card(seat.player, chart), now)
            elif isinstance(menu.drill, CountQuestion):
                asked = menu.drill
                edge = self.coach.finding(asked.shoe)
                menu.drill = asked._replace(edge=edge if isinstance(edge, float) else None)
                if shuffled or asked.shoe.rules != rules:
                    seat.lapse(now)

    def ask_for_counts(self, rules: Rules, rounds: int, now: Millis) -> None:
        """As betting opens, with cards out since the shuffle."""
        shoe = EdgeOf(rules, self.coach.unseen(rules.decks))
        for seat in self._seats.values():
            if seat.menu.topic is Topic.COUNT:  # of an earlier round; the coach keeps one edge
                seat.lapse(now)
            counts = seat.player.coaching is Coaching.COUNT and seat.has_a_person
            is_free = seat.menu.topic is Topic.NOTHING and seat.active_in == rounds
            is_due = counts and is_free and counting.is_due(seat.player.id, rounds)
            if is_due and sum(shoe.unseen) >= FEWEST_UNSEEN:
                seat.menu.set_drill(counting.question(self.coach.seen, shoe, rounds), now)

    def studies(self, rules: Rules) -> Iterator[Study]:
        """The chart is asked for as soon as a coach is on, so that no hint has to wait for it."""
        people = [seat for seat in self._seats.values() if not seat.player.is_computer]
        is_coaching = any(seat.player.coaching is not Coaching.OFF for seat in people)
        if is_coaching or any(seat.menu.topic is Topic.PRACTICE for seat in people):
            yield ChartFor(rules)
        drills = [seat.menu.drill for seat in people]
        yield from {drill.shoe for drill in drills if isinstance(drill, CountQuestion)}

    def settle(self, round_: Round, seat: Seat, number: int) -> Sequence[Judgement] | None:
        """Adds a coached seat's decisions to its player's record, and returns them."""
        player = seat.player
        judged = self.coach.judge(round_, seat.number)
        if player.is_computer or (not judged and player.coaching is Coaching.OFF):
            return None
        in_chips = ChipKind.of(round_.boxes[seat.number].wager) is ChipKind.VIRTUAL
        player.progress.add_round(number, judged, in_chips)
        return judged

    def _mark(self, seat: Seat, card: FlashCard, move: Move, rules: Rules, now: Millis) -> None:
        chart = self.coach.chart(rules)
        if not chart or card.cell not in chart:  # the host has changed the rules meanwhile
            seat.menu.open(Topic.PRACTICE, now)
            return
        right = practice.right_move(card, chart, rules)
        seat.player.progress.add_flash_card(card.cell, move is right)
        seat.menu.set_drill(card._replace(right=right, was_right=move is right), now)
