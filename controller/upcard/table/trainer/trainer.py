"""Runs the drills that a seat can have open, and keeps each player's progress."""

from collections.abc import Collection, Iterator, Mapping

from upcard.blackjack.chart import Chart
from upcard.blackjack.money import to_number
from upcard.blackjack.requests import Move
from upcard.blackjack.round import Round
from upcard.blackjack.rules import Rules
from upcard.contract.events import Snapshot
from upcard.contract.prompt import Action, Offer, Prompt, Topic
from upcard.contract.settings import Coaching
from upcard.contract.timing import Millis
from upcard.contract.trainer import ChartFor, CountQuestion, EdgeOf, FlashCard, Judgement, Study
from upcard.table import prompts
from upcard.table.seats.seat import Seat
from upcard.table.trainer import counting, practice
from upcard.table.trainer.coach import FEWEST_UNSEEN, Coach


class Trainer:
    """Knows the drills, and owns nothing: they are in the seats' menus."""

    def __init__(self, coach: Coach, seats: Mapping[int, Seat]) -> None:
        self._coach, self._seats = coach, seats

    def prompt(self, seat: Seat, rules: Rules) -> Prompt | None:
        match seat.menu.drill:
            case FlashCard() as card:
                return practice.prompt(card, rules)
            case CountQuestion(_, running):
                return prompts.COUNT if running is None else prompts.COUNTED
        return prompts.NO_CHART if seat.menu.topic is Topic.PRACTICE else None

    def choose(self, seat: Seat, offer: Offer, rules: Rules, rounds: int, now: Millis) -> None:
        menu, running = seat.menu, counting.running_count(self._coach.seen)
        match menu.drill, offer.action:
            case FlashCard() as card, Move() as move if chart := self._chart(card, rules):
                right = practice.right_move(card, chart, rules)
                seat.player.progress.add_flash_card(card.cell, move is right)
                menu.set_drill(card._replace(right=right, was_right=move is right), now)
            case FlashCard(), Move() | Action.NEXT_QUESTION:
                menu.open(Topic.PRACTICE, now)
            case CountQuestion() as asked, Action.NEXT_GUESS:
                menu.set_drill(counting.next_guess(asked, running, rounds), now)
            case CountQuestion() as asked, Action.GUESS:
                unseen = sum(self._coach.unseen(rules.decks))
                menu.set_drill(counting.answered(asked, running, unseen), now)
            case _:
                menu.close()

    def follow(self, rules: Rules, now: Millis) -> None:
        """Fills in what the open drills were waiting for."""
        for seat in self._seats.values():
            menu = seat.menu
            if (
                menu.topic is Topic.PRACTICE
                and not menu.drill
                and (chart := self._coach.chart(rules))
            ):
                menu.set_drill(practice.next_card(seat.player, chart), now)
            elif isinstance(menu.drill, CountQuestion) and menu.drill.running is not None:
                edge = self._coach.finding(self._edge_wanted(rules))
                menu.drill = menu.drill._replace(edge=edge if isinstance(edge, float) else None)

    def ask_for_counts(self, rules: Rules, rounds: int, now: Millis) -> None:
        """As betting opens, with cards out since the shuffle."""
        if sum(self._coach.unseen(rules.decks)) < FEWEST_UNSEEN:
            return
        for seat in self._seats.values():
            counts = seat.player.coaching is Coaching.COUNT and seat.has_a_person
            is_free = seat.menu.topic is Topic.NOTHING and seat.active_in == rounds
            if counts and is_free and counting.is_due(seat.player.id, rounds):
                running = counting.running_count(self._coach.seen)
                seat.menu.set_drill(counting.question(running, rounds), now)

    def studies(self, rules: Rules) -> Iterator[Study]:
        """The chart is asked for as soon as a coach is on, so that no hint has to wait for it."""
        people: Collection[Seat] = [seat for seat in self._seats.values() if not seat.player.bot]
        if any(
            s.player.coaching is not Coaching.OFF or s.menu.topic is Topic.PRACTICE for s in people
        ):
            yield ChartFor(rules)
        if any(seat.menu.topic is Topic.COUNT for seat in people):
            yield self._edge_wanted(rules)

    def settle(self, round_: Round, number: int, record: Snapshot) -> None:
        """Adds each coached seat's decisions to the round's record, and to its player's."""
        for entry in record["seats"]:
            player, judged = (
                self._seats[entry["seat"]].player,
                self._coach.judge(round_, entry["seat"]),
            )
            if not player.bot and (judged or player.coaching is not Coaching.OFF):
                player.progress.add_round(number, judged, in_chips="chips" in entry)
                entry["decisions"] = len(judged)
                entry["mistakes"] = [_written(one) for one in judged if one.is_mistake]

    def _chart(self, card: FlashCard, rules: Rules) -> Chart | None:
        """The host may have changed the rules since the card was made."""
        chart = self._coach.chart(rules)
        return chart if chart and card.cell in chart else None

    def _edge_wanted(self, rules: Rules) -> EdgeOf:
        return EdgeOf(rules, self._coach.unseen(rules.decks))


def _written(mistake: Judgement) -> Snapshot:
    return {
        "cards": " ".join(map(str, mistake.cards)),
        "up": str(mistake.up),
        "played": mistake.played.word,
        "best": mistake.best.word,
        "cost": to_number(mistake.cost),
    }
