"""Where a round's cards come from."""

from upcard.table.dealing.physical import PhysicalCards
from upcard.table.dealing.source import CardSource, SoftwareShoe

# By the value of [table] cards.
SOURCES: dict[str, type[CardSource]] = {
    "virtual": SoftwareShoe,
    "keyed": PhysicalCards,
    "shoe": PhysicalCards,
}
