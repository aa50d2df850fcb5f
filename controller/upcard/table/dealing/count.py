"""Where real cards are, as far as the table can tell."""

from collections import Counter

from upcard.blackjack.requests import NeedCard
from upcard.blackjack.round import Round
from upcard.cards import PACK_SIZE, Card
from upcard.contract.events import Snapshot


class CardCount:
    """Owns the count of a real shoe: the cards that are in it, out in this round, or discarded."""

    def __init__(self, decks: int, burn_due: bool) -> None:
        self.decks, self.burn_due = decks, burn_due
        self.shuffle_due = self.ran_out = False
        self.discards = 0
        self.seen: set[str] = set()  # tags, since the shuffle
        self._named: list[str] = []  # the discards whose faces are known
        self._clear_round()

    def _clear_round(self) -> None:
        # This round's cards as they came out: each one's tag, which is empty if it was not read.
        self.out: list[str] = []
        self.asked = False  # the last of them has been asked of a person, who has yet to key it
        self.may_have_asked = False  # the first release did not save that
        self._held = 0  # by the round. After an undo, more than that may be out.
        self._faces: list[str] = []  # of those that it holds
        self._returned = 0  # to the shoe, by a shuffle. The round can still be undone.

    @property
    def left(self) -> int:
        return max(0, PACK_SIZE * self.decks - self.discards - len(self.out) + self._returned)

    @property
    def extra(self) -> int:
        """How many cards are out that the round does not hold."""
        return len(self.out) - self.asked - max(self._held, self._returned)

    def may_hold(self, card: Card) -> bool:
        gone = Counter(self._gone())
        of_rank = sum(count for name, count in gone.items() if name[0] == card.rank)
        return of_rank < 4 * self.decks and not (card.suit and gone[card.name] >= self.decks)

    def follow(self, round_: Round) -> None:
        self._held = round_.cards_out
        if self.may_have_asked:
            self.asked = isinstance(round_.request, NeedCard) and len(self.out) == self._held + 1
            self.may_have_asked = False
        self._faces = [answer.name for answer in round_.answers if isinstance(answer, Card)]

    def begin_round(self) -> None:
        self.discards += len(self.out) - self._returned
        self._named = self._gone()
        self._clear_round()

    def burn(self) -> None:
        self.discards, self.burn_due = self.discards + 1, False

    def lose(self, tag: str) -> None:
        """A card has left the shoe, and reached no hand."""
        self.discards += 1
        self.seen |= {tag} - {""}

    def call_off(self) -> None:
        """A card that was only asked for is still in the shoe."""
        if self.asked:
            self.out.pop()
        self.asked = False

    def sweep(self, penetration: float) -> None:
        cut_card_out = self.left <= (1 - penetration) * PACK_SIZE * self.decks
        self.shuffle_due |= self.ran_out or (cut_card_out and len(self.out) > self._returned)

    def shuffle_all(self) -> None:
        del self.out[self._held :]
        self._returned, self.discards, self.seen, self._named = len(self.out), 0, set(), []
        self.shuffle_due, self.ran_out, self.burn_due = False, False, True

    def shuffle_discards(self, ran_out: bool) -> None:
        self.burn_due = self.discards > 1  # never the card that the round needs
        self.discards, self.seen, self._named = 0, set(self.out) - {""}, []
        self.shuffle_due, self.ran_out = True, self.ran_out or ran_out

    def snapshot(self) -> Snapshot:
        return {
            "decks": self.decks,
            "dealt": self.discards,
            "felt": self.out.copy(),
            "seen": sorted(self.seen),
            "due": [self.burn_due, self.shuffle_due, self.ran_out],
            "asked": self.asked,
            "held": self._held,
            "returned": self._returned,
            "named": " ".join(self._named),
            "faces": " ".join(self._faces),
        }

    def restore(self, saved: Snapshot) -> None:
        """The first release saved nothing after "due"."""
        self.decks, self.discards, self.seen = saved["decks"], saved["dealt"], set(saved["seen"])
        self.burn_due, self.shuffle_due, self.ran_out = saved["due"]
        self.out, self.asked = list(saved["felt"]), saved.get("asked", False)
        self.may_have_asked = "asked" not in saved
        self._held, self._returned = saved.get("held", len(self.out)), saved.get("returned", 0)
        self._named, self._faces = (saved.get(key, "").split() for key in ("named", "faces"))

    def _gone(self) -> list[str]:
        return self._named if self._returned else self._named + self._faces
