"""Takes the public view of a table."""

from upcard.blackjack.box import PlayerHand
from upcard.blackjack.payouts import outcome_of, own_outcome, settle_hand
from upcard.blackjack.requests import NeedCard, NeedHoleCard, NeedMove
from upcard.blackjack.round import Round
from upcard.contract.timing import seconds_left
from upcard.contract.view import HandView, Phase, SeatView, View
from upcard.table.coach import Coaching
from upcard.table.dealing.pauses import SHUFFLE, recipient
from upcard.table.dealing.physical import RealDealer
from upcard.table.keying import can_undo
from upcard.table.pause import Cause
from upcard.table.round_runner import Play
from upcard.table.seats.seat import Seat
from upcard.table.table import Table


def view_of(table: Table) -> View:
    round_ = table.play.round if table.play else table.last_round
    turn = _turn(table.play.round) if table.play else None
    dealer = table.dealer
    real = isinstance(dealer, RealDealer)
    return View(
        phase=_phase(table),
        round=table.rounds,
        rules=round_.rules if round_ and table.play else table.settings.rules,
        buy_in=table.settings.buy_in,
        dealer=_dealer(round_) if round_ else HandView(),
        seats=tuple(_seat(table, seat, round_, turn) for seat in table.seats.values()),
        cards_left=dealer.cards_left,
        shuffled=dealer.shuffled,
        deal_in=seconds_left(table.now, table.betting.deal_at),
        turn=turn,
        last_press=table.last_press,
        light=table.idle.light(table.now),
        announcement=table.announcement,
        pause=table.shown_pause,
        cards=dealer.kind,
        card_for=recipient(table.round.request) if real and table.round else "",
        awaits_key=isinstance(dealer, RealDealer) and dealer.awaits_key(table.round),
        can_undo=can_undo(table),
        shuffle_asked=table.pauses.get(Cause.DEALER) is SHUFFLE,
        answers=len(round_.answers) if round_ else 0,
        held=Cause.OPERATOR in table.pauses,
        in_play=table.play is not None,
        entries=table.entries,
        away=tuple(table.players.away.items()),
        waiting=(*map(str, table.orders), *["New settings"] * bool(table.next_settings)),
        sound=table.settings.sound,
        blind=table.blind,
    )


def _phase(table: Table) -> Phase:
    if table.shown_pause and not table.shown_pause.routine:
        return Phase.PAUSED
    if table.play is None:
        return Phase.BETTING if table.betting_open else Phase.RESULTS
    round_ = table.play.round
    if table.play.asked:
        return Phase.PLAYING
    request = round_.request
    draws = request == NeedCard() and len(round_.dealer) > 0
    dealers_turn = request is None or draws or isinstance(request, NeedHoleCard)
    return Phase.DEALER if dealers_turn else Phase.DEALING


def _turn(round_: Round) -> int | None:
    request = round_.request
    if isinstance(request, NeedMove):
        return request.seat
    if isinstance(request, NeedCard) and request.hand:
        return request.seat
    return None


def _dealer(round_: Round) -> HandView:
    dealer = round_.dealer
    return HandView((*dealer, *[None] * round_.hole_down), dealer.total, dealer.soft)


def _seat(table: Table, seat: Seat, round_: Round | None, turn: int | None) -> SeatView:
    play, number = table.play, seat.number
    box = round_.boxes.get(number) if round_ else None
    hinted = seat.coaching is Coaching.HINT and play and number in play.asked
    felt = box.wager.chips is None if box and play else table.settings.felt
    return SeatView(
        seat=number,
        name=seat.name,
        chips=None if felt else seat.chips - (box.staked if box and play else 0),
        bet=seat.bet,
        ready=seat.ready,
        question=seat.gestures.question,
        hands=tuple(_hand(hand, round_, not play) for hand in box.hands) if box and round_ else (),
        focus=_focus(play, number, turn) if box and play else None,
        insurance=box.insurance if box else 0,
        net=round_.net(number) if box and round_ and not (play or seat.newcomer) else None,
        bar=seat.gestures.bar(table.now),
        seconds_left=seconds_left(table.now, play.times_out_at(number))
        if play and not table.pauses
        else None,
        entry=seat.entry,
        bot=seat.bot,
        coaching=seat.coaching,
        best=table.coach.best(play.situations()[number]) if play and hinted else None,
        mistake=table.coach.worst_mistake(number) if seat.coaching is Coaching.REVIEW else None,
        slow=seat.gestures.slow,
        notice=seat.notice,
        stuck=tuple(sorted(seat.gestures.stuck)),
    )


def _focus(play: Play, seat: int, turn: int | None) -> int | None:
    request = play.round.request
    if turn != seat or not isinstance(request, NeedMove | NeedCard):
        return None
    # Until a split hand has its second card, the one before it stays in sight.
    return request.hand - isinstance(request, NeedCard)


def _hand(hand: PlayerHand, round_: Round, paid: bool) -> HandView:
    dealer, rules = round_.dealer, round_.rules
    return HandView(
        cards=tuple(hand),
        total=hand.total,
        soft=hand.soft,
        bet=hand.bet,
        doubled=hand.doubled,
        outcome=outcome_of(hand, dealer, rules) if paid else own_outcome(hand, rules),
        net=settle_hand(hand, dealer, rules) if paid else None,
    )
