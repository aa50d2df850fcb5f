"""Every hand against every up card, from a fresh shoe."""

from upcard.blackjack.rules import Rules
from upcard.odds.draws import VALUES, counted, full_shoe
from upcard.odds.outlook import look_ahead
from upcard.odds.split import Split


class FreshShoe:
    """The outlook of an empty hand has a row for every hand there is."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.shoe = full_shoe(rules.decks)
        self.outlook = look_ahead(rules, self.shoe, (), VALUES)
        self.splits = {
            card: Split(
                rules, self.shoe - counted((card, card)), card, VALUES, self.outlook.after(card)
            )
            for card in (VALUES if rules.max_hands > 1 else ())
        }
