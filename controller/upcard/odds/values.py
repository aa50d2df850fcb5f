"""What each move is worth in one decision."""

import numpy as np

from upcard.blackjack.requests import Move, Situation
from upcard.odds.draws import counted
from upcard.odds.modelled import check_modelled
from upcard.odds.outlook import gain_of_insuring, look_ahead
from upcard.odds.split import Split


def move_values(situation: Situation) -> dict[Move, float]:
    """The expected gain of each move, per unit of the hand's present bet.

    Where the dealer has peeked, it is given that he has no blackjack. For the insurance question it
    is the gain of the side bet alone. Under `original_bets_only` a seat's hands share equally the
    one bet that his blackjack takes.
    """
    check_modelled(situation.rules)
    rules = situation.rules
    cards = situation.cards
    ups = (situation.up,)
    shoe = np.array(situation.unseen, dtype=np.int64) + counted(ups)
    if Move.INSURE in situation.moves:
        return {Move.INSURE: gain_of_insuring(shoe), Move.DECLINE: 0.0}
    outlook = look_ahead(rules, shoe, cards, ups)
    gains = {move: gain[0] for move, gain in outlook.gains.items()}
    if Move.SPLIT in situation.moves:
        alone = look_ahead(rules, shoe + counted(cards[:1]), cards[:1], ups)
        split = Split(rules, shoe, cards[0], ups, alone)
        gains[Move.SPLIT] = split.gain(split.most_resplits(situation.hands), situation.spare_bets)
    if rules.original_bets_only:
        taken = (1 - outlook.played[0].item()) / situation.hands
        return {move: gains[move].item() - taken for move in situation.moves}
    played = outlook.played[0].item() or 1.0  # 0 if the unseen cards contradict the peek
    return {move: gains[move].item() / played for move in situation.moves}
