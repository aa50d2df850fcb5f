"""What a dealer has to do besides laying the next card.

A note may stand after it has been obeyed, so each is worded to bear being read twice.
"""

from collections.abc import Iterator
from itertools import accumulate

from upcard.blackjack.requests import Decision, Move, NeedCard, NeedHoleCard
from upcard.blackjack.round import Round
from upcard.cards import Card
from upcard.contract.chips import ChipKind
from upcard.contract.events import Snapshot
from upcard.contract.message import Message, Plural
from upcard.table.dealing.count import CardCount
from upcard.table.dealing.dispenser import Dispenser

_AFTER_UNDO = {
    "payout": Message("Undo the payout first"),
    "stakes": Message("Return added bets"),
    "drawn": Message("Drew one? Put it back"),
}
_STAKING = (Move.DOUBLE, Move.SPLIT, Move.INSURE)


class Notes:
    """Owns what has been burnt and undone in this round, for as long as the dealer must know."""

    def __init__(self, count: CardCount, shoe: Dispenser | None) -> None:
        self._count, self._shoe = count, shoe
        self.begin_round()

    def begin_round(self) -> None:
        self._undone = False
        self.on_key()

    def on_key(self) -> None:
        self._burnt_at: int | None = None  # how many of the round's cards were out then
        self._after_undo: list[str] = []

    def on_burn(self) -> None:
        self._burnt_at = len(self._count.out)

    def on_undo(self, round_: Round, earlier: Round) -> None:
        real_chips = any(ChipKind.of(box.wager) is ChipKind.REAL for box in round_.boxes.values())
        moves = (a.move for a in round_.answers[len(earlier.answers) :] if isinstance(a, Decision))
        applies = {
            "payout": real_chips and round_.request is None,
            "stakes": real_chips and any(move in _STAKING for move in moves),
            "drawn": self._count.asked,
        }
        self._undone, self._after_undo = True, [note for note in applies if applies[note]]

    def about(self, round_: Round) -> Iterator[Message]:
        """The most pressing first. A display has room for only that one."""
        if round_.request is None:
            if extra := self._count.extra:
                yield Plural("Discard the extra card", "Discard {count} extra cards", extra)
            return
        yield from (_AFTER_UNDO[note] for note in self._after_undo if note != "drawn")
        yield from self._from_the_shoe(round_, self._shoe) if self._shoe else self._by_hand(round_)
        yield from self._cards_out(round_)
        yield from _new_stake(round_)
        yield from (_AFTER_UNDO[note] for note in self._after_undo if note == "drawn")

    def snapshot(self) -> Snapshot:
        return {"notes": [self._undone, self._burnt_at, self._after_undo.copy()]}

    def restore(self, saved: Snapshot) -> None:
        self._undone, self._burnt_at, after_undo = saved.get("notes", (False, None, ()))
        self._after_undo = list(after_undo)

    def _by_hand(self, round_: Round) -> Iterator[Message]:
        dealt = [one for one in round_.answers if not isinstance(one, Decision)]
        hole_is_new = dealt[-1:] == [None]
        if hole_is_new and self._burnt_at == round_.hole_place:
            yield Message("First burn, then hole")
            return
        if hole_is_new and self._undone:
            yield Message("Just one hole card")
        elif hole_is_new and not isinstance(round_.request, NeedCard | NeedHoleCard):
            yield Message("Hole card, face down")
        elif round_.answers[-1:] == [None] or (hole_is_new and round_.request != NeedHoleCard()):
            yield Message("Hole card down first")
        if self._burnt_at is not None:
            yield Message("Burn a card first")

    def _from_the_shoe(self, round_: Round, shoe: Dispenser) -> Iterator[Message]:
        coming = shoe.pending.burn if shoe.pending else shoe.burning and shoe.wanted
        if coming or (self._burnt_at is not None and not _decided_since(round_, self._burnt_at)):
            yield Message("The first card is burnt")

    def _cards_out(self, round_: Round) -> Iterator[Message]:
        count, shoe = self._count, self._shoe
        if len(count.out) - count.asked > round_.cards_out and (self._undone or not shoe):
            if isinstance(round_.request, NeedCard):
                yield Message("That card is already out")
            elif count.extra:
                yield Message("The extra card is next")
        elif self._undone and shoe and shoe.tags:  # it may have read cards that now go elsewhere
            yield Message("Match felt to displays")


def _new_stake(round_: Round) -> Iterator[Message]:
    match round_.answers[-1:]:
        case [Decision(seat, Move.DOUBLE)]:
            yield Message("Seat {seat} doubles", seat=seat)
        case [Decision(seat, Move.SPLIT)]:
            yield Message("Seat {seat} splits", seat=seat)


def _decided_since(round_: Round, cards: int) -> bool:
    """Whether anyone has decided anything with more than so many cards out."""
    out = accumulate(one is None or isinstance(one, Card) for one in round_.answers)
    answers = zip(round_.answers, out, strict=True)
    return any(isinstance(one, Decision) and count > cards for one, count in answers)
