"""Cards, hands and a deck, for any card game."""

from upcard.cards.card import PACK, Card
from upcard.cards.deck import Deck, OutOfCardsError
from upcard.cards.hand import Hand

__all__ = ["PACK", "Card", "Deck", "Hand", "OutOfCardsError"]
