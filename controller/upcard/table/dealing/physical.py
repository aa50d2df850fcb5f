"""Cards dealt by a person or by the motorised shoe. The game follows what has come out."""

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
from upcard.cards import Card
from upcard.contract.events import Event, Snapshot
from upcard.contract.message import Message
from upcard.contract.prompt import Pause
from upcard.contract.settings import CardSupply
from upcard.contract.shoe import Report, ShoeRequest, Status
from upcard.contract.timing import NEVER, Millis
from upcard.contract.view import Recipient
from upcard.errors import InputError
from upcard.table.dealing.dispenser import Dispenser, Doubt, Pending
from upcard.table.dealing.source import CardSource
from upcard.table.prompts import NO, YES

PEEK = Pause(Message("Dealer: peek"), Message("Is it a blackjack?"), YES, NO, routine=True)
SHUFFLE = Pause(Message("Time to shuffle"), Message("Shuffle all the cards."), Message("Shuffled"))
CHECK_THE_TABLE = Pause(Message("Power is back"), Message("Table matches?"), YES, NO)
MISMATCH = Pause(
    Message("Put it right"), Message("Match the felt to the displays, or void."), Message("Go on")
)


class PhysicalCards(CardSource):
    """Owns the count of the cards that are out, and which of them a person keyed."""

    paced = False

    def __init__(self, decks: int, supply: CardSupply, events: list[Event]) -> None:
        super().__init__(decks, supply, events)
        self._dispenser = Dispenser(supply.tags, supply.can_key) if supply.kind == "shoe" else None
        # This round's cards as they came out: each one's tag, which is empty if it was not read.
        self._out: list[str] = []
        self._keyed: list[int] = []  # which of the round's answers a person gave
        self._seen: set[str] = set()  # tags, since the shuffle
        self._dealt = 0  # cards gone before this round
        self._burn_due = not supply.stacked
        self._shuffle_due = self._ran_out = False
        self._check: Pause | None = None  # a question that stands until it is answered
        self._keyed_early: Card | None = None

    @property
    def cards_left(self) -> int:
        return max(0, 52 * self.decks - self._dealt - len(self._out))

    def begin_round(self) -> None:
        super().begin_round()
        self._dealt += len(self._out)
        self._out, self._keyed, self._keyed_early = [], [], None

    def serve(self, round_: Round) -> bool:
        request, place = round_.request, _place(round_)
        if place == len(self._out) and not self._bring_out():
            return False
        card = self._face(place)
        if isinstance(request, NeedFaceDown):
            round_.answer(None)
        elif card is not None:
            peek = isinstance(request, NeedPeek)
            round_.answer(makes_blackjack(round_.up, card) if peek else card)
        elif self._keyed_early is not None:
            self.key(self._keyed_early, round_)
        else:
            return False
        return True

    def card_for(self, round_: Round | None) -> Recipient | None:
        return _recipient(round_.request) if round_ else None

    def awaits_key(self, round_: Round | None) -> bool:
        if round_ is None or not isinstance(round_.request, NeedCard | NeedHoleCard):
            return False
        return self._is_unread(round_) or self._staged_unread()

    def key(self, card: Card, round_: Round | None) -> None:
        if round_ is None or not self.awaits_key(round_):
            raise InputError(Message("The table is not waiting for a card."))
        if self._dispenser and not self._is_unread(round_):  # it is still in the shoe
            self._keyed_early = card
            self._dispenser.accept(burn=False)
            return
        self._keyed_early = self._check = None
        hole = isinstance(round_.request, NeedHoleCard)
        if hole and makes_blackjack(round_.up, card) != bool(round_.peeked):
            self._check = _contradiction(card)
        else:
            self._answer(round_, card)

    def can_undo(self, round_: Round) -> bool:
        if not self._keyed:
            return self._keyed_early is not None
        return bool(self._keyed_early) or not any(
            isinstance(answer, Decision) for answer in round_.answers[self._keyed[-1] :]
        )

    def undo(self, round_: Round) -> Round:
        """Cards that are out stay out."""
        if self._keyed_early:  # the round has not been told of that one yet
            self._keyed_early = None
            return round_
        if self._dispenser:
            self._dispenser.wanted, self._dispenser.doubt = False, None
        self._check = None
        return round_.rewound(self._keyed.pop())

    def sweep(self, penetration: float) -> None:
        cut_card_out = self.cards_left <= (1 - penetration) * 52 * self.decks
        self._shuffle_due |= bool(self._out) and (cut_card_out or self._ran_out)

    def shuffle(self, decks: int) -> None:
        self.decks, self._shuffle_due = decks, True

    def poll(self, round_: Round | None, now: Millis) -> Pause | None:
        if shoe := self._dispenser:
            if round_ is None:
                shoe.call_off()
            if self._check is None or shoe.look_first:  # nothing moves until the table is checked
                shoe.step(now)
        if round_ is None:
            self._check = None
        if self._check is CHECK_THE_TABLE and round_:
            # A card that left just before the cut is on the table, though not yet in the round.
            ahead = self._dispenser and _place(round_) < len(self._out) == round_.cards_out + 1
            return _table_matches(round_, self._face(-1) if ahead else None, bool(ahead))
        pause = self._check or self._hold_up(round_)
        self.shuffle_asked = pause is SHUFFLE
        return pause

    def reply(self, yes: bool, round_: Round | None) -> None:
        shoe = self._dispenser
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
            self._out, self._keyed, self._seen, self._dealt = [], [], set(), 0
            self._shuffle_due = self._ran_out = False
            self._burn_due = True
            self._note_shuffle()

    def hear(self, report: Report, now: Millis) -> None:
        if self._dispenser and (gone := self._dispenser.hear(report, self._seen, now)):
            self._take(gone)
        if report.status is Status.EMPTY and not self.cards_left:
            self._start_new_stack()

    def deadline(self) -> Millis:
        return self._dispenser.deadline() if self._dispenser and not self._check else NEVER

    def shoe_request(self) -> ShoeRequest | None:
        return self._dispenser.request if self._dispenser else None

    def snapshot(self) -> Snapshot:
        pending = self._dispenser and self._dispenser.pending
        return {
            "decks": self.decks,
            "dealt": self._dealt,
            "felt": self._out.copy(),
            "keyed": self._keyed.copy(),
            "seen": sorted(self._seen),
            "due": [self._burn_due, self._shuffle_due, self._ran_out],
            "pending": pending and asdict(pending),
        }

    def restore(self, saved: Snapshot, in_play: bool) -> None:
        self.decks, self._dealt, self._seen = saved["decks"], saved["dealt"], set(saved["seen"])
        self._out, self._keyed = list(saved["felt"]), list(saved["keyed"])
        self._burn_due, self._shuffle_due, self._ran_out = saved["due"]
        self._check = CHECK_THE_TABLE if in_play else None
        if self._dispenser and saved["pending"]:
            self._dispenser.pending = Pending(**saved["pending"] | {"moved": True})
            self._dispenser.look_first = True

    def _hold_up(self, round_: Round | None) -> Pause | None:
        shoe = self._dispenser
        if shoe and shoe.pending and shoe.lost:
            return _did_it_arrive(None if shoe.pending.burn else round_)
        if round_ is None:
            return SHUFFLE if self._shuffle_due else None
        if shoe and shoe.doubt:
            return shoe.doubt.value
        if shoe and shoe.fault and shoe.wanted:
            return shoe.fault
        return PEEK if isinstance(round_.request, NeedPeek) and self._is_unread(round_) else None

    def _bring_out(self) -> bool:
        if self._dispenser:
            self._dispenser.wanted, self._dispenser.burning = True, self._burn_due
            return False
        self._dealt, self._burn_due = self._dealt + self._burn_due, False
        self._out.append("")
        return True

    def _take(self, gone: Pending) -> None:
        self._seen |= {gone.tag} - {""}
        if gone.burn:
            self._dealt, self._burn_due = self._dealt + 1, False
        else:
            self._out.append(gone.tag)

    def _start_new_stack(self) -> None:
        """The discards were shuffled in the middle of a round."""
        self._seen, self._dealt, self._ran_out = set(self._out) - {""}, 0, True

    def _face(self, place: int) -> Card | None:
        return self._dispenser.tags.get(self._out[place]) if self._dispenser else None

    def _is_unread(self, round_: Round) -> bool:
        return _place(round_) < len(self._out) and self._face(_place(round_)) is None

    def _staged_unread(self) -> bool:
        return self._dispenser is not None and self._dispenser.doubt in (
            Doubt.TO_KEY,
            Doubt.UNKNOWN,
        )

    def _answer(self, round_: Round, answer: Card | bool) -> None:
        round_.answer(answer)
        self._keyed.append(len(round_.answers) - 1)


def _place(round_: Round) -> int:
    """How many of the round's cards came out before the one that it is asking about."""
    hole = isinstance(round_.request, NeedPeek | NeedHoleCard)
    return round_.hole_place if hole else round_.cards_out


def _recipient(request: Request | None) -> Recipient | None:
    if isinstance(request, NeedCard):
        return Recipient(request.seat, request.hand)
    return Recipient(hole=True) if isinstance(request, NeedFaceDown | NeedHoleCard) else None


def _table_matches(round_: Round, card: Card | None, ahead: bool) -> Pause:
    """If the cards are `ahead` of the round, `card` is the one that the round has yet to take."""
    request = round_.request
    if not ahead:
        dealt = [(i, a) for i, a in enumerate(round_.answers) if a is None or isinstance(a, Card)]
        if not dealt:
            return CHECK_THE_TABLE
        at, card = dealt[-1]
        request = round_.rewound(at).request
    shown = Message("a card") if card is None or isinstance(request, NeedFaceDown) else card
    whom = (_recipient(request) or Recipient(hole=True)).message
    text = Message("Last: {card} to {whom}. Table matches?", card=shown, whom=whom)
    return CHECK_THE_TABLE._replace(text=text)


def _did_it_arrive(round_: Round | None) -> Pause:
    text = Message("Is it with the discards?")
    if round_ and (whom := _recipient(round_.request)):
        text = Message("Did it go to {whom}?", whom=whom.message)
    return Pause(Message("A card is gone"), text, YES, NO)


def _contradiction(card: Card) -> Pause:
    text = Message("{card} does not fit the peek. Correct it, or void.", card=card)
    return Pause(Message("Check hole card"), text, Message("Re-key"))
