"""Cards, hands and a deck, for any card game."""

from upcard.cards.card import PACK, PACK_SIZE, Card
from upcard.cards.deck import Deck, OutOfCardsError
from upcard.cards.hand import Hand

__all__ = ["PACK", "PACK_SIZE", "Card", "Deck", "Hand", "OutOfCardsError"]
