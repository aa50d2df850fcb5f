"""A round of blackjack. It asks for each card and decision, and never draws a card itself."""

from collections.abc import Generator, Iterable
from functools import cache, lru_cache
from typing import Any, TypeAlias

from upcard.blackjack.box import Box, Wager
from upcard.blackjack.money import CHIP, Money, format_chips
from upcard.blackjack.payouts import own_outcome, settle_hand, settle_stakes
from upcard.blackjack.requests import (
    HIT,
    STAND,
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
    return up.value + hole.value == 11 and up.value in (1, 10)


class Round:
    """Read `request`, give `answer()` what it asks for, and go on until it is None."""

    up: Card  # the dealer's first card, once it is dealt

    def __init__(self, rules: Rules, wagers: Iterable[Wager], first: int | None = None) -> None:
        """Cards and turns go round from the `first` seat, which by default is the lowest."""
        self.rules, self.first = rules, first
        self.boxes: dict[int, Box] = {}
        for wager in _in_order(tuple(wagers), first):
            self.boxes[wager.seat] = Box(wager)
        self.hole_place = 2 * len(self.boxes) + 1  # how many cards come out before the hole card
        self.dealer = Hand()
        self.hole_down = False
        self.peeked: bool | None = None
        self.answers: list[Answer] = []  # the whole story: given again, they rebuild the round
        self._steps = self._play()
        self.request: Request | None = next(self._steps)

    def answer(self, answer: Answer) -> None:
        self._check_answer(answer)
        self.take(answer)

    def take(self, answer: Answer) -> None:
        """`answer` without the checks, for one that cannot be wrong."""
        self.answers.append(answer)
        try:
            self.request = self._steps.send(answer)
        except StopIteration:
            self.request = None

    def rewound(self, answers: int) -> "Round":
        """A new round, as this one stood after so many answers."""
        earlier = Round(self.rules, (box.wager for box in self.boxes.values()), self.first)
        for answer in self.answers[:answers]:
            earlier.answer(answer)
        return earlier

    @property
    def cards_out(self) -> int:
        held = sum(len(hand) for box in self.boxes.values() for hand in box.hands)
        return held + len(self.dealer) + self.hole_down

    @property
    def needs_suits(self) -> bool:
        return any(box.wager.side_bets for box in self.boxes.values())

    def check_suit(self, card: Card) -> None:
        if not card.suit and self.needs_suits:
            raise IllegalAnswerError(
                f"A side bet is out, so each card needs its suit. Give {card} as {card}H, say."
            )

    def net(self, seat: int) -> Money:
        """What the seat won, or lost if negative."""
        if self.request is not None:
            raise ValueError("The round is not over.")
        box = self.boxes[seat]
        if len(box.hands) == 1 and not (box.insurance or box.wager.side_bets or box.dealt.doubled):
            return settle_hand(box.dealt, self.dealer, self.rules)  # most rounds, so kept short
        return sum(settle_stakes(box, self.dealer, self.rules))

    def _play(self) -> _Steps:  # noqa: C901
        """The whole round in one generator: nested ones made autoplay a tenth slower."""
        boxes, dealer, rules = self.boxes.items(), self.dealer, self.rules

        # The deal.
        for seat, box in boxes:
            box.hands[0].add((yield _card_for(seat, 0)))
        self.up = up = yield _FOR_DEALER
        dealer.add(up)
        for seat, box in boxes:
            box.hands[0].add((yield _card_for(seat, 0)))
        if rules.hole_card == "peek":
            yield _FACE_DOWN
            self.hole_down = True
        if up.value == 1 and rules.insurance:
            yield from self._offer_insurance()
        if self.hole_down and up.value in (1, 10):
            self.peeked = yield _PEEK

        # The seats. A split adds to a box's hands as we walk them.
        for seat, box in () if self.peeked else boxes:
            for i, hand in enumerate(box.hands):
                if hand.from_split:
                    hand.add((yield _card_for(seat, i)))
                while request := box.request(i, rules, up.value):
                    _, move = yield request
                    if move is STAND or not (move is HIT or box.make(move, i)):
                        break
                    box.hands[i].add((yield _card_for(seat, i)))

        # The dealer.
        if self.hole_down:
            dealer.add((yield _HOLE_CARD))
            self.hole_down = False
        if self._has_live_hand():
            hits_soft_17 = rules.dealer_hits_soft_17
            while dealer.total < 17 or (hits_soft_17 and dealer.total == 17 and dealer.soft):
                dealer.add((yield _FOR_DEALER))
        elif up.value in (1, 10) and len(dealer) == 1 and self._blackjack_matters():
            dealer.add((yield _FOR_DEALER))

    def _offer_insurance(self) -> _Steps:
        asked = [seat for seat, box in self.boxes.items() if box.can_afford(box.insurance_price)]
        while asked:
            seat, move = yield NeedInsurance(tuple(asked))
            asked.remove(seat)
            if move is Move.INSURE:
                self.boxes[seat].insurance = self.boxes[seat].insurance_price

    def _blackjack_matters(self) -> bool:
        """With no hand waiting on his total, nothing else about his second card can."""
        blackjack = Hand([self.up, Card("K" if self.up.value == 1 else "A")])
        return any(
            settle_stakes(box, blackjack, self.rules) != settle_stakes(box, self.dealer, self.rules)
            for box in self.boxes.values()
        )

    def _has_live_hand(self) -> bool:
        for box in self.boxes.values():
            for hand in box.hands:
                if own_outcome(hand, self.rules) is None:
                    return True
        return False

    def _check_answer(self, answer: Answer) -> None:
        request = self.request
        if isinstance(answer, Decision):
            fits = self._fits_decision(answer)
        elif answer is None:
            fits = request is _FACE_DOWN
        else:
            fits = self._fits_card(answer) if isinstance(answer, Card) else request is _PEEK
        if not fits:
            raise IllegalAnswerError(f"The round asks for {request}, not {answer!r}.")

    def _fits_card(self, card: Card) -> bool:
        self.check_suit(card)
        if self.request is not _HOLE_CARD:
            return isinstance(self.request, NeedCard)
        if makes_blackjack(self.up, card) != bool(self.peeked):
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


@lru_cache(maxsize=1)  # autoplay brings the same wagers to millions of rounds
def _in_order(wagers: tuple[Wager, ...], first: int | None) -> tuple[Wager, ...]:
    """The wagers in order of play, once they are checked."""
    if not wagers:
        raise InputError("A round needs at least one seat with a bet.")
    if first is not None and all(wager.seat != first for wager in wagers):
        raise InputError(f"Seat {first} is to be first, but has no bet. Name a seat that has one.")
    by_seat: dict[int, Wager] = {}
    for wager in sorted(wagers, key=lambda wager: (wager.seat < (first or 0), wager.seat)):
        seat, bet, chips, _ = wager
        if seat in by_seat:
            raise InputError(f"Seat {seat} is there twice. Give each seat once.")
        if bet <= 0 or bet % CHIP:
            raise InputError(
                f"Seat {seat} bets {format_chips(bet)}. A bet is one or more whole chips."
            )
        if chips is not None and chips < (staked := bet + wager.on_the_side):
            raise InputError(
                f"Seat {seat} bets {format_chips(staked)} but has {format_chips(chips)} chips."
            )
        by_seat[seat] = wager
    return tuple(by_seat.values())
