"""The coach says which situations it wants advice on. The odds are worked out elsewhere."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from upcard.blackjack.autoplay import like_the_dealer
from upcard.blackjack.money import Money
from upcard.blackjack.requests import Move, NeedMove, Situation
from upcard.blackjack.round import Round
from upcard.contract.commands import Advice
from upcard.contract.events import Snapshot
from upcard.contract.view import Misplay

_FEWEST_UNSEEN = 26  # with fewer, the discards may come back into the round


class _Played(NamedTuple):
    seat: int
    situation: Situation
    move: Move
    bet: Money


class Coach:
    """Owns the count of the cards seen since the shuffle, and this round's advice."""

    def __init__(self) -> None:
        self._discarded: Counter[int] = Counter()  # by value, since the shuffle
        self._showing: Counter[int] = Counter()
        self._cards_left = 0
        self._watched: tuple[Round, int] | None = None
        self._advice: dict[Situation, dict[Move, float]] = {}
        self._played: list[_Played] = []

    def begin_round(self, cards_left: int, shuffled: bool) -> None:
        self.watch(None, cards_left)
        # A round that was undone after the shuffle has shown its cards again.
        self._discarded = Counter() if shuffled else self._discarded + self._showing
        self._showing, self._advice, self._played = Counter(), {}, []

    def watch(self, round_: Round | None, cards_left: int) -> None:
        if cards_left > self._cards_left:  # only a shuffle does that
            self._discarded, self._showing = Counter(), Counter()
        self._cards_left = cards_left
        if round_ is not None and self._watched != (round_, len(round_.answers)):
            self._watched, self._showing = (round_, len(round_.answers)), _face_up(round_)

    def situation(self, round_: Round, seat: int) -> Situation:
        """The decision that this seat is being asked for."""
        box, request = round_.boxes[seat], round_.request
        if isinstance(request, NeedMove):
            hand, moves = box.hands[request.hand], request.moves
        else:
            hand, moves = box.hands[0], (Move.INSURE, Move.DECLINE)
        unseen = _unseen(round_.rules.decks, self._discarded + _face_up(round_))
        if sum(unseen) < _FEWEST_UNSEEN:
            unseen = _unseen(round_.rules.decks, _face_up(round_))
        chips = box.wager.chips
        return Situation(
            round_.rules,
            cards=tuple(card.value for card in hand),
            up=round_.up.value,
            unseen=unseen,
            moves=moves,
            from_split=hand.from_split,
            hands=len(box.hands),
            spare_bets=None if chips is None else (chips - box.staked) // hand.bet,
        )

    def note(self, round_: Round, seat: int, move: Move) -> None:
        """Before the move is made, so that it can be reviewed."""
        bet = round_.boxes[seat].wager.bet
        self._played.append(_Played(seat, self.situation(round_, seat), move, bet))

    def wanted(self, asked: Iterable[Situation]) -> tuple[Situation, ...]:
        """The situations that still need advice: these, and the moves to be reviewed."""
        wanted = dict.fromkeys([*asked, *(played.situation for played in self._played)])
        return tuple(situation for situation in wanted if situation not in self._advice)

    def learn(self, advice: Advice) -> None:
        self._advice[advice.situation] = advice.values

    def best(self, situation: Situation) -> Move | None:
        values = self._advice.get(situation)
        return max(values, key=values.__getitem__) if values else None

    def computer_move(self, round_: Round, seat: int, situation: Situation) -> Move | None:
        """None until the advice comes. If it comes empty, the computer plays as a dealer would."""
        if self._advice.get(situation) != {}:
            return self.best(situation)
        if not isinstance(request := round_.request, NeedMove):
            return Move.DECLINE
        move = like_the_dealer(round_.boxes[seat].hands[request.hand], situation.up, request.moves)
        return move if move in request.moves else Move.STAND  # split aces may not hit

    def worst_misplay(self, seat: int) -> Misplay | None:
        misplays = [
            Misplay(best, round((values[best] - values[played.move]) * played.bet))
            for played in self._played
            if played.seat == seat and (best := self.best(played.situation))
            for values in [self._advice[played.situation]]
        ]
        return max((m for m in misplays if m.cost), key=lambda m: m.cost, default=None)

    def snapshot(self) -> Snapshot:
        piles = {"discarded": self._discarded, "on_felt": self._showing}
        counts = {name: [pile[value] for value in range(1, 11)] for name, pile in piles.items()}
        return counts | {"cards_left": self._cards_left}

    def restore(self, saved: Snapshot) -> None:
        self._discarded = Counter(dict(enumerate(saved["discarded"], 1)))
        self._showing = Counter(dict(enumerate(saved["on_felt"], 1)))
        self._cards_left = saved["cards_left"]


def _face_up(round_: Round) -> Counter[int]:
    hands = [round_.dealer, *(hand for box in round_.boxes.values() for hand in box.hands)]
    return Counter([card.value for hand in hands for card in hand])


def _unseen(decks: int, seen: Counter[int]) -> tuple[int, ...]:
    # Never below none: a dealer can key a fifth ace.
    return tuple(max(0, decks * (16 if v == 10 else 4) - seen[v]) for v in range(1, 11))
