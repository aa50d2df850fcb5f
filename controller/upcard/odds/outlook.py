"""What standing, hitting, doubling and surrendering are worth, for all that a hand can become."""

import numpy as np

from upcard.blackjack.requests import Move
from upcard.blackjack.rules import DOUBLE_ON, Rules
from upcard.odds.dealer import STANDS_ON, dealer_for
from upcard.odds.draws import AFTER, DRAWS, ONE_CARD, WITH_SUM, Floats, Ints, counted, totals


def next_card(shoes: Ints, ups: tuple[int, ...]) -> Floats:
    """The chance of each card, by shoe, card and up card. Each shoe still holds the up card."""
    unseen = (shoes[:, :, None] - ONE_CARD[:, np.array(ups) - 1]).clip(min=0)
    chances: Floats = unseen / (shoes.sum(axis=1) - 1).clip(min=1)[:, None, None]
    return chances


def blackjack_chance(shoes: Ints, ups: tuple[int, ...]) -> Floats:
    """The dealer's, by shoe and up card."""
    makes_it = np.array([counted({1: (10,), 10: (1,)}.get(up, ())) for up in ups])
    chances: Floats = shoes @ makes_it.T / (shoes.sum(axis=1) - 1).clip(min=1)[:, None]
    return chances


class Outlook:
    """Arrays with a row for each of the DRAWS that does not bust `held`, and a column per up card.

    `shoe` holds the up card and the hole card, but not `held`.

    Nobody has seen the hole card, so it may as well be dealt last. Under a peek, a dealer blackjack
    then counts here as no gain and no loss. Dividing by `played` gives the gain once he is known
    to have none, and cannot change which move is best.
    """

    def __init__(
        self, rules: Rules, shoe: Ints, held: tuple[int, ...], ups: tuple[int, ...]
    ) -> None:
        levels = WITH_SUM[: 22 - sum(held)]
        drawn = DRAWS[: levels[-1].stop]
        hands, shoes = drawn + counted(held), (shoe - drawn).clip(min=0)
        total, size = totals(hands), hands.sum(axis=1)
        charlie = (size >= rules.charlie) & (rules.charlie > 0)
        no_blackjack = 1 - blackjack_chance(shoes, ups)

        # First what comes back from a bet of 1: 2 for a win, 1 for a push, and 0 for a bust.
        dealer = dealer_for(rules.dealer_hits_soft_17, ups).chances(shoes)
        short_of_a_win = (1 - np.sign(total[:, None] - STANDS_ON)) * ~charlie[:, None]
        stand = 2 * no_blackjack - np.einsum("hut,ht->hu", dealer, short_of_a_win)
        hit, one_card = np.zeros_like(stand), np.zeros_like(stand)
        bust = np.zeros((1, len(ups)))
        standing, best = np.concatenate([stand, bust]), np.concatenate([stand, bust])
        may_hit = (total < 21) & ~charlie
        for rows in reversed(levels):
            chances, after = next_card(shoes[rows], ups), AFTER[rows].clip(max=len(drawn))
            hit[rows] = np.einsum("hcu,hcu->hu", chances, best[after])
            one_card[rows] = np.einsum("hcu,hcu->hu", chances, standing[after])
            best[rows] = np.maximum(stand[rows], hit[rows] * may_hit[rows, None])

        self.played: Floats = no_blackjack if rules.hole_card == "peek" else np.ones_like(stand)
        self.gains: dict[Move, Floats] = {
            Move.STAND: stand - self.played,
            Move.HIT: hit - self.played,
            Move.DOUBLE: 2 * (one_card - self.played),
            Move.SURRENDER: no_blackjack / 2 - self.played,
        }
        self.hit_or_stand: Floats = best[:-1] - self.played
        doubles = DOUBLE_ON[rules.double]
        self.may_double = (size == 2) & (doubles.start <= total) & (total < doubles.stop)
