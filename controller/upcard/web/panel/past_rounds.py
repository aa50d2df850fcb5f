"""A stored round, as the History tab shows it."""

from upcard.blackjack.money import Money, format_chips, from_number
from upcard.blackjack.record import read_cards
from upcard.contract.history import HandRecord, SeatRecord, StoredRound
from upcard.contract.payout import would_be_even_money
from upcard.contract.records import TypedRecord
from upcard.contract.view import HandView
from upcard.web.panel import felt
from upcard.web.panel.felt import PanelHand, Place
from upcard.wording.stakes import beside_the_bet


class PastRound(TypedRecord, frozen=True):
    """One round, card by card."""

    title: str
    tag: str  # its tournament, if any
    time: str  # in ISO form, for the page to show in its own zone
    dealer: PanelHand
    seats: list[Place]


def past_round(stored: StoredRound) -> PastRound:
    record = stored.record
    dealer = HandView(tuple(read_cards(record.dealer.cards)), record.dealer.total)
    blackjack_pays = str(record.rules["blackjack_pays"])
    return PastRound(
        title=f"Round {stored.round}",
        tag=f"Tournament {record.tournament}" if record.tournament else "",
        time=stored.time,
        dealer=felt.dealers_hand(dealer),
        seats=[_place(seat, blackjack_pays) for seat in record.seats],
    )


def _place(seat: SeatRecord, blackjack_pays: str) -> Place:
    has_real_chips = seat.chips is None
    held = [_hand(hand, seat.bet) for hand in seat.hands]
    took_even_money = seat.insurance > 0 and would_be_even_money(held, blackjack_pays)
    hands = []
    for hand in held:
        outcome = "EVEN MONEY" if took_even_money else felt.outcome_of(hand)
        hands.append(felt.seats_hand(hand, outcome, has_real_chips))
    stakes = seat.side_bets or {}
    side_bets = [(name, _money(stake)) for name, stake in stakes.items()]
    net = _money(seat.net)
    result = format_chips(net, signed=True)
    if has_real_chips and net:
        result += " × the bet"
    return Place(
        who=felt.who(seat.seat, seat.name),
        hands=hands,
        notes=beside_the_bet(_money(seat.insurance), side_bets, has_real_chips),
        result=result,
        tone=felt.tone_of(net),
    )


def _hand(stored: HandRecord, first_bet: float) -> HandView:
    return HandView(
        cards=tuple(read_cards(stored.cards)),
        total=stored.total,
        bet=_money(stored.bet),
        doubled=stored.bet > first_bet,
        outcome=stored.outcome,
    )


def _money(chips: float) -> Money:
    return from_number(chips) or 0
