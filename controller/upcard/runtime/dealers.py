import random
from collections.abc import Mapping, Sequence

from upcard.blackjack.shoe import Shoe
from upcard.cards import Card
from upcard.config.load import Config
from upcard.table.dealing.dispenser import Dispenser
from upcard.table.dealing.physical import RealDealer
from upcard.table.dealing.source import Dealer, VirtualDealer


def dealer_for(
    config: Config,
    tags: Mapping[str, Card],
    rng: random.Random | None = None,
    stacked: Sequence[Card] = (),
) -> Dealer:
    decks, kind = config.settings.rules.decks, config.file.table.cards
    if kind == "virtual":
        return VirtualDealer(Shoe(decks, rng, stacked))
    dispenser = Dispenser(tags, reads=config.file.shoe.reader, can_key=config.has_panel)
    return RealDealer(decks, dispenser if kind == "shoe" else None, burn=not stacked)
