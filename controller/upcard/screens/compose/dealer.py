"""What the dealer's display says in each state."""

from upcard.blackjack.payouts import Outcome
from upcard.contract.message import Listed, Message
from upcard.contract.view import DEALER, Phase, View
from upcard.screens.compose import words
from upcard.screens.compose.words import OUTCOMES
from upcard.screens.model import Body, Line, Lines, Paragraph, Screen, Wording, centred


def dealer_screen(view: View) -> Screen:
    if view.pause:
        return words.paused(view.pause)
    shoe = Message("Shuffled") if view.shuffled else Message("{count} cards", count=view.cards_left)
    hits = view.rules.dealer_hits_soft_17
    rule = centred(Message("Must hit soft 17") if hits else Message("Must stand on all 17s"))
    body: Body
    hint = Line()
    if view.announcement:
        body = Paragraph(view.announcement.message)
    elif view.dealer.cards or view.phase is not Phase.BETTING:
        body, hint = words.cards_body(view.dealer), rule
    else:
        pays = centred(Message("pays {odds}", odds=view.rules.blackjack_pays))
        body = Lines((centred(OUTCOMES[Outcome.BLACKJACK], bold=True), pays, rule))
    if view.awaits_key:
        hint = centred(Message("Key it in on the panel"))
    elif view.card_source == "keyed" and None in view.dealer.cards:
        hint = centred(Message("Hole card goes face down"))
    if failed := view.failed_displays - {DEALER}:
        hint = centred(Message("Check display {numbers}", numbers=Listed(sorted(failed))))
    header = Line(left=(Message("DEALER"),), right=(shoe,))
    return Screen(header, body, centred(*_status(view), bold=True), hint)


def _status(view: View) -> Wording:
    if view.phase is Phase.BETTING:
        return (words.deal_in(view) if view.deal_in else Message("Place your bets"),)
    if view.phase is not Phase.RESULTS or not view.dealer.cards:
        return words.going_on(view)
    if words.has_blackjack(view.dealer):
        return (OUTCOMES[Outcome.BLACKJACK],)
    total = view.dealer.total
    return (Message("Dealer busts") if total > 21 else Message("Dealer has {total}", total=total),)
