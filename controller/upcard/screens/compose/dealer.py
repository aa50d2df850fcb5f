"""What the dealer's display says in each state."""

from upcard.blackjack.payouts import Outcome
from upcard.contract.fittings import DEALER
from upcard.contract.message import Listed, Message, Plural
from upcard.contract.view import Phase, View
from upcard.screens.compose import real_chips, words
from upcard.screens.compose.tournament import call, standings_screen
from upcard.screens.compose.words import OUTCOMES
from upcard.screens.model import (
    MOST_LISTED,
    Body,
    Line,
    Lines,
    Listing,
    Paragraph,
    Screen,
    Wording,
    centred,
)


def dealer_screen(view: View) -> Screen:
    if (rows := real_chips.dealers_listing(view)) and (view.shoe.shuffle_asked or not view.pause):
        return _paying(view, rows)
    if view.pause:
        return words.paused(view.pause)._replace(hint=centred(*view.dealing.notes[:1]))
    between_hands = view.phase is Phase.BETTING and not (view.announcement or to_do(view))
    if (
        view.tournament
        and view.tournament.has_begun
        and (between_hands or view.phase is Phase.PODIUM)
    ):
        return standings_screen(view, view.tournament)
    shoe: Message = Plural("Last card", "{count} cards", view.shoe.cards_left)
    shoe = Message("Shuffled") if view.shoe.shuffled else shoe
    hits = view.rules.dealer_hits_soft_17
    rule = (Message("Must hit soft 17") if hits else Message("Must stand on all 17s"),)
    body: Body
    hint: Wording = ()
    if view.announcement and (view.phase is Phase.BETTING or not view.felt.dealer.cards):
        body = Paragraph(view.announcement.message)
    elif view.felt.dealer.cards or view.phase is not Phase.BETTING:
        body = words.cards_body(view.felt.dealer)
        hint = call(view.tournament) if view.tournament else rule
        hint = view.announcement.wording if view.announcement else hint
    else:
        pays = centred(Message("pays {odds}", odds=view.rules.blackjack_pays))
        body = Lines((centred(OUTCOMES[Outcome.BLACKJACK], bold=True), pays, centred(*rule)))
        hint = call(view.tournament) if view.tournament else ()
    header = Line(left=(Message("DEALER"),), right=(shoe,))
    return Screen(header, body, centred(*_status(view), bold=True), centred(*to_do(view) or hint))


def _paying(view: View, rows: tuple[Line, ...]) -> Screen:
    header = Line(
        words.dealer_has(view.felt.dealer)[:1], right=(*words.card_list(view.felt.dealer), "")
    )
    says = to_do(view)
    if says and view.pause:
        header = centred(view.pause.title)
    if not says and (view.pause or view.phase is Phase.BETTING):
        says = (view.pause.title,) if view.pause else _status(view)
    if len(rows) < MOST_LISTED:
        return Screen(header, Listing(rows), hint=centred(*says))
    pressing = to_do(view) or view.pause or view.deal_in
    return Screen(centred(*says) if pressing else header, Listing(rows))


def to_do(view: View) -> Wording:
    if view.dealing.notes:
        return view.dealing.notes[:1]
    if failed := view.displays.failed - {DEALER}:
        return (Message("Check display {numbers}", numbers=Listed(sorted(failed))),)
    return (Message("Key it in on the panel"),) if view.dealing.awaits_key else ()


def _status(view: View) -> Wording:
    if view.phase is Phase.BETTING:
        return (words.deal_in(view) if view.deal_in else Message("Place your bets"),)
    if view.phase is not Phase.RESULTS or not view.felt.dealer.cards:
        return words.going_on(view)
    if words.has_blackjack(view.felt.dealer):
        return (OUTCOMES[Outcome.BLACKJACK],)
    return (words.dealer_result(view.felt.dealer),)
