"""Takes the public view of a table. It only reads."""

from collections.abc import Iterator
from dataclasses import dataclass

from upcard.blackjack.box import Box
from upcard.blackjack.payouts import outcome_of, own_outcome, settle_hands, settle_side_bets
from upcard.blackjack.requests import NeedCard, NeedHoleCard, NeedMove
from upcard.blackjack.round import Round
from upcard.contract.message import shown_name
from upcard.contract.settings import Coaching
from upcard.contract.timing import NEVER, Millis, seconds_left
from upcard.contract.view import (
    RAN_OUT,
    AwayPlayer,
    HandView,
    Phase,
    SeatView,
    SideBetView,
    View,
)
from upcard.table.asking import Asking
from upcard.table.betting import Betting
from upcard.table.changes import WaitingChanges
from upcard.table.controls import Controls
from upcard.table.dealing.source import CardSource
from upcard.table.door import Door
from upcard.table.flow import Flow
from upcard.table.idle import Idle
from upcard.table.phases import Cause, TablePhase
from upcard.table.round_runner import RoundRunner
from upcard.table.seats.bank import Bank
from upcard.table.seats.guests import Guests
from upcard.table.seats.player import Player
from upcard.table.seats.roster import Roster
from upcard.table.seats.seat import Seat
from upcard.table.tournament.schedule import Schedule
from upcard.table.trainer.coach import Coach


@dataclass(frozen=True)
class Presenter:
    """Knows where each part of the view comes from, and owns nothing."""

    flow: Flow
    roster: Roster
    bank: Bank
    source: CardSource
    schedule: Schedule
    guests: Guests
    changes: WaitingChanges
    coach: Coach
    door: Door
    idle: Idle
    controls: Controls
    asking: Asking

    def view(self, now: Millis) -> View:
        flow, source = self.flow, self.source
        phase, settings, pause = flow.phase, flow.settings, flow.pauses.shown
        round_, away = phase.on_show, self.roster.without_seats()
        free = self.guests.free_seats(flow.is_busy)
        seats = [self._seat(seat, seat in free, now) for seat in self.roster.seats.values()]
        refilled = source.ran_out and not (isinstance(phase, Betting) or source.discards_asked)
        return View(
            phase=Phase.PAUSED if pause and not pause.routine else _phase(phase),
            round=flow.rounds,
            settings=settings,
            rules=flow.rules,
            played_by=round_.rules if round_ else settings.rules,
            in_play=phase.round is not None,
            dealer=_dealer(round_) if round_ else HandView(),
            seats=tuple(seats),
            settled=tuple(_settled(seats, phase.last_round)) if phase.last_round else (),
            menu=self.asking.menu,
            away=tuple(self._away(player) for player in away),
            queue=self.guests.queue,
            requests=tuple(self.door.requests()),
            turned_away=tuple(self.door.turned_away.items()),
            allowed_addresses=self.door.allowed,
            takes_phones=any(seat.takes_phone for seat in self.roster.seats.values()),
            tournament=self.schedule.format.view(in_play=phase.round is not None),
            results=self.schedule.results,
            waiting=self.changes.waiting,
            waits_for_deal=flow.undo_window.is_holding,
            next_settings=self.changes.next_settings,
            deal_in=None if pause else seconds_left(now, phase.deal_at, shown=NEVER),
            turn=_turn(phase.round) if phase.round else None,
            just_played=phase.just_played(now) if isinstance(phase, RoundRunner) else None,
            last_press=self.controls.last_seat,
            pressing=any(one.is_tapping(now) for one in self.controls.gestures.values()),
            light=self.idle.light(now),
            failed_displays=self.roster.failed_displays,
            announcement=flow.announcement or (RAN_OUT if refilled else None),
            pause=pause,
            operator_paused=Cause.OPERATOR in flow.pauses,
            card_source=source.kind,
            cards_left=source.cards_left,
            shuffled=source.shuffled,
            shuffle_asked=source.shuffle_asked,
            discards_asked=source.discards_asked,
            card_for=source.card_for(phase.round),
            deal_notes=source.notes(round_),
            last_key=source.last_key(round_),
            awaits_key=source.awaits_key(phase.round) and Cause.OPERATOR not in flow.pauses,
            can_undo=flow.can_undo,
            moment=flow.moment,
        )

    def _away(self, player: Player) -> AwayPlayer:
        round_ = self.flow.phase.last_round
        box = round_.boxes.get(player.dealt_at) if round_ else None
        return AwayPlayer(
            name=self.roster.describe(player),
            chips=self.bank.chips(player),
            player=player.id,
            phone=player.phone,
            hands=_hands(box, round_, paid=True) if box and round_ else (),
            net=round_.net(player.dealt_at) if box and round_ else None,
        )

    def _seat(self, seat: Seat, free: bool, now: Millis) -> SeatView:
        phase, paused = self.flow.phase, bool(self.flow.pauses)
        number, player, gestures = seat.number, seat.player, self.controls.gestures[seat.number]
        runner = phase if isinstance(phase, RoundRunner) else None
        round_ = phase.on_show
        box = round_.boxes.get(number) if round_ and not player.newcomer else None
        bank = self.schedule.format.bank_of(player)
        chips = bank.chips(player) if bank.keeps_balances else None
        if box and runner:
            chips = None if box.wager.chips is None else bank.chips(player) - box.staked
        paid, unpaid = ((), ()) if runner else bank.side_bets(player)
        hinted = runner and player.coaching is Coaching.HINT and runner.situations().get(number)
        reviewed = player.coaching is Coaching.REVIEW and not player.newcomer
        return SeatView(
            seat=number,
            player=player.id,
            name=shown_name(player.name),
            has_played=self.bank.is_used(player),
            chips=chips,
            bet=bank.bet(player),
            bets=() if runner else tuple(bank.bets(player)),
            changing_bet=seat.is_changing_its_bet,
            ready=phase.is_ready(seat),
            prompt=gestures.prompt,
            question=gestures.question,
            phone=player.phone,
            on_phone=seat.on_phone,
            free_for_phone=free,
            leaving=seat.is_leaving,
            hands=_hands(box, round_, not runner) if box and round_ else (),
            focus=_focus(runner.round, number) if runner else None,
            insurance=box.insurance if box else 0,
            side_bets=_side_bets(box, round_) if box and round_ else (),
            next_side_bets=paid,
            unpaid_side_bets=unpaid,
            net=round_.net(number) if box and round_ and not runner else None,
            bar=gestures.bar(now),
            seconds_left=runner.seconds_left(number, now) if runner and not paused else None,
            entry=seat.menu.entry,
            page=seat.menu.page,
            language=seat.language(self.flow.settings),
            rebuys_left=bank.rebuys_left(player),
            bot=player.bot,
            coaching=player.coaching,
            best=self.coach.best(hinted) if hinted else None,
            review=self.coach.judge(round_, number) if reviewed and round_ else (),
            record=player.progress.record,
            drill=seat.menu.drill,
            slow=player.slow,
            notice=seat.notice,
            stuck=tuple(sorted(gestures.stuck)),
        )


def _settled(seats: list[SeatView], round_: Round) -> Iterator[SeatView]:
    for seat in seats:
        if box := round_.boxes.get(seat.seat):
            hands = seat.hands or _hands(box, round_, paid=True)
            chips = None if box.wager.chips is None else seat.chips
            net = round_.net(seat.seat)
            yield seat._replace(
                hands=hands,
                side_bets=_side_bets(box, round_),
                insurance=box.insurance,
                net=net,
                chips=chips,
            )


def _phase(phase: TablePhase) -> Phase:
    """A round in play shows as three phases, by what it is asking for."""
    if not isinstance(phase, RoundRunner):
        return phase.shown_as
    if phase.asked:
        return Phase.PLAYING
    request = phase.round.request
    draws = request == NeedCard() and len(phase.round.dealer) > 0
    dealers_turn = request is None or draws or isinstance(request, NeedHoleCard)
    return Phase.DEALER if dealers_turn else Phase.DEALING


def _turn(round_: Round) -> int | None:
    request = round_.request
    if isinstance(request, NeedMove) or (isinstance(request, NeedCard) and request.hand):
        return request.seat
    return None


def _focus(round_: Round, seat: int) -> int | None:
    request = round_.request
    if _turn(round_) != seat or not isinstance(request, NeedMove | NeedCard):
        return None
    # Until a split hand has its second card, the one before it stays in sight.
    return request.hand - isinstance(request, NeedCard)


def _dealer(round_: Round) -> HandView:
    dealer = round_.dealer
    return HandView((*dealer, *[None] * round_.hole_down), dealer.total, dealer.soft)


def _hands(box: Box, round_: Round, paid: bool) -> tuple[HandView, ...]:
    dealer, rules = round_.dealer, round_.rules
    nets = settle_hands(box, dealer, rules) if paid else [None] * len(box.hands)
    return tuple(
        HandView(tuple(hand), hand.total, hand.soft, hand.bet, hand.doubled, outcome, net)
        for hand, net in zip(box.hands, nets, strict=True)
        for outcome in [outcome_of(hand, dealer, rules) if paid else own_outcome(hand, rules)]
    )


def _side_bets(box: Box, round_: Round) -> tuple[SideBetView, ...]:
    is_dealt = box.wager.side_bets and len(box.dealt) > 1
    nets = settle_side_bets(box, round_.dealer, round_.rules) if is_dealt else {}
    return tuple(SideBetView(name, stake, nets.get(name)) for name, stake in box.wager.side_bets)
