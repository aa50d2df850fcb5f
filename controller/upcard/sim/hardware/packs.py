"""Tagged packs for the modelled shoe, enrolled already."""

import random
from collections import Counter
from collections.abc import Container, Sequence

from upcard.cards import PACK, PACK_SIZE, Card, Deck
from upcard.contract.events import Snapshot

MOST_DECKS = 8


def _tag(pack: int, card: Card) -> str:
    return f"04{pack:02x}{card.index:02x}5a6b7c80"  # seven bytes, like an NTAG's


TAGS = {_tag(pack, card): card for pack in range(MOST_DECKS) for card in PACK}


def shuffled_tags(
    decks: int, rng: random.Random | None, stacked: Sequence[Card] = (), less: Container[str] = ()
) -> list[str]:
    deck = Deck(decks, rng)
    deck.stack(stacked)
    met: Counter[Card] = Counter()
    tags = []
    for card in deck.cards:
        tags.append(_tag(met[card], card))
        met[card] += 1
    return [tag for tag in tags if tag not in less]


def still_in_shoe(count: Snapshot, rng: random.Random | None, stacked: Sequence[Card]) -> list[str]:
    """What a real shoe would hold, going by a table's saved count."""
    pending = [count["pending"]["tag"]] if count["pending"] else []
    tags = shuffled_tags(count["decks"], rng, stacked, {*count["seen"], *pending})
    left = PACK_SIZE * count["decks"] - count["dealt"] - len(count["felt"]) - len(pending)
    left += count["returned"]
    # Cards that went unread: those that were keyed, and for the rest any.
    keyed = Counter(count["named"].split())
    if not count["returned"]:
        keyed.update(count["faces"].split())
    keyed -= Counter(TAGS[tag].name for tag in count["seen"] if tag in TAGS)
    for name in keyed.elements():
        like = [tag for tag in tags if TAGS[tag].name.startswith(name)]
        if like and len(tags) > left:
            tags.remove(like[-1])
    return tags[: max(0, left)]
