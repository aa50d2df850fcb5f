"""Upcard: a blackjack table for the Raspberry Pi, and the card library it runs on."""

from upcard.cards import Card, Deck, Hand, OutOfCardsError

__all__ = ["Card", "Deck", "Hand", "OutOfCardsError"]
