"""What the dealer's display says in each state."""

from upcard.contract.view import DEALER, Phase, View
from upcard.screens.compose.words import cards_body, centred, going_on, has_blackjack, paused
from upcard.screens.model import Body, Line, Lines, Message, Screen, Wording


def dealer_screen(view: View) -> Screen:
    if view.pause:
        return paused(view.pause)
    shoe = "Shuffled" if view.shuffled else f"{view.cards_left} cards"
    header = Line(left=("DEALER",), right=(shoe,))
    body: Body
    hint = Line()
    if view.announcement:
        body = Message("", view.announcement)
    elif view.dealer.cards or view.phase is not Phase.BETTING:
        body, hint = cards_body(view.dealer), centred(_house_rule(view))
    else:
        pays = centred(f"pays {view.rules.blackjack_pays}")
        body = Lines((centred("BLACKJACK", bold=True), pays, centred(_house_rule(view))))
    if view.awaits_key:
        hint = centred("Key it in on the panel")
    elif view.cards == "keyed" and None in view.dealer.cards:
        hint = centred("Hole card goes face down")
    if view.blind - {DEALER}:
        hint = centred(f"Check display {', '.join(map(str, sorted(view.blind - {DEALER})))}")
    return Screen(header, body, centred(*_status(view), bold=True), hint)


def _house_rule(view: View) -> str:
    return "Must hit soft 17" if view.rules.dealer_hits_soft_17 else "Must stand on all 17s"


def _status(view: View) -> Wording:
    if view.phase is Phase.BETTING:
        return (f"Deal in {view.deal_in}" if view.deal_in else "Place your bets",)
    if view.phase is Phase.RESULTS and view.dealer.cards:
        if has_blackjack(view.dealer):
            return ("BLACKJACK",)
        return ("Dealer busts" if view.dealer.total > 21 else f"Dealer has {view.dealer.total}",)
    return going_on(view)
