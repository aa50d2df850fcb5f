"""Tagged packs for the modelled shoe, enrolled already."""

import random
from collections import Counter
from collections.abc import Container, Sequence

from upcard.cards import PACK, Card, Deck

MOST_DECKS = 8


def _tag(pack: int, card: Card) -> str:
    return f"04{pack:02x}{card.index:02x}5a6b7c80"  # seven bytes, like an NTAG's


TAGS = {_tag(pack, card): card for pack in range(MOST_DECKS) for card in PACK}


def shuffled_tags(
    decks: int, rng: random.Random | None, stacked: Sequence[Card] = (), less: Container[str] = ()
) -> list[str]:
    deck, met = Deck(decks, rng), Counter[Card]()
    deck.stack(stacked)
    tags = []
    for card in deck.cards:
        tags.append(_tag(met[card], card))
        met[card] += 1
    return [tag for tag in tags if tag not in less]
