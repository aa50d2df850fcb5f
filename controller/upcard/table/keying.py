"""What the dealer does on the keypad. Each function acts, or raises and changes nothing."""

from upcard.blackjack.round import Round
from upcard.cards import Card
from upcard.contract.events import Reason, Remark, RoundReversed
from upcard.errors import InputError
from upcard.table.dealing.physical import RealDealer
from upcard.table.table import Table


def key_card(table: Table, card: Card) -> None:
    _dealer(table).key(card, table.round)
    table.stir()


def answer(table: Table, yes: bool) -> None:
    pause = table.shown_pause
    if pause is None or not (pause.yes if yes else pause.no):
        raise InputError(f"The table is not asking anything that takes a {'yes' if yes else 'no'}.")
    table.reply(yes)


def can_undo(table: Table) -> bool:
    dealer, settled = table.dealer, table.last_round
    if not isinstance(dealer, RealDealer) or not dealer.can_undo(table.round or settled):
        return False
    return settled is None or all(_as_it_left(table, settled, seat) for seat in settled.boxes)


def undo(table: Table) -> None:
    round_ = table.round or table.last_round
    if round_ is None or not can_undo(table):
        raise InputError(
            "That is past the last decision or change of chips. Void the round instead."
        )
    if table.last_round:
        table.events.append(RoundReversed(table.rounds))
        for number, box in round_.boxes.items():
            if box.wager.chips is not None:
                table.seats[number].move_chips(-round_.net(number), Reason.REVERSAL)
    table.events.append(Remark("The dealer takes back his last key"))
    table.take_up(_dealer(table).undo(round_))


def _dealer(table: Table) -> RealDealer:
    if not isinstance(table.dealer, RealDealer):
        raise InputError("This table deals virtual cards, so there is nothing to key in.")
    return table.dealer


def _as_it_left(table: Table, round_: Round, number: int) -> bool:
    before = round_.boxes[number].wager.chips
    seat = table.seats.get(number)
    if seat is None or seat.newcomer:
        return False
    return before is None or seat.chips == before + round_.net(number)
