"""What standing, hitting, doubling and surrendering are worth, for all that a hand can become.

`look_ahead` first finds what standing is worth on every set of cards that the hand could draw. Then
it works back from the sets with the highest sum: a hit is worth the average of the sets that the
next card leads to, and those are known by then.
"""

from typing import NamedTuple

import numpy as np

from upcard.blackjack.requests import Move
from upcard.blackjack.rules import DOUBLE_ON, Rules
from upcard.odds import draws
from upcard.odds.dealer import STANDS_ON, dealer_for
from upcard.odds.draws import AFTER, BUST, Floats, Ints


def next_card(shoes: Ints, ups: tuple[int, ...]) -> Floats:
    """The chance of each card, by shoe, card and up card. Each shoe still holds the up card."""
    unseen = np.maximum(shoes[:, :, None] - draws.ONE_CARD[:, np.array(ups) - 1], 0)
    chances: Floats = unseen / np.maximum(shoes.sum(axis=1) - 1, 1)[:, None, None]
    return chances


def blackjack_chance(shoes: Ints, ups: tuple[int, ...]) -> Floats:
    """The dealer's, by shoe and up card."""
    makes_it = np.array([draws.counted({1: (10,), 10: (1,)}.get(up, ())) for up in ups])
    chances: Floats = shoes @ makes_it.T / np.maximum(shoes.sum(axis=1) - 1, 1)[:, None]
    return chances


def gain_of_insuring(shoe: Ints) -> float:
    """Half a bet, at 2:1. The shoe still holds the dealer's ace."""
    blackjack: float = blackjack_chance(shoe[None], (1,)).item()
    return blackjack - (1 - blackjack) / 2


class Outlook(NamedTuple):
    """A row for each of the DRAWS that does not bust a hand, and a column for each up card.

    Nobody has seen the hole card, so it may as well be dealt last. Under a peek, a dealer blackjack
    then counts here as no gain and no loss. Dividing by `played` gives the gain once he is known
    to have none, and cannot change which move is best. `original_bets_only` is counted the same
    way: his blackjack takes one bet whatever the seat did, and that bet is left out here.
    """

    stand: Floats
    hit: Floats
    double: Floats
    surrender: Floats
    played: Floats  # the chance of no such blackjack
    hits: draws.Bools  # whether the hand takes a card, given only that choice
    may_double: draws.Bools

    @property
    def gains(self) -> dict[Move, Floats]:
        return {
            Move.STAND: self.stand,
            Move.HIT: self.hit,
            Move.DOUBLE: self.double,
            Move.SURRENDER: self.surrender,
        }

    def hit_or_stand(self, rows: int | Ints) -> Floats:
        return np.where(self.hits[rows], self.hit[rows], self.stand[rows])

    def after(self, card: int) -> "Outlook":
        """The same hand's, once it has drawn `card`."""
        rows = AFTER[:, card - 1]
        rows = rows[rows < len(self.stand)]
        return Outlook._make(column[rows] for column in self)


def look_ahead(
    rules: Rules,
    shoe: Ints,
    held: tuple[int, ...],
    ups: tuple[int, ...],
    habit: draws.Bools | None = None,
) -> Outlook:
    """`shoe` holds the up card and the hole card, but not `held`.

    The hand hits where that is best. Given a `habit` it hits where that says so, and then only
    the rows for two cards are complete.
    """
    levels = draws.WITH_SUM[: 22 - sum(held)]
    drawn = draws.DRAWS[: levels[-1].stop]
    hands = drawn + draws.counted(held)
    shoes = (shoe - drawn).clip(min=0)
    total = draws.totals(hands)[:, None]
    size = hands.sum(axis=1)[:, None]
    charlie = (size >= rules.charlie) & (rules.charlie > 0)
    no_blackjack = 1 - blackjack_chance(shoes, ups)

    # The costly part, so it skips the cards that cannot come, and Charlies, which beat any total.
    dealer = np.zeros((len(drawn), len(ups), len(STANDS_ON)))
    needed = (drawn <= shoe).all(axis=1) & ~charlie[:, 0]
    if habit is not None:
        needed &= _stops_on(habit, levels, size[:, 0])
    dealer[needed] = dealer_for(rules.dealer_hits_soft_17, ups).chances(shoes[needed])

    # Next what comes back from a bet of 1: 2 for a win, 1 for a push and 0 for a loss.
    short_of_a_win = 1 - np.sign(total - STANDS_ON)
    stand = 2 * no_blackjack - np.einsum("hut,ht->hu", dealer, short_of_a_win)
    hit = np.zeros_like(stand)
    one_card = np.zeros_like(stand)
    standing = np.concatenate([stand, np.zeros((1, len(ups)))])  # the last row is any bust
    playing_on = standing.copy()
    hits = np.repeat((total < 21) & ~charlie, len(ups), axis=1)
    for rows in reversed(levels):
        chances = next_card(shoes[rows], ups)
        after = np.minimum(AFTER[rows], len(drawn))  # the row that each card leads to
        hit[rows] = np.einsum("hcu,hcu->hu", chances, playing_on[after])
        one_card[rows] = np.einsum("hcu,hcu->hu", chances, standing[after])
        wants_a_card = hit[rows] > stand[rows] if habit is None else habit[rows]
        hits[rows] &= wants_a_card
        playing_on[rows] = np.where(hits[rows], hit[rows], stand[rows])

    takes_one_bet = rules.hole_card == "peek" or rules.original_bets_only
    played = no_blackjack if takes_one_bet else np.ones_like(stand)
    doubles = DOUBLE_ON[rules.double]
    return Outlook(
        stand=stand - played,
        hit=hit - played,
        double=2 * (one_card - played),
        surrender=(1 if rules.surrenders_early else no_blackjack) / 2 - played,
        played=played,
        hits=hits,
        may_double=(size == 2) & (doubles.start <= total) & (total < doubles.stop),
    )


def _stops_on(habit: draws.Bools, levels: list[slice], size: Ints) -> draws.Bools:
    """The rows on which a hand of two cards may end, by doubling or by following the habit."""
    reached = np.zeros(BUST + 1, dtype=bool)
    reached[: len(size)] = size == 2
    ever_hits = np.asarray(habit.any(axis=1))
    for rows in levels:
        reached[AFTER[rows][reached[rows] & ever_hits[rows]]] = True
    may_stand = reached[: len(size)] & ~habit.all(axis=1)
    may_have_doubled = size <= 3
    return np.asarray(may_stand | may_have_doubled)
