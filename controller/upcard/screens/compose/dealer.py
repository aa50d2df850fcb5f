"""Lays out the table's status on the dealer's display."""

from upcard.blackjack.payouts import Outcome
from upcard.contract.message import Message, Plural
from upcard.contract.tournament import Standing, TournamentView
from upcard.contract.view import View
from upcard.screens.compose.parts import cards_body, first_notice, paragraph
from upcard.screens.model import MOST_LISTED, Body, Line, Lines, Listing, Paragraph, Screen, centred
from upcard.wording import hands, tournament, words
from upcard.wording.status import Focus, TableStatus, Wording


def dealer_screen(view: View, status: TableStatus) -> Screen:
    if status.settling:
        return _settling(view, status)
    if status.focus is Focus.PAUSE:
        return Screen(centred(*status.heading), paragraph(status), hint=centred(*status.chore))
    is_quiet = status.focus is Focus.BETS and not (status.news or status.chore)
    has_standings = view.tournament is not None and view.tournament.has_begun
    if view.tournament and has_standings and (is_quiet or status.focus is Focus.PODIUM):
        return _standings(view.tournament, status)
    return _felt(view, status)


def _felt(view: View, status: TableStatus) -> Screen:
    dealer = view.felt.dealer
    hits = view.rules.dealer_hits_soft_17
    rule = (Message("Must hit soft 17") if hits else Message("Must stand on all 17s"),)
    call = status.contest.call if status.contest else ()
    body: Body
    hint: Wording = ()
    if status.news and (status.focus is Focus.BETS or not dealer.cards):
        body = Paragraph(status.news[0])
    elif dealer.cards or status.focus is not Focus.BETS:
        body = cards_body(dealer)
        hint = status.news or first_notice(status) or call or rule
    else:
        blackjack = centred(hands.OUTCOMES[Outcome.BLACKJACK], bold=True)
        pays = centred(Message("pays {odds}", odds=view.rules.blackjack_pays))
        body = Lines((blackjack, pays, centred(*rule)))
        hint = first_notice(status) or call
    says = status.countdown or status.headline or status.question
    if status.focus is Focus.RESULTS and hands.has_blackjack(dealer):
        says = (hands.OUTCOMES[Outcome.BLACKJACK],)
    header = Line(left=(Message("DEALER"),), right=(_shoe(view),))
    return Screen(header, body, centred(*says, bold=True), centred(*status.chore or hint))


def _shoe(view: View) -> Message:
    if view.shoe.shuffled:
        return Message("Shuffled")
    return Plural("Last card", "{count} cards", view.shoe.cards_left)


def _settling(view: View, status: TableStatus) -> Screen:
    dealer = view.felt.dealer
    is_paused = status.focus is Focus.PAUSE
    header = Line(hands.dealer_has(dealer)[:1], right=(*hands.card_list(dealer), ""))
    if is_paused and status.chore:
        header = centred(*status.headline)
    pressing = status.chore or (status.headline if is_paused else status.countdown)
    rows = _settling_rows(status)
    hint = pressing or first_notice(status) or status.question
    if len(rows) < MOST_LISTED:
        return Screen(header, Listing(rows), hint=centred(*hint))
    return Screen(centred(*pressing) if pressing else header, Listing(rows))


def _settling_rows(status: TableStatus) -> tuple[Line, ...]:
    """Where there is room, each side bet has a row of its own."""
    rows = []
    for seat in status.settling:
        rows.append(Line(seat.without_side_bets))
        for bet in seat.side_bets:
            indented = tuple(f"  {name}" for name in bet.text)
            rows.append(Line(indented, right=bet.figure))
    if len(rows) > MOST_LISTED:
        rows = [Line(seat.in_one_row) for seat in status.settling]
    return tuple(rows)


def _standings(contest: TournamentView, status: TableStatus) -> Screen:
    assert status.contest is not None
    rows = tuple(_standing(one) for one in contest.standings)
    title = status.contest.winners or status.contest.call
    hint = status.countdown or first_notice(status)
    if status.focus is Focus.PODIUM:
        hint = (Message("Press to go on"),)
    if len(rows) >= MOST_LISTED:
        hint = ()
    return Screen(centred(*title), Listing(rows), hint=centred(*hint))


def _standing(one: Standing) -> Line:
    names = tournament.names_of(one)
    left = tuple(Message("{place}. {name}", place=one.place, name=name) for name in names)
    return Line(left, (Message("out"), "") if one.out else (), words.amounts(one.chips))
