"""A round of blackjack. It asks for each card and decision, and never draws a card itself."""

from collections.abc import Generator, Iterable
from functools import cache
from operator import itemgetter
from typing import Any, TypeAlias

from upcard.blackjack.box import Box, Wager
from upcard.blackjack.money import CHIP, Money, format_chips
from upcard.blackjack.payouts import Outcome, own_outcome, settle_box
from upcard.blackjack.requests import (
    Answer,
    Decision,
    Move,
    NeedCard,
    NeedFaceDown,
    NeedHoleCard,
    NeedInsurance,
    NeedMove,
    NeedPeek,
    Request,
)
from upcard.blackjack.rules import Rules
from upcard.cards import Card, Hand
from upcard.errors import InputError, either

_Steps: TypeAlias = Generator[Request, Any, None]
_FOR_DEALER, _FACE_DOWN, _PEEK, _HOLE_CARD = NeedCard(), NeedFaceDown(), NeedPeek(), NeedHoleCard()
_card_for = cache(NeedCard)


class IllegalAnswerError(InputError):
    """The answer does not fit the request. The round is unchanged."""


def makes_blackjack(up: Card, hole: Card) -> bool:
    return (up.value, hole.value) in ((1, 10), (10, 1))


class Round:
    """Read `request`, give `answer()` what it asks for, and go on until it is None."""

    def __init__(self, rules: Rules, wagers: Iterable[Wager]) -> None:
        self.rules = rules
        self.boxes: dict[int, Box] = {}
        for wager in sorted(wagers, key=itemgetter(0)):
            self._check_wager(wager)
            self.boxes[wager.seat] = Box(wager)
        if not self.boxes:
            raise InputError("A round needs at least one seat with a bet.")
        self.hole_place = 2 * len(self.boxes) + 1  # how many cards come out before the hole card
        self.dealer = Hand()
        self.hole_down = False
        self.peeked: bool | None = None
        self.answers: list[Answer] = []  # the whole story: given again, they rebuild the round
        self._steps = self._play()
        self.request: Request | None = next(self._steps)

    def answer(self, answer: Answer) -> None:
        if type(self.request) is not NeedCard or type(answer) is not Card:
            self._check_answer(answer)
        self.answers.append(answer)
        try:
            self.request = self._steps.send(answer)
        except StopIteration:
            self.request = None

    def rewound(self, answers: int) -> "Round":
        """A new round, as this one stood after so many answers."""
        earlier = Round(self.rules, (box.wager for box in self.boxes.values()))
        for answer in self.answers[:answers]:
            earlier.answer(answer)
        return earlier

    @property
    def cards_out(self) -> int:
        held = sum(len(hand) for box in self.boxes.values() for hand in box.hands)
        return held + len(self.dealer) + self.hole_down

    def net(self, seat: int) -> Money:
        """What the seat won, or lost if negative."""
        if self.request is not None:
            raise ValueError("The round is not over.")
        return settle_box(self.boxes[seat], self.dealer, self.rules)

    def _play(self) -> _Steps:
        yield from self._deal()
        up = self.dealer[0].value
        if up == 1 and self.rules.insurance:
            yield from self._offer_insurance()
        if self.hole_down and up in (1, 10):
            self.peeked = yield _PEEK
        if not self.peeked:
            for box in self.boxes.values():
                # A split adds to the list as we walk it.
                for i, _ in enumerate(box.hands):
                    yield from self._play_hand(box, i)
        yield from self._play_dealer()

    def _deal(self) -> _Steps:
        for seat, box in self.boxes.items():
            box.hands[0].add((yield _card_for(seat)))
        self.dealer.add((yield _FOR_DEALER))
        for seat, box in self.boxes.items():
            box.hands[0].add((yield _card_for(seat)))
        if self.rules.hole_card == "peek":
            yield _FACE_DOWN
            self.hole_down = True

    def _offer_insurance(self) -> _Steps:
        asked = [seat for seat, box in self.boxes.items() if box.can_afford(box.insurance_price)]
        while asked:
            seat, move = yield NeedInsurance(tuple(asked))
            asked.remove(seat)
            if move is Move.INSURE:
                self.boxes[seat].insurance = self.boxes[seat].insurance_price

    def _play_hand(self, box: Box, i: int) -> _Steps:
        while True:
            hand = box.hands[i]
            if len(hand) == 1:
                hand.add((yield _card_for(box.wager.seat, i)))
            if (request := box.request(i, self.rules)) is None:
                return
            _, move = yield request
            if move is Move.HIT:
                hand.add((yield _card_for(box.wager.seat, i)))
            elif move is Move.SPLIT:
                box.split(i)
            elif move is Move.DOUBLE:
                hand.bet *= 2
                hand.doubled = True
                hand.add((yield _card_for(box.wager.seat, i)))
                return
            else:
                hand.surrendered = move is Move.SURRENDER
                return

    def _play_dealer(self) -> _Steps:
        dealer, rules = self.dealer, self.rules
        if self.hole_down:
            dealer.add((yield _HOLE_CARD))
            self.hole_down = False
        outcomes = [own_outcome(hand, rules) for box in self.boxes.values() for hand in box.hands]
        if None in outcomes:
            hits_soft_17 = rules.dealer_hits_soft_17
            while dealer.total < 17 or (hits_soft_17 and dealer.total == 17 and dealer.soft):
                dealer.add((yield _FOR_DEALER))
        elif len(dealer) == 1 and dealer[0].value in (1, 10):
            # No hole card, and all that can still matter is whether he has a blackjack.
            insured = any(box.insurance for box in self.boxes.values())
            if insured or any(outcome is not Outcome.BUST for outcome in outcomes):
                dealer.add((yield _FOR_DEALER))

    def _check_wager(self, wager: Wager) -> None:
        seat, bet, chips = wager
        if seat in self.boxes:
            raise InputError(f"Seat {seat} is there twice. Give each seat once.")
        if bet <= 0 or bet % CHIP:
            raise InputError(
                f"Seat {seat} bets {format_chips(bet)}. A bet is one or more whole chips."
            )
        if chips is not None and chips < bet:
            raise InputError(
                f"Seat {seat} bets {format_chips(bet)} but has {format_chips(chips)} chips."
            )

    def _check_answer(self, answer: Answer) -> None:
        request = self.request
        if isinstance(answer, Decision):
            fits = self._fits_decision(answer)
        elif answer is None:
            fits = request is _FACE_DOWN
        else:
            fits = self._fits_hole(answer) if isinstance(answer, Card) else request is _PEEK
        if not fits:
            raise IllegalAnswerError(f"The round asks for {request}, not {answer!r}.")

    def _fits_hole(self, card: Card) -> bool:
        if self.request is not _HOLE_CARD:
            return False
        if makes_blackjack(self.dealer[0], card) != bool(self.peeked):
            raise IllegalAnswerError(f"A hole card of {card} contradicts the peek.")
        return True

    def _fits_decision(self, decision: Decision) -> bool:
        request, (seat, move) = self.request, decision
        if isinstance(request, NeedMove) and seat == request.seat:
            legal = request.moves
        elif isinstance(request, NeedInsurance) and seat in request.seats:
            legal = (Move.INSURE, Move.DECLINE)
        else:
            return False
        if move not in legal:
            poor = isinstance(request, NeedMove) and move in request.unaffordable
            raise IllegalAnswerError(
                f"Illegal move: seat {seat} cannot {move.word} "
                f"{'without the chips' if poor else 'now'}. "
                f"It can {either(f'{m.word} ({m.value})' for m in legal)}."
            )
        return True
