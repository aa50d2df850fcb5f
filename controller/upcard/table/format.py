"""What the rounds add up to. By default, nothing: anyone comes and goes, with their own chips."""

from collections.abc import Collection, Iterable, Mapping

from upcard.blackjack.box import Wager
from upcard.blackjack.round import Round
from upcard.contract.settings import Settings
from upcard.contract.timing import Millis
from upcard.contract.tournament import TournamentView
from upcard.table.betting import Betting
from upcard.table.seats.bank import Bank
from upcard.table.seats.player import Player
from upcard.table.seats.seat import Seat


class Format:
    """Open play, and all that another format can do otherwise."""

    takes_new_players = True  # from a seat's menu
    number: int | None = None  # of a tournament

    def __init__(self, bank: Bank) -> None:
        self.bank = bank  # which the rounds are played from

    def has_entrant(self, player: Player) -> bool:
        return False

    def concerns(self, player: Player) -> bool:
        return True

    def bank_of(self, player: Player) -> Bank:
        """The one whose chips their seat shows."""
        return self.bank

    def betting(
        self, last_round: Round | None, seats: Collection[Seat], ready: Iterable[Seat], now: Millis
    ) -> Betting:
        return Betting(last_round, self.bank, seats, ready, now)

    def deal(self, wagers: list[Wager], seats: Mapping[int, Seat], settings: Settings) -> Round:
        return Round(settings.rules, wagers)

    def settle(self, round_: Round, seats: Mapping[int, Seat]) -> None:
        for number in round_.boxes:
            self.bank.settle(round_, seats[number])

    def reverse(self, round_: Round, seats: Mapping[int, Seat]) -> None:
        for number in round_.boxes:
            self.bank.reverse(round_, seats[number])

    def view(self, in_play: bool) -> TournamentView | None:
        return None
