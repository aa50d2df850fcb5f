"""The only place where a balance changes."""

from collections import Counter
from collections.abc import Iterable, Mapping

from upcard.blackjack.box import Wager
from upcard.blackjack.money import CHIP, Money
from upcard.blackjack.round import Round
from upcard.contract.events import NO_SEAT, ChipsMoved, Event, Reason, Remark, Snapshot
from upcard.contract.message import Amount, Message
from upcard.contract.prompt import Prompt
from upcard.contract.settings import Settings
from upcard.errors import InputError
from upcard.table import prompts
from upcard.table.seats.seat import Seat


class Bank:
    """Owns each seat's chips and bet, and the chips of players who are away.

    A round's stakes stay in the balances until it is settled, so a void has nothing to give back.
    """

    keeps_balances = True

    def __init__(self, settings: Settings, events: list[Event]) -> None:
        self._settings, self._events = settings, events
        self._chips, self._bets = Counter[int](), Counter[int]()
        self._away: dict[str, Money] = {}

    def use_settings(self, settings: Settings) -> None:
        self._settings = settings

    def chips(self, seat: Seat) -> Money:
        return self._chips[seat.number]

    def bet(self, seat: Seat) -> Money:
        """0 until the seat first buys in."""
        return self._bets[seat.number]

    @property
    def away(self) -> Mapping[str, Money]:
        return self._away

    # Betting.

    def prompt(self, seat: Seat, ready: bool) -> Prompt:
        if self.chips(seat) < min(self._settings.bets):
            return prompts.BUY_IN
        return prompts.READY if ready else prompts.BET

    def next_bet(self, seat: Seat) -> None:
        bets = [bet for bet in self._settings.bets if bet <= self.chips(seat)]
        self._bets[seat.number] = bets[(bets.index(self.bet(seat)) + 1) % len(bets)]

    def fit_bet(self, seat: Seat) -> None:
        """Keeps the bet if the seat can afford it, or else drops to the nearest that it can."""
        bets, most = self._settings.bets, min(self.bet(seat), self.chips(seat))
        self._bets[seat.number] = max((bet for bet in bets if bet <= most), default=min(bets))

    def wager(self, seat: Seat) -> Wager:
        if seat.player.bot and self.chips(seat) < self.bet(seat):
            self.buy_in(seat)
        return Wager(seat.number, self.bet(seat), self.chips(seat))

    # Rounds. Each goes by its own wagers, since the kind of chips may have changed in a restart.

    def settle(self, round_: Round, seat: Seat) -> None:
        if round_.boxes[seat.number].wager.chips is not None:
            self._move(seat, round_.net(seat.number), Reason.ROUND)

    def can_reverse(self, round_: Round, seat: Seat) -> bool:
        """Only while the seat's player and chips are as the round left them."""
        before = round_.boxes[seat.number].wager.chips
        same_chips = before is None or self.chips(seat) == before + round_.net(seat.number)
        return same_chips and not seat.player.newcomer

    def reverse(self, round_: Round, seat: Seat) -> None:
        if round_.boxes[seat.number].wager.chips is not None:
            self._move(seat, -round_.net(seat.number), Reason.REVERSAL)

    def mark(self, reason: Reason) -> None:
        """A row that moves nothing, and only marks a place in the ledger."""
        self._events.append(ChipsMoved(NO_SEAT, "", 0, reason))

    # Coming and going.

    def buy_in(self, seat: Seat) -> None:
        self._move(seat, self._settings.buy_in, Reason.BUY_IN)
        self._bets[seat.number] = self._settings.bets[0]
        self.fit_bet(seat)
        chips = Amount(self._settings.buy_in)
        message = Message("Seat {seat} buys in for {chips}", seat=seat.number, chips=chips)
        self._events.append(Remark(message))

    def check_gift(self, seat: Seat, amount: Money) -> None:
        if (has := self.chips(seat)) < -amount:
            raise InputError(
                Message(
                    "Seat {seat} has only {chips} chips. Take fewer.",
                    seat=seat.number,
                    chips=Amount(has),
                )
            )

    def give(self, seat: Seat, amount: Money) -> Money:
        """Returns what moved: a round may have taken some of the chips that were to be taken."""
        self._move(seat, amount := max(amount, -self.chips(seat)), Reason.OPERATOR)
        return amount

    def differs_from_buy_in(self, seat: Seat) -> bool:
        return self.chips(seat) != self._settings.buy_in

    def rename(self, seat: Seat, name: str) -> None:
        """A pair of rows, by which the leaderboard follows the player to the new name."""
        for player, sign in ((seat.player.name, -1), (name, 1)):
            moved = ChipsMoved(seat.number, player, sign * self.chips(seat), Reason.NAMED)
            self._events.append(moved)

    def cash_out(self, seat: Seat) -> None:
        self._move(seat, -self.chips(seat), Reason.CASH_OUT)

    def put_away(self, seat: Seat) -> None:
        chips, name = self.chips(seat), seat.player.name
        self._move(seat, -chips, Reason.LEAVE)
        self._away[name] = self._away.get(name, 0) + chips
        self._events.append(ChipsMoved(NO_SEAT, name, chips, Reason.LEAVE))

    def bring_back(self, seat: Seat) -> None:
        self._move(seat, self._take_from_away(seat.player.name, Reason.RETURN), Reason.RETURN)
        self.fit_bet(seat)

    def end_evening(self, seats: Iterable[Seat]) -> None:
        for name in list(self._away):
            self._take_from_away(name, Reason.CASH_OUT)
        for seat in seats:
            self.cash_out(seat)
        self._bets.clear()
        self.mark(Reason.NEW_EVENING)

    def snapshot(self, seat: Seat) -> Snapshot:
        return {"chips": self.chips(seat), "bet": self.bet(seat)}

    def restore(self, saved: Snapshot) -> None:
        self._away = dict(saved["away"])
        for number, seat in saved["seats"].items():
            self._chips[int(number)], self._bets[int(number)] = seat["chips"], seat["bet"]

    def _move(self, seat: Seat, amount: Money, reason: Reason) -> None:
        self._chips[seat.number] += amount
        self._events.append(ChipsMoved(seat.number, seat.player.name, amount, reason))

    def _take_from_away(self, name: str, reason: Reason) -> Money:
        chips = self._away.pop(name)
        self._events.append(ChipsMoved(NO_SEAT, name, -chips, reason))
        return chips


class PhysicalChips(Bank):
    """The players hold the chips. Balances from before are only kept for later."""

    keeps_balances = False

    def prompt(self, seat: Seat, ready: bool) -> Prompt:
        return prompts.IN if ready else prompts.OUT

    def fit_bet(self, seat: Seat) -> None:
        pass

    def wager(self, seat: Seat) -> Wager:
        """A bet counts as one, so that its result is a multiple."""
        return Wager(seat.number, CHIP)

    def buy_in(self, seat: Seat) -> None:
        pass

    def check_gift(self, seat: Seat, amount: Money) -> None:
        raise InputError(Message("This table plays with real chips, and keeps no balances."))

    def differs_from_buy_in(self, seat: Seat) -> bool:
        return False
