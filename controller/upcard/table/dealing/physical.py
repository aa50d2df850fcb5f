"""Cards dealt by a person or by the motorised shoe. The game follows what has come out."""

from collections.abc import Container
from dataclasses import asdict

from upcard.blackjack.requests import (
    Decision,
    NeedCard,
    NeedFaceDown,
    NeedHoleCard,
    NeedPeek,
    Request,
)
from upcard.blackjack.round import Round, makes_blackjack
from upcard.cards import Card, OutOfCardsError
from upcard.contract.events import Event, Snapshot
from upcard.contract.message import English, Message
from upcard.contract.prompt import Pause
from upcard.contract.settings import CardSupply
from upcard.contract.shoe import FAULT_PAUSES, Report, ShoeRequest, Status
from upcard.contract.timing import NEVER, Millis
from upcard.contract.view import LastKey, Recipient
from upcard.errors import InputError
from upcard.table.dealing import pauses
from upcard.table.dealing.count import CardCount
from upcard.table.dealing.dispenser import Dispenser, Doubt, Pending
from upcard.table.dealing.notes import Notes
from upcard.table.dealing.source import CardSource

_HOLE = Recipient(hole=True)


class PhysicalCards(CardSource):
    """Owns what a person has keyed, and the question that the dealer is being asked."""

    paced = False

    def __init__(self, decks: int, supply: CardSupply, events: list[Event]) -> None:
        super().__init__(decks, supply, events)
        self._dispenser = Dispenser(supply.tags, supply.can_key) if supply.kind == "shoe" else None
        self._count = CardCount(decks, burn_due=not supply.stacked)
        self._keyed: list[int] = []  # which of the round's answers a person gave
        self._keyed_early: Card | None = None  # while it is still in the shoe
        self._refused: Card | None = None  # it contradicts the peek, or is one too many
        self._check: Pause | None = None  # a question that stands until it is answered
        self._notes = Notes(self._count, self._dispenser)
        self._in_play = False

    @property
    def cards_left(self) -> int:
        return max(self._count.left, self._count.asked)  # the last card counts until it is keyed

    @property
    def cards_undrawn(self) -> int:
        return self._count.left + self._count.asked

    @property
    def ran_out(self) -> bool:
        return self._count.ran_out

    # Dealing.

    def begin_round(self) -> None:
        super().begin_round()
        self._count.begin_round()
        self._notes.begin_round()
        self._keyed, self._keyed_early = [], None

    def serve(self, round_: Round) -> bool:
        request, place = round_.request, _place(round_)
        if place == len(self._count.out) and not self._bring_out(round_):
            return False
        card = self._face(place)
        if isinstance(request, NeedFaceDown):
            round_.answer(None)
        elif card is not None:
            peek = isinstance(request, NeedPeek)
            round_.answer(makes_blackjack(round_.up, card) if peek else card)
        elif self._keyed_early is not None:
            self._answer(round_, self._keyed_early)
        else:
            return False
        self._keyed_early = None
        self._count.follow(round_)
        return True

    def sweep(self, penetration: float) -> None:
        self._count.sweep(penetration)

    def shuffle(self, decks: int) -> None:
        self.decks = self._count.decks = decks
        self._count.shuffle_due = True

    def card_for(self, round_: Round | None) -> Recipient | None:
        return _recipient(round_.request) if round_ else None

    def notes(self, round_: Round | None) -> tuple[Message, ...]:
        if round_ and self._contradicted(round_):
            return (Message("Undo takes back the peek"),)
        return tuple(self._notes.about(round_)) if round_ else ()

    # The keypad.

    def awaits_key(self, round_: Round | None) -> bool:
        if round_ is None or not isinstance(round_.request, NeedCard | NeedHoleCard):
            return False
        if self._check and not self._contradicted(round_):
            return False
        staged = self._dispenser and self._dispenser.doubt in (Doubt.TO_KEY, Doubt.UNKNOWN)
        return self._is_unread(round_) or bool(staged)

    def key(self, card: Card, round_: Round | None) -> None:
        if round_ is None or not self.awaits_key(round_):
            asks = English("Answer the table's question first.")
            raise InputError(
                asks if self._check else English("The table is not waiting for a card.")
            )
        round_.check_suit(card)
        self._refused = card
        if self._contradicted(round_):
            self._check = pauses.contradiction(card)
        elif self._count.may_hold(card):
            self._accept(card, round_)
        else:
            self._check = pauses.one_too_many(card)

    def last_key(self, round_: Round | None) -> LastKey | None:
        if round_ and (card := self._refused or self._keyed_early):
            return LastKey(card, _recipient(round_.request) or _HOLE)
        if round_ is None or not self._keyed:
            return None
        answer = round_.answers[self._keyed[-1]]
        assert isinstance(answer, Card | bool)
        return LastKey(answer, _recipient_of(round_, self._keyed[-1]))

    def can_undo(self, round_: Round, computers: Container[int]) -> bool:
        if self._refused or self._keyed_early or not self._keyed:
            return bool(self._refused or self._keyed_early)
        since = round_.answers[self._keyed[-1] :]
        return all(one.seat in computers for one in since if isinstance(one, Decision))

    def undo(self, round_: Round) -> Round:
        """Cards that are out stay out. Under a contradiction it is the peek that is taken back."""
        if self._contradicted(round_):
            self._keyed = [at for at in self._keyed if at <= _peek_in(round_)]
        elif self._refused or self._keyed_early:  # the round has not been told of that one
            self._check = self._refused = self._keyed_early = None
            return round_
        if self._dispenser:
            self._dispenser.wanted, self._dispenser.doubt = False, None
        if self._refused:
            self._check = self._refused = None
        self._notes.on_undo(round_, earlier := round_.rewound(self._keyed.pop()))
        self._count.call_off()
        self._count.follow(earlier)
        return earlier

    # Pauses.

    def poll(self, round_: Round | None, now: Millis) -> Pause | None:
        self._in_play = round_ is not None
        if round_ is None:
            self._check = self._refused = self._keyed_early = None
            self._count.call_off()
        else:
            self._count.follow(round_)
        if shoe := self._dispenser:
            if round_ is None:
                shoe.call_off()
            if self._check is None or shoe.look_first:  # nothing moves until the table is checked
                shoe.step(now)
        if self._check is pauses.CHECK_THE_TABLE and round_:
            return self._table_matches(round_)
        pause = self._check or self._hold_up(round_)
        self.shuffle_asked, self.discards_asked = (
            pause is pauses.SHUFFLE,
            pause is pauses.LOAD_DISCARDS,
        )
        return pause

    def reply(self, yes: bool, round_: Round | None) -> None:
        shoe = self._dispenser
        if self._refused and round_:
            if yes and not self._contradicted(round_):
                self._accept(self._refused, round_)
            self._check = self._refused = None
        elif self._check:
            self._check = None if yes else pauses.MISMATCH
        elif shoe and shoe.lost:
            if (gone := shoe.let_go()) and yes:
                self._take(gone)
            elif gone:
                self._count.lose(gone.tag)
                self._keyed_early = None
        elif shoe and shoe.doubt:
            if not yes:
                self._count.shuffle_discards(ran_out=False)
            shoe.accept(burn=shoe.doubt is not Doubt.TO_KEY if yes else self._count.burn_due)
        elif round_ is None:
            self._count.shuffle_all()
            self._note_shuffle()
        elif isinstance(round_.request, NeedPeek):
            self._answer(round_, yes)
        else:
            self._go_on_with_discards()

    # The motorised shoe.

    def hear(self, report: Report, now: Millis) -> None:
        if (shoe := self._dispenser) is None:
            return
        if gone := shoe.hear(report, self._count.seen, now):
            self._take(gone)
        if report.status is Status.EMPTY and shoe.wanted and not self.cards_left:
            self._go_on_with_discards()

    def deadline(self) -> Millis:
        return self._dispenser.deadline() if self._dispenser and not self._check else NEVER

    def shoe_request(self) -> ShoeRequest | None:
        return self._dispenser.request if self._dispenser else None

    # Saving.

    def snapshot(self) -> Snapshot:
        pending = self._dispenser and self._dispenser.pending
        own = {"keyed": self._keyed.copy(), "pending": pending and asdict(pending)}
        return self._count.snapshot() | self._notes.snapshot() | own

    def restore(self, saved: Snapshot, in_play: bool) -> None:
        self._count.restore(saved)
        self.decks, self._keyed = saved["decks"], list(saved["keyed"])
        self._notes.restore(saved)
        self._count.may_have_asked &= self._dispenser is None
        self._check = pauses.CHECK_THE_TABLE if in_play else None
        if self._dispenser and saved["pending"]:
            self._dispenser.pending = Pending(**saved["pending"] | {"moved": True})
            self._dispenser.look_first = True

    def _hold_up(self, round_: Round | None) -> Pause | None:
        shoe, count, whom = self._dispenser, self._count, self.card_for(round_)
        if shoe and shoe.pending and shoe.lost:
            return pauses.did_it_arrive(None if shoe.pending.burn else whom)
        if round_ is None:
            return pauses.SHUFFLE if count.shuffle_due else None
        if shoe and shoe.doubt and whom:
            return pauses.about(shoe.doubt, whom)
        if shoe and shoe.fault and shoe.wanted:
            if shoe.fault is not FAULT_PAUSES[Status.EMPTY]:
                return shoe.fault
            if count.ran_out and not count.discards:
                return pauses.LOAD_DISCARDS
            return pauses.EMPTY_TOO_SOON if count.discards > 1 else pauses.LOAD_CARDS
        if not shoe and whom and _place(round_) == len(count.out) and not count.left:
            return pauses.SHUFFLE_DISCARDS if count.discards else None
        peeking = isinstance(round_.request, NeedPeek) and self._is_unread(round_)
        return pauses.PEEK if peeking else None

    def _table_matches(self, round_: Round) -> Pause:
        # A card that left just before the cut is on the table, though not yet in the round.
        if self._dispenser and _place(round_) < len(self._count.out) == round_.cards_out + 1:
            return pauses.table_matches(self._face(-1), _recipient(round_.request) or _HOLE)
        for at, answer in reversed(list(enumerate(round_.answers))):
            if answer is None or isinstance(answer, Card):
                return pauses.table_matches(answer, _recipient_of(round_, at))
        return pauses.CHECK_THE_TABLE

    def _bring_out(self, round_: Round) -> bool:
        count = self._count
        if not (count.left or count.discards):
            count.ran_out = True
            raise OutOfCardsError("Every card is on the table.")
        if self._dispenser:
            self._dispenser.wanted, self._dispenser.burning = True, count.burn_due
        if self._dispenser or not count.left:
            return False
        if count.burn_due:
            count.burn()
            self._notes.on_burn()
        count.out.append("")
        count.asked = isinstance(round_.request, NeedCard)
        return True

    def _take(self, gone: Pending) -> None:
        self._count.seen |= {gone.tag} - {""}
        if gone.burn and (self._in_play or self._count.burn_due):
            self._count.burn()
            self._notes.on_burn()
        else:
            self._count.out.append(gone.tag)

    def _go_on_with_discards(self) -> None:
        self._count.shuffle_discards(ran_out=True)
        if self._dispenser:
            self._dispenser.burning = self._count.burn_due

    def _accept(self, card: Card, round_: Round) -> None:
        self._check = self._refused = None
        if self._dispenser and not self._is_unread(round_):
            self._keyed_early = card
            self._dispenser.accept(burn=False)
        else:
            self._answer(round_, card)

    def _answer(self, round_: Round, answer: Card | bool) -> None:
        round_.answer(answer)
        self._keyed.append(len(round_.answers) - 1)
        self._keyed_early, self._count.asked = None, False
        self._notes.on_key()
        self._count.follow(round_)

    def _contradicted(self, round_: Round) -> bool:
        if self._refused is None or not isinstance(round_.request, NeedHoleCard):
            return False
        return makes_blackjack(round_.up, self._refused) != bool(round_.peeked)

    def _face(self, place: int) -> Card | None:
        return self._dispenser.tags.get(self._count.out[place]) if self._dispenser else None

    def _is_unread(self, round_: Round) -> bool:
        return _place(round_) < len(self._count.out) and self._face(_place(round_)) is None


def _place(round_: Round) -> int:
    """How many of the round's cards came out before the one that it is asking about."""
    hole = isinstance(round_.request, NeedPeek | NeedHoleCard)
    return round_.hole_place if hole else round_.cards_out


def _peek_in(round_: Round) -> int:
    return next(at for at, answer in enumerate(round_.answers) if isinstance(answer, bool))


def _recipient(request: Request | None) -> Recipient | None:
    if isinstance(request, NeedCard):
        return Recipient(request.seat, request.hand)
    return _HOLE if isinstance(request, NeedFaceDown | NeedHoleCard) else None


def _recipient_of(round_: Round, answer: int) -> Recipient:
    return _recipient(round_.rewound(answer).request) or _HOLE
