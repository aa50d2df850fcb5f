"""Real cards, dealt by a person or by the dispenser. The felt tells the game, never the reverse."""

from dataclasses import asdict
from typing import Any

from upcard.blackjack.requests import Decision, NeedCard, NeedFaceDown, NeedHoleCard, NeedPeek
from upcard.blackjack.round import Round, makes_blackjack
from upcard.cards import Card
from upcard.contract.shoe import Report, Status
from upcard.contract.timing import NEVER, Millis
from upcard.errors import InputError
from upcard.table.dealing.dispenser import Dispenser, Doubt, Pending
from upcard.table.dealing.pauses import (
    CHECK_THE_TABLE,
    MISMATCH,
    PEEK,
    SHUFFLE,
    contradiction,
    did_it_arrive,
    table_matches,
)
from upcard.table.dealing.source import Dealer
from upcard.table.pause import Pause


class RealDealer(Dealer):
    def __init__(self, decks: int, dispenser: Dispenser | None = None, burn: bool = True) -> None:
        self.kind = "shoe" if dispenser else "keyed"
        self.decks, self.dispenser = decks, dispenser
        # This round's cards as they came out: each one's tag, which is empty if it was not read.
        self.felt: list[str] = []
        self.keyed: list[int] = []  # which of the round's answers a person gave
        self.seen: set[str] = set()
        self._dealt = 0  # before this round
        self._burn_due = burn
        self._shuffle_due = self._ran_out = False
        self._check: Pause | None = None  # a question that stands until it is answered
        self._keyed_early: Card | None = None

    @property
    def cards_left(self) -> int:
        return max(0, 52 * self.decks - self._dealt - len(self.felt))

    def begin_round(self) -> None:
        super().begin_round()
        self._dealt += len(self.felt)
        self.felt, self.keyed, self._keyed_early = [], [], None

    def serve(self, round_: Round) -> bool:
        request, place = round_.request, _place(round_)
        if place == len(self.felt) and not self._bring_out():
            return False
        card = self._face(place)
        if isinstance(request, NeedFaceDown):
            round_.answer(None)
        elif card is not None:
            peek = isinstance(request, NeedPeek)
            round_.answer(makes_blackjack(round_.dealer[0], card) if peek else card)
        elif self._keyed_early is not None:
            self.key(self._keyed_early, round_)
        else:
            return False
        return True

    def awaits_key(self, round_: Round | None) -> bool:
        if round_ is None or not isinstance(round_.request, NeedCard | NeedHoleCard):
            return False
        return self._is_unread(round_) or self._staged_unread()

    def key(self, card: Card, round_: Round | None) -> None:
        if round_ is None or not self.awaits_key(round_):
            raise InputError("The table is not waiting for a card.")
        if self.dispenser and not self._is_unread(round_):  # it is still in the shoe
            self._keyed_early = card
            self.dispenser.accept(burn=False)
            return
        self._keyed_early = self._check = None
        hole = isinstance(round_.request, NeedHoleCard)
        if hole and makes_blackjack(round_.dealer[0], card) != bool(round_.peeked):
            self._check = contradiction(card)
        else:
            self._answer(round_, card)

    def can_undo(self, round_: Round | None) -> bool:
        if round_ is None or not self.keyed:
            return round_ is not None and self._keyed_early is not None
        return bool(self._keyed_early) or not any(
            isinstance(answer, Decision) for answer in round_.answers[self.keyed[-1] :]
        )

    def undo(self, round_: Round) -> Round:
        """The round as it stood before the last thing keyed. Cards that are out stay out."""
        if self._keyed_early:  # the round has not been told of that one yet
            self._keyed_early = None
            return round_
        if self.dispenser:
            self.dispenser.wanted, self.dispenser.doubt = False, None
        self._check = None
        return round_.rewound(self.keyed.pop())

    def sweep(self, penetration: float) -> None:
        cut_card_out = self.cards_left <= (1 - penetration) * 52 * self.decks
        self._shuffle_due |= bool(self.felt) and (cut_card_out or self._ran_out)

    def shuffle(self, decks: int) -> None:
        self.decks, self._shuffle_due = decks, True

    def step(self, round_: Round | None, now: Millis) -> Pause | None:
        if shoe := self.dispenser:
            if round_ is None:
                shoe.call_off()
            if self._check is None or shoe.look_first:  # nothing moves until the table is checked
                shoe.step(now)
        if round_ is None:
            self._check = None
        if self._check is CHECK_THE_TABLE and round_:
            # A card that left just before the cut is on the felt, though not yet in the round.
            ahead = self.dispenser and _place(round_) < len(self.felt) == round_.cards_out + 1
            return table_matches(round_, self._face(-1) if ahead else None, bool(ahead))
        return self._check or self._hold_up(round_)

    def reply(self, yes: bool, round_: Round | None) -> None:
        shoe = self.dispenser
        if self._check:
            self._check = None if yes else MISMATCH
        elif shoe and shoe.lost:
            if (gone := shoe.let_go()) and yes:
                self._take(gone)
        elif shoe and shoe.doubt:
            if yes:
                shoe.accept(burn=shoe.doubt is not Doubt.TO_KEY)
            else:
                self._start_new_stack()
        elif round_ is not None:
            self._answer(round_, yes)  # the peek
        else:
            self.felt, self.keyed, self.seen, self._dealt = [], [], set(), 0
            self._shuffle_due = self._ran_out = False
            self._burn_due = self.shuffled = True

    def hear(self, report: Report, now: Millis) -> None:
        if self.dispenser and (gone := self.dispenser.hear(report, self.seen, now)):
            self._take(gone)
        if report.status is Status.EMPTY and not self.cards_left:
            self._start_new_stack()

    def deadline(self) -> Millis:
        return self.dispenser.deadline() if self.dispenser and not self._check else NEVER

    def layout(self) -> dict[str, Any]:
        pending = self.dispenser and self.dispenser.pending
        return {
            "decks": self.decks,
            "dealt": self._dealt,
            "felt": self.felt.copy(),
            "keyed": self.keyed.copy(),
            "seen": sorted(self.seen),
            "due": [self._burn_due, self._shuffle_due, self._ran_out],
            "pending": pending and asdict(pending),
        }

    def lay_out(self, layout: dict[str, Any], in_play: bool) -> None:
        self.decks, self._dealt, self.seen = layout["decks"], layout["dealt"], set(layout["seen"])
        self.felt, self.keyed = list(layout["felt"]), list(layout["keyed"])
        self._burn_due, self._shuffle_due, self._ran_out = layout["due"]
        self._check = CHECK_THE_TABLE if in_play else None
        if self.dispenser and layout["pending"]:
            self.dispenser.pending = Pending(**layout["pending"] | {"moved": True})
            self.dispenser.look_first = True

    def _hold_up(self, round_: Round | None) -> Pause | None:
        shoe = self.dispenser
        if shoe and shoe.pending and shoe.lost:
            return did_it_arrive(None if shoe.pending.burn else round_)
        if round_ is None:
            return SHUFFLE if self._shuffle_due else None
        if shoe and shoe.doubt:
            return shoe.doubt.value
        if shoe and shoe.fault and shoe.wanted:
            return shoe.fault
        return PEEK if isinstance(round_.request, NeedPeek) and self._is_unread(round_) else None

    def _bring_out(self) -> bool:
        if self.dispenser:
            self.dispenser.wanted, self.dispenser.burning = True, self._burn_due
            return False
        self._dealt, self._burn_due = self._dealt + self._burn_due, False
        self.felt.append("")
        return True

    def _take(self, gone: Pending) -> None:
        self.seen |= {gone.tag} - {""}
        if gone.burn:
            self._dealt, self._burn_due = self._dealt + 1, False
        else:
            self.felt.append(gone.tag)

    def _start_new_stack(self) -> None:
        """The discards were shuffled in the middle of a round."""
        self.seen, self._dealt, self._ran_out = set(self.felt) - {""}, 0, True

    def _face(self, place: int) -> Card | None:
        return self.dispenser.tags.get(self.felt[place]) if self.dispenser else None

    def _is_unread(self, round_: Round) -> bool:
        return _place(round_) < len(self.felt) and self._face(_place(round_)) is None

    def _staged_unread(self) -> bool:
        return self.dispenser is not None and self.dispenser.doubt in (Doubt.TO_KEY, Doubt.UNKNOWN)

    def _answer(self, round_: Round, answer: Card | bool) -> None:
        round_.answer(answer)
        self.keyed.append(len(round_.answers) - 1)


def _place(round_: Round) -> int:
    """Where on the felt the card lies that the round is asking about."""
    hole = isinstance(round_.request, NeedPeek | NeedHoleCard)
    return round_.hole_place if hole else round_.cards_out
