"""Every hand against every up card, from a fresh shoe."""

from upcard.blackjack.requests import Move
from upcard.blackjack.rules import Rules
from upcard.odds.draws import VALUES, Floats, Ints, counted, full_shoe, row_of
from upcard.odds.outlook import look_ahead
from upcard.odds.split import Split


class FreshShoe:
    """Owns the gain of every move and split from a full shoe."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.shoe = full_shoe(rules.decks)
        self.outlook = look_ahead(rules, self.shoe, (), VALUES)  # an empty hand can become any
        self.splits = {
            card: Split(
                rules, self.shoe - counted((card, card)), card, VALUES, self.outlook.after(card)
            )
            for card in (VALUES if rules.max_hands > 1 else ())
        }

    def deals(self, cards: tuple[int, int]) -> Ints:
        """In how many ways these cards can come, in this order, with each up card."""
        first, second = cards
        ways = self.shoe[first - 1] * (self.shoe[second - 1] - (first == second))
        return int(ways) * (self.shoe - counted(cards))

    def first_moves(self, cards: tuple[int, int]) -> dict[Move, Floats]:
        """The gain of each legal move by up card, counted as in an Outlook."""
        outlook, row = self.outlook, row_of(cards)
        gains = {Move.STAND: outlook.stand[row], Move.HIT: outlook.hit[row]}
        if outlook.may_double[row].item():
            gains[Move.DOUBLE] = outlook.double[row]
        if self.rules.surrender == "late":
            gains[Move.SURRENDER] = outlook.surrender[row]
        if cards[0] == cards[1] and self.splits:
            gains[Move.SPLIT] = self.splits[cards[0]].best_gain()
        return gains
