"""What one guest's phone shows, in their language. It has nobody else's bet."""

from typing import Any

from upcard.blackjack.requests import Move
from upcard.contract.message import Amount, Listed, Message, Plural, Text
from upcard.contract.prompt import Action, Offer
from upcard.contract.view import Guest, Phase, SeatView, View, Wish
from upcard.languages import LANGUAGES, Language, language, native_name
from upcard.runtime.app import App
from upcard.web.common.feed import State
from upcard.web.common.guest_words import (
    LOST,
    SIGN_UP,
    fullest,
    hand_json,
    side_bets_json,
    standings_json,
)
from upcard.wording import coach, drills, results, side_bets, stakes, table, words
from upcard.wording.seat import seat_status
from upcard.wording.status import Activity, SeatStatus, Wording

# The page has controls of its own for what a seat's menu does.
_OF_THE_MENU = (Action.OPEN_MENU, Action.NEXT_ENTRY, Action.CHOOSE, Action.NEW_PLAYER)
_OF_THE_LESSON = (Action.OPEN_LESSON, Action.NEXT_PAGE)
ACTIONS: dict[str, Action | Move] = {
    one.name.lower().replace("_", "-"): one
    for one in (*Move, *Action)
    if one not in (*_OF_THE_MENU, *_OF_THE_LESSON, Action.SIT_HERE, Action.ASK_TO_VOID, Action.VOID)
}
_NAMES = {action: name for name, action in ACTIONS.items()}
_WORDS = {
    "title": Message("Take a seat"),
    "name": Message("Your name"),
    "language": Message("Language"),
    "join": Message("Play!"),
    "dealer": Message("Dealer"),
    "down": Message("face down"),
    "menu": Message("Menu"),
    "close": Message("Close"),
    "learn": Message("How to play"),
    "pair": Message("Become a host"),
    "leave": Message("Leave the table"),
    "give_up": Message("Leave the queue"),
    "coach": Message("Coach"),
    "practice": drills.PRACTICE,
    "lost": LOST,
}
_FORFEIT = Message("Leave? You will be out of the tournament.")


def is_known(view: View, phone: str) -> bool:
    phones = [seat.player.phone for seat in view.seats] + [guest.phone for guest in view.door.queue]
    phones += [one.player.phone for one in view.away]  # whom the host may seat again
    phones += [guest.phone for request in view.door.requests for guest in request.guests]
    return bool(phone) and phone in phones


def phone_state(app: App, view: View, phone: str, asked: str = "") -> State:
    """`asked` is the language for a phone that has not joined."""
    own = next((one for one in view.seats if phone and one.player.phone == phone), None)
    # One who has left sees their hand out, and is then back at the door.
    seat = None if own and own.phone.is_leaving and not _is_in_the_round(view, own) else own
    guest, waits_for = _waiting(view, phone)
    who = seat.player if seat else guest
    code = who.language if who else asked
    say = language(code := code if code in LANGUAGES else view.settings.language)
    state: State = {
        "role": "seated" if seat else "queued" if guest else "new",
        "known": is_known(view, phone),
        "run": app.run,
        "running": app.running,
        "language": code,
        "languages": [[one, native_name(one)] for one in LANGUAGES],
        "words": {key: say(text) for key, text in _WORDS.items()},
    }
    if seat:
        return state | _seated(say, view, seat)
    if guest:
        if guest not in view.door.queue:
            state["words"]["give_up"] = say(Message("Cancel"))
        return state | {"name": guest.name, "says": [say(waits_for), ""]}
    player = own or next((one for one in view.away if phone and one.player.phone == phone), None)
    says = _at_the_door(view, phone, has_chips=player is not None)
    return state | {"name": say(player.player.name if player else ""), "says": [say(says), ""]}


def _is_in_the_round(view: View, seat: SeatView) -> bool:
    return bool(seat.hands) and (view.in_play or view.phase is Phase.RESULTS)


def _waiting(view: View, phone: str) -> tuple[Guest | None, Text]:
    """This phone's guest, if they are queueing or have asked the host, and what to tell them."""
    for ahead, guest in enumerate(view.door.queue):
        if guest.phone == phone:
            return guest, _in_the_queue(view, ahead)
    for request in view.door.requests:
        for guest in request.guests:
            if guest.phone == phone:
                return guest, _asking(request.wish, guest)
    return None, ""


def _asking(wish: Wish, guest: Guest) -> Message:
    if wish is Wish.HANDOVER:
        return Message(
            "{name} is taken. If that is you, ask the host to approve this phone. "
            "If not, cancel and add an initial.",
            name=guest.name,
        )
    if wish is Wish.NEW_NAME:
        return Message("A new name means fresh chips, so ask the host to approve it.")
    return Message("Ask the host to let you in.")


def _at_the_door(view: View, phone: str, has_chips: bool) -> Text:
    if not view.door.takes_phones:
        return Message("This table has no seats for phones.")
    if why := dict(view.door.turned_away).get(phone):
        return why
    return Message("You are away from the table. Your chips are kept.") if has_chips else ""


def _in_the_queue(view: View, ahead: int) -> Message:
    if ahead < sum(seat.phone.is_free for seat in view.seats):
        return Message("You get a seat after this round.")
    if not ahead:
        return Message("The seats are full. You are next.")
    return Plural(
        "The seats are full. {count} guest is ahead of you.",
        "The seats are full. {count} guests are ahead of you.",
        ahead,
    )


def _seated(say: Language, view: View, seat: SeatView) -> State:
    offers = {
        one.action: one for one in seat.prompt.offers if seat.phone.plays and one.action in _NAMES
    }
    bets = seat.betting.bets if offers.pop(Action.NEXT_BET, None) else ()
    switches = view.rules.side_bets if offers.pop(Action.SIDE_BET, None) else ()
    status = seat_status(view, seat)
    if not seat.betting.ready:
        offers.pop(Action.SIT_OUT, None)
    contest = view.tournament
    own = contest and contest.standing(seat.player.id)
    is_in = own and not own.out and contest and not contest.over
    watches = not is_in and (view.phase in (Phase.BETTING, Phase.PODIUM) or not seat.hands)
    return {
        "name": say(seat.player.name),
        "seat": say(words.seat_name(seat.seat)),
        "chips": "" if seat.has_real_chips else say(Amount(seat.chips)),
        "says": [fullest(say, wording) for wording in _says(view, seat, status)],
        "notice": say(seat.notice or ""),
        "seconds": seat.seconds_left or view.deal_in,
        "turn": seat.prompt.in_round,
        "dealer": hand_json(say, status.dealer),
        "hands": [
            hand_json(say, hand)
            | {
                "bet": ""
                if seat.has_real_chips or not hand.bet
                else say(Message("Bet {chips}", chips=Amount(hand.bet))),
                "focus": i == seat.focus,
            }
            for i, hand in enumerate(status.hands)
        ],
        "side_bets": [] if switches or seat.menu.drill else side_bets_json(say, seat),
        "asks": {
            "switches": [_switch(say, view, seat, name) for name in switches],
            "question": seat.question,
            "guarded": seat.prompt.guarded,
            "offers": [_offer(say, offer, seat) for offer in offers.values()],
            "bets": [_bet(say, bet, seat) for bet in bets],
        },
        "tournament": contest
        and status.contest
        and {
            "call": fullest(say, status.contest.call),
            "place": fullest(say, status.place),
            "standings": standings_json(say, contest) if watches else [],
        },
        "menu": {
            "coach": seat.coach.coaching,
            "coaches": [[kind, say(text)] for kind, text in coach.COACH_LABELS.items()],
            "record": [
                " · ".join(say(part[0]) for part in row if part)
                for row in coach.record_rows(seat.coach.record)
            ],
            "leave": say(_FORFEIT if is_in else Message("Leave? Your chips are kept for you.")),
        },
    }


def _offer(say: Language, offer: Offer, seat: SeatView) -> dict[str, Any]:
    return {
        "action": _NAMES[offer.action],
        "label": say(offer.label),
        "best": offer.action is seat.coach.best,
        "refused": offer.refusal is not None,
    }


def _switch(say: Language, view: View, seat: SeatView, name: str) -> dict[str, Any]:
    return {
        "label": side_bets.title(name),
        "stake": "" if seat.has_real_chips else say(Amount(view.settings.side_bet)),
        "on": name in seat.betting.side_bets + seat.betting.unpaid_side_bets,
        "unpaid": name in seat.betting.unpaid_side_bets,
    }


def _bet(say: Language, bet: int, seat: SeatView) -> dict[str, Any]:
    label: Text = Message("ALL IN") if stakes.takes_every_chip(seat, bet) else ""
    return {
        "bet": bet,
        "amount": say(Amount(bet)),
        "label": say(label),
        "chosen": bet == seat.betting.bet,
    }


def _says(view: View, seat: SeatView, status: SeatStatus) -> tuple[Wording, Wording]:
    """A headline, and a line under it."""
    if seat.phone.is_leaving:
        stands = Message("Your hand stands, and your chips are kept.")
        result = None if seat.has_real_chips else results.result_of(view, seat)
        return (Message("You have left"),), result.total if result else (stands,)
    if status.activity in (Activity.PRACTISING, Activity.COUNTING):
        return _drill(status)
    if status.activity is not Activity.PAUSED and not seat.phone.plays:
        return (words.seat_name(seat.seat),), (Message("Play with that seat's buttons."),)
    return _in_the_game(view, seat, status)


def _in_the_game(view: View, seat: SeatView, status: SeatStatus) -> tuple[Wording, Wording]:
    news = status.news or coach.review(seat) or results.last_round(view, seat)
    match status.activity:
        case Activity.OUT_OF_CHIPS:
            return status.headline, status.question if seat.betting.rebuys_left == 0 else ()
        case Activity.BETTING:
            return _betting(view, seat, status, news)
        case Activity.SITTING_OUT:
            return status.headline, status.detail or news
        case Activity.WAITING | Activity.WATCHING_DEALER:
            return table.going_on(view), ()
        case Activity.PAID if seat.has_real_chips and status.result:
            return status.headline, status.detail or status.result.insurance
        case Activity.PAID:
            return status.headline, status.detail or coach.review(seat)
    first, *others = status.lines
    return first, others[0] if others else ()


def _betting(
    view: View, seat: SeatView, status: SeatStatus, news: Wording
) -> tuple[Wording, Wording]:
    bets = (words.PLACE_YOUR_BETS,)
    if seat.betting.unpaid_side_bets:
        return bets, (Message("No chips for a side bet"),)
    if seat.betting.ready:
        return (words.READY,), status.notices[-1] if view.lacks_entrants else news
    is_signing_up = status.contest is not None and not status.contest.has_begun
    return bets, (SIGN_UP,) if is_signing_up else news


def _drill(status: SeatStatus) -> tuple[Wording, Wording]:
    if status.activity is Activity.COUNTING and status.question:
        return (Message("Is the running count {count}?", count=status.progress[0]),), status.detail
    if status.activity is Activity.COUNTING:
        return status.headline, (Listed(row.text[0] for row in status.rows if row.text),)
    if not status.progress:
        return status.headline, status.detail
    score = Message("{name}: {text}", name=drills.PRACTICE, text=status.progress[0])
    return status.lines[0], (score,)
