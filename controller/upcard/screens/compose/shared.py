"""A display that stands in for seats without one: the seat that is acting, or a row for each."""

from collections.abc import Callable, Sequence

from upcard.contract.message import Listed, Message
from upcard.contract.payout import initials
from upcard.contract.prompt import DRILLS, Topic
from upcard.contract.view import Phase, SeatView, View
from upcard.screens.compose import real_chips, side_bets, tournament, trainer, words
from upcard.screens.compose.betting import is_all_in, last_result
from upcard.screens.compose.dealer import dealer_screen, to_do
from upcard.screens.compose.seat import notice_for
from upcard.screens.model import (
    MOST_LISTED,
    Heading,
    Keys,
    Line,
    Lines,
    Listing,
    Paragraph,
    Screen,
    Stake,
    Wording,
    centred,
)

_TAKES_THE_DISPLAY = (
    Topic.VOID,
    Topic.NEW_PLAYER,
    Topic.MENU,
    Topic.LESSON,
    *DRILLS,
)
_ROWS_ABOVE_KEYS, _ROWS_UNDER_HEADING = 3, 4


def shared_screen(
    view: View, seats: Sequence[SeatView], own: Callable[[SeatView], Screen], is_dealers: bool
) -> Screen:
    if acting := _acting(view, seats):
        screen = _marked(own(acting), acting)
        if (
            isinstance(screen.body, Stake)
            and view.bets_are_secret
            and not acting.betting.is_changing
        ):
            screen = screen._replace(body=Lines((centred(Message("bet {chips}", chips="?")),)))
        if not (acting.buttons.bar or notice_for(acting)) and (win := _side_bet_win(seats)):
            screen = screen._replace(hint=centred(*win))
    else:
        screen = _for_all(view, seats, own, is_dealers)
    return screen._replace(language=_language(view, seats, acting, is_dealers))


def _language(
    view: View, seats: Sequence[SeatView], acting: SeatView | None, is_dealers: bool
) -> str:
    """That of the person who is acting, or else the one that all who read the display have."""
    if view.phase is Phase.BETTING and not view.pause:
        acting = acting or next(
            (seat for seat in seats if seat.seat == view.displays.last_press), None
        )
    if acting and not acting.player.is_computer:
        return acting.player.language
    read = {seat.player.language for seat in seats if not seat.player.is_computer}
    read |= {view.settings.language} if is_dealers and view.shoe.kind != "virtual" else set()
    return read.pop() if len(read) == 1 else view.settings.language


def _for_all(
    view: View, seats: Sequence[SeatView], own: Callable[[SeatView], Screen], is_dealers: bool
) -> Screen:
    if view.pause:
        return _paused(view, own(min(seats, key=lambda seat: seat.player.is_computer)), is_dealers)
    if view.phase is Phase.BETTING:
        return _betting(view, seats, is_dealers)
    playing = [seat for seat in seats if seat.hands]
    has_own_news = is_dealers and (view.felt.turn or real_chips.dealers_rows(view))
    if view.phase in (Phase.DEALER, Phase.PODIUM) or has_own_news or not playing:
        return dealer_screen(view)
    return _hands(view, playing)


def _acting(view: View, seats: Sequence[SeatView]) -> SeatView | None:
    latest_first = sorted(seats, key=lambda seat: seat.seat != view.displays.last_press)
    claims = [[s for s in latest_first if s.buttons.bar or s.prompt.topic in _TAKES_THE_DISPLAY]]
    if not view.pause:
        claims.append([seat for seat in seats if seat.seat == view.displays.just_played])
        claims.append(
            [seat for seat in seats if seat.prompt.in_round or seat.seat == view.felt.turn]
        )
    return next((claim[0] for claim in claims if claim), None)


def _name(seat: SeatView) -> Wording:
    short = (
        Message("CPU {seat}", seat=seat.seat)
        if seat.player.is_computer
        else words.seat_name(seat.seat)
    )
    return (*filter(None, [seat.player.name]), short)


def _marked(screen: Screen, seat: SeatView) -> Screen:
    if isinstance(header := screen.header, Heading):
        stake = () if header.stake == (words.seat_name(seat.seat),) else header.stake
        return screen._replace(header=header._replace(whose=_name(seat), stake=stake))
    if header.left[:1] == _name(seat)[:1]:
        return screen
    return screen._replace(header=Line(header.left or header.middle, right=_name(seat)))


def _paused(view: View, seats_own: Screen, is_dealers: bool) -> Screen:
    if not is_dealers:
        return seats_own
    dealers = dealer_screen(view)
    if not isinstance(dealers.body, Paragraph):
        return dealers
    return seats_own._replace(hint=dealers.hint) if view.dealing.notes else seats_own


def _betting(view: View, seats: Sequence[SeatView], is_dealers: bool) -> Screen:
    people = [seat for seat in seats if not seat.player.is_computer]
    # The labels are for whoever pressed last, or else for the first who has yet to bet.
    chooser = min(
        people, key=lambda s: (s.betting.ready, s.seat != view.displays.last_press), default=None
    )
    payouts = real_chips.dealers_rows(view)
    rows = dict(payouts) if is_dealers else {}
    rows |= {
        seat.seat: _bet_row(view, seat, payouts.get(seat.seat), seat is chooser) for seat in seats
    }
    listing = Listing(tuple(rows[number] for number in sorted(rows)))
    news = _trouble(seats) or (to_do(view) if is_dealers else ())
    called = tournament.call(view.tournament) if view.tournament else ()
    if view.lacks_entrants:
        called = tournament.NEEDS_ANOTHER
    if view.deal_in:
        both = (Message("{call} · {seconds}s", call=one, seconds=view.deal_in) for one in called)
        news = news or (*both, words.deal_in(view))
    news = news or (view.announcement.wording if view.announcement else ())
    header = centred(*news or called or (Message("Place your bets"),))
    keys = words.keys(chooser) if chooser else Keys("", "")
    if len(rows) <= _ROWS_ABOVE_KEYS:
        return Screen(header, listing, keys, _hint(view, chooser) if chooser else Line())
    labels = Line((keys.left,), right=(keys.right,))
    if len(rows) < MOST_LISTED:
        return Screen(header, listing, hint=labels)
    return Screen(header if news or not chooser else labels, listing)


def _bet_row(view: View, seat: SeatView, payout: Line | None, chooses: bool) -> Line:
    if seat.has_real_chips:
        is_in = (Message("IN"),) if seat.betting.ready or seat.player.is_computer else ()
        return Line(payout.left if payout else _name(seat), right=is_in)
    bets = words.amounts(seat.betting.bet)
    if seat.betting.side_bets:
        bets = tuple(Message("{bet}+", bet=one) for one in bets)
    own = view.tournament and view.tournament.standing(seat.player.id)
    if seat.prompt.topic is Topic.BUY_IN:
        state = [Message("out of chips"), Message("out")]
    elif view.tournament and view.tournament.has_begun and (not own or own.out):
        state = [Message("out")]
    elif view.bets_are_secret and (
        seat.betting.ready or seat.seat != view.displays.last_press or not seat.betting.is_changing
    ):
        state = [Message("READY") if seat.betting.ready else Message("bet {chips}", chips="?")]
    elif seat.betting.ready:
        state = [Message("READY {chips}", chips=bet) for bet in bets]
    elif is_all_in(seat):
        state = [Message("ALL IN")]
    else:
        state = [Message("bet {chips}", chips=bet) for bet in bets]
    name = (*_name(seat), str(seat.seat))
    if own:
        name = (Message("{place}. {name}", place=own.place, name=name[0]), *name)
    return Line(name, tuple(state), words.balance(seat), bold=chooses)


def _hint(view: View, seat: SeatView) -> Line:
    has_chosen = seat.betting.side_bets or seat.betting.unpaid_side_bets
    may_show = seat.betting.is_changing or not view.bets_are_secret
    if has_chosen and may_show and seat.seat == view.displays.last_press and not seat.betting.ready:
        return centred(*side_bets.choice(view, seat))
    if view.tournament and (own := view.tournament.standing(seat.player.id)):
        return centred(*tournament.place(view.tournament, own))
    if seat.net is None or seat.has_real_chips:
        return centred(*offer) if (offer := words.lesson_offer(seat)) else words.hold_both(seat)
    return centred(*trainer.review(seat) or _whose(seat, last_result(view, seat)))


def _trouble(seats: Sequence[SeatView]) -> Wording:
    return next((_whose(seat, (news,)) for seat in seats if (news := notice_for(seat))), ())


def _side_bet_win(seats: Sequence[SeatView]) -> Wording:
    """For as long as the winner's own display would show it. The latest is dealt last."""
    told = (seat for seat in reversed(seats) if seat.notice and seat.net is None)
    return next((_whose(seat, win) for seat in told if (win := side_bets.wins(seat))), ())


def _review(seats: Sequence[SeatView]) -> Wording:
    """There is room for one, so a mistake goes first."""
    coached = (seat for seat in seats if seat.coach.review)
    seat = max(coached, key=lambda seat: seat.coach.worst_mistake is not None, default=None)
    return _whose(seat, trainer.review(seat)) if seat else ()


def _whose(seat: SeatView, wording: Wording) -> Wording:
    names = (*_name(seat), str(seat.seat))
    return tuple(Message("{name}: {text}", name=n, text=text) for n in names for text in wording)


def _hands(view: View, seats: Sequence[SeatView]) -> Screen:
    rows = Listing(tuple(_hand_row(view, seat) for seat in seats))
    news = _side_bet_win(seats)
    says = to_do(view)[:1] or news or words.going_on(view)
    if view.phase is Phase.RESULTS:
        cards = (Message("Dealer: {cards}", cards=one) for one in words.card_list(view.felt.dealer))
        says = (*_review(seats), *cards)
    if len(seats) <= _ROWS_UNDER_HEADING:
        return Screen(
            Heading(words.dealer_shows(view.felt.dealer), (), ()), rows, hint=centred(*says)
        )
    header = Line(words.dealer_has(view.felt.dealer)[:1])
    if len(seats) < MOST_LISTED:
        return Screen(header, rows, hint=centred(*says))
    return Screen(centred(*news) if news else header, rows)


def _hand_row(view: View, seat: SeatView) -> Line:
    name, totals = (*_name(seat), str(seat.seat)), str(Listed(hand.total for hand in seat.hands))
    if seat.net is None:
        cards = words.card_list(seat.hands[0]) if len(seat.hands) == 1 else ()
        return Line(name, (*cards, ""), (totals,) if seat.hands[0].cards else ())
    if seat.has_real_chips:
        return real_chips.dealers_rows(view)[seat.seat]
    result = words.amounts(seat.net, signed=True) if seat.net else words.verdict(seat, seat.net)
    has = Message("bust") if all(hand.total > 21 for hand in seat.hands) else None
    has = Message("READY") if seat.betting.ready else has
    has = has or Message("has {totals}", totals=totals)
    won = [initials(bet.name) for bet in side_bets.won(seat)]
    why = (Listed([has, *won]), Listed([totals, *won])) if won else ()
    return Line(name, (*why, has, totals, ""), result)
