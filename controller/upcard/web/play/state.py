"""What one guest's phone shows, in their language. It has nobody else's bet."""

from typing import Any

from upcard.blackjack.requests import Move
from upcard.contract.message import Amount, Listed, Message, Plural, Text
from upcard.contract.prompt import DRILLS, Action, Offer, Topic
from upcard.contract.trainer import CountQuestion, FlashCard
from upcard.contract.view import Guest, HandView, Phase, SeatView, View, Wish
from upcard.languages import LANGUAGES, Language, language, native_name
from upcard.runtime.app import App
from upcard.screens.compose import drills, real_chips, side_bets, tournament, trainer, words
from upcard.screens.compose.betting import is_all_in, last_result
from upcard.screens.compose.playing import insurance_question
from upcard.screens.model import Wording
from upcard.web.common.feed import State
from upcard.web.common.guest_words import (
    LOST,
    SIGN_UP,
    fullest,
    hand_json,
    side_bets_json,
    standings_json,
)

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
    dealer, hands = view.felt.dealer, seat.hands
    if isinstance(card := seat.menu.drill, FlashCard):
        dealer, hands = HandView((card.up,)), (trainer.flash_hand(card),)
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
        "says": [fullest(say, wording) for wording in _says(view, seat)],
        "notice": say(seat.notice or ""),
        "seconds": seat.seconds_left or view.deal_in,
        "turn": seat.prompt.in_round,
        "dealer": hand_json(say, dealer),
        "hands": [
            hand_json(say, hand)
            | {
                "bet": ""
                if seat.has_real_chips or not hand.bet
                else say(Message("Bet {chips}", chips=Amount(hand.bet))),
                "focus": i == seat.focus,
            }
            for i, hand in enumerate(hands)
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
        and {
            "call": fullest(say, tournament.call(contest)),
            "place": fullest(say, tournament.place(contest, own)) if own else "",
            "standings": standings_json(say, contest) if watches else [],
        },
        "menu": {
            "coach": seat.coach.coaching,
            "coaches": [[kind, say(text)] for kind, text in trainer.COACH_LABELS.items()],
            "record": [
                " · ".join(say(part[0]) for part in (row.left, row.middle, row.right) if part)
                for row in trainer.record_rows(seat.coach.record)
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
    label: Text = (
        Message("ALL IN")
        if is_all_in(seat._replace(betting=seat.betting._replace(bet=bet)))
        else ""
    )
    return {
        "bet": bet,
        "amount": say(Amount(bet)),
        "label": say(label),
        "chosen": bet == seat.betting.bet,
    }


def _says(view: View, seat: SeatView) -> tuple[Wording, Wording]:
    """A headline, and a line under it."""
    topic, contest = seat.prompt.topic, view.tournament
    if seat.phone.is_leaving:
        stands = Message("Your hand stands, and your chips are kept.")
        result = () if seat.net is None or seat.has_real_chips else words.verdict(seat, seat.net)
        return (Message("You have left"),), result or (stands,)
    if view.pause:
        return (view.pause.title,), (view.pause.text,)
    if topic in DRILLS:
        return _drill(seat)
    if not seat.phone.plays:
        return (words.seat_name(seat.seat),), (Message("Play with that seat's buttons."),)
    if topic is Topic.BUY_IN:
        return (Message("OUT OF CHIPS"),), (Message("No more buy-ins"),) * (
            seat.betting.rebuys_left == 0
        )
    if topic is Topic.BET:
        return _betting(view, seat)
    if contest and (view.phase in (Phase.BETTING, Phase.PODIUM) or not seat.hands):
        said = tournament.verdict(contest, contest.standing(seat.player.id))
        return (said,), tournament.winners(contest) if contest.over else words.going_on(view)
    return _in_a_round(view, seat)


def _betting(view: View, seat: SeatView) -> tuple[Wording, Wording]:
    bets = (Message("Place your bets"),)
    if seat.betting.unpaid_side_bets:
        return bets, (Message("No chips for a side bet"),)
    if seat.betting.ready:
        detail = tournament.NEEDS_ANOTHER if view.lacks_entrants else _news(view, seat)
        return (Message("READY"),), detail
    is_signing_up = view.tournament is not None and not view.tournament.has_begun
    return bets, (SIGN_UP,) if is_signing_up else _news(view, seat)


def _in_a_round(view: View, seat: SeatView) -> tuple[Wording, Wording]:
    if seat.prompt.topic is Topic.INSURANCE:
        return insurance_question(view, seat), ()
    if seat.prompt.topic is Topic.MOVE:
        return (Message("Your turn"),), ()
    ready = words.READY_FOR_NEXT if seat.betting.ready else ()
    if not seat.hands:
        return (Message("Sitting out"),), ready or words.going_on(view) or _news(view, seat)
    if seat.net is None:
        return words.going_on(view), ()
    if seat.has_real_chips:
        return real_chips.last_bets(view, seat)[1:], ready or real_chips.insurance(view, seat)
    return words.verdict(seat, seat.net), ready or trainer.review(seat)


def _news(view: View, seat: SeatView) -> Wording:
    return (not view.announcement and trainer.review(seat)) or last_result(view, seat)


def _drill(seat: SeatView) -> tuple[Wording, Wording]:
    match seat.menu.drill:
        case FlashCard() as card:
            score = Message(
                "{name}: {text}",
                name=drills.PRACTICE,
                text=trainer.practice_score(seat.coach.record),
            )
            return trainer.flash_verdict(card) or (Message("Your move?"),), (score,)
        case CountQuestion(guess, answered=False):
            asks = Message("Is the running count {count}?", count=trainer.signed(guess))
            return (asks,), (drills.HI_LO,)
        case CountQuestion() as asked:
            verdict, true, edge = trainer.count_answer(asked)
            return verdict, (Listed(true + edge),)
    return (drills.PRACTICE,), (drills.NO_CHART,)
