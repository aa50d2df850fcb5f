"""Five-card draw with the card library: deal, keep any pairs, draw, and picture the hand.

python examples/five_card_draw.py [hand.png]
"""

import sys
from collections import Counter

from upcard import Deck, Hand
from upcard.screens import Felt

deck, hand = Deck(), Hand()
deck.deal(hand, 5)
print(f"Dealt: {hand}")

ranks = Counter(card.rank for card in hand)
singles = [i for i, card in enumerate(hand) if ranks[card.rank] == 1]
for i in singles[:3]:
    deck.replace(hand, i)
print(f"Final: {hand}")
print(f"{len(deck)} in the deck, {len(hand)} in play, {len(deck.discards)} discarded")

felt = Felt()
felt.show_hand(hand, x=4, y=18, spacing=25)
if len(sys.argv) > 1:
    felt.image().save(sys.argv[1])  # on a Pi: luma's device.display(felt.image())
