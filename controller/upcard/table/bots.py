"""Seats computer players, and gives their seats back."""

from upcard.contract.settings import Settings
from upcard.table.seats.roster import Players
from upcard.table.seats.seat import Seat


def seat_bots(seats: list[Seat], players: Players, settings: Settings) -> None:
    """They take the last seats that have no named player."""
    free = [seat for seat in reversed(seats) if seat.bot or not seat.player]
    for i, seat in enumerate(free):
        if i >= settings.bots:
            unseat_bot(seat, players, settings)
        elif not seat.bot:
            # Winnings or losses on the seat wait under its name until the computer leaves.
            if seat.chips != settings.buy_in and not settings.felt:
                seat.rename(_keepsake(seat))
            players.replace(seat, settings, f"Computer {seat.number}")
            seat.bot = True


def unseat_bot(seat: Seat, players: Players, settings: Settings) -> None:
    if not seat.bot:
        return
    if _keepsake(seat) in players.away:
        players.name(seat, _keepsake(seat), [seat], settings)
        seat.rename("")
    else:
        players.replace(seat, settings)


def _keepsake(seat: Seat) -> str:
    return f"Seat {seat.number}'s guest"
