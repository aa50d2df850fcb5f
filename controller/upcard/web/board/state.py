"""What the big screen shows, in the table's language. It has no secret bet and no phone's hash."""

from typing import Any

from upcard.blackjack.money import CHIP, Money
from upcard.contract.message import Amount, Message, Plural, Text
from upcard.contract.prompt import Topic
from upcard.contract.tournament import Result, TournamentView
from upcard.contract.view import HandView, Phase, SeatView, View
from upcard.languages import Language, language
from upcard.runtime.app import App
from upcard.storage.leaderboard import Winnings
from upcard.web.common.evening import Scores
from upcard.web.common.feed import State
from upcard.web.common.guest_words import (
    ALL_TABLES,
    LONG_SUM,
    LOST,
    SIGN_UP,
    chips_sum,
    felt_print,
    fullest,
    hand_json,
    leaders_json,
    side_bets_json,
    standings_json,
    tone,
)
from upcard.wording import results, side_bets, tournament, words
from upcard.wording.status import Focus, Wording
from upcard.wording.table import table_status

MOST_LEADERS, MOST_ON_SHEET = 7, 20
_LONG_BET = 10_000 * CHIP  # from here up, it is rounded down to a few characters
_WORDS = {
    "dealer": Message("Dealer"),
    "down": Message("face down"),
    "join": Message("Take a seat"),
    "evening": Message("This evening"),
    "thanks": Message("Thanks for playing!"),
    "final": Message("Final standings"),
    "out": Message("out"),
    "sound": Message("Sound"),
    "floor": ALL_TABLES,
    "lost": LOST,
}


def board_state(app: App) -> State:
    view = app.loop.view
    say, contest = language(view.settings.language), view.tournament
    printed = dict(zip(("pays", "rule"), felt_print(view.rules), strict=True))
    anyone_ready = any(seat.betting.ready and not seat.player.is_computer for seat in view.seats)
    # The last round's cards lie until someone is ready for the next.
    swept = view.phase is Phase.PODIUM or (view.phase is Phase.BETTING and anyone_ready)
    return {
        "running": app.running,
        "stored": [app.run, app.persistence.facts_stored],
        "language": view.settings.language,
        "words": {key: say(text) for key, text in (_WORDS | printed).items()},
        "round": {"number": view.round, "idle": not (view.in_play or anyone_ready)},
        "says": [fullest(say, wording) for wording in _says(view)],
        "has_side_bets": bool(view.rules.side_bets),
        "paused": view.phase is Phase.PAUSED,
        "seconds": view.deal_in,
        "dealer": hand_json(say, HandView() if swept else view.felt.dealer),
        "seats": [
            _seat(
                say,
                view,
                seat._replace(hands=(), side_bets=(), net=None, insurance=0) if swept else seat,
            )
            for seat in view.seats
            if _is_taken(view, seat)
        ],
        "tournament": contest and _tournament(say, view, contest),
        "has_floor": app.broker is not None,
        "door": {"queue": say(_queue(len(view.door.queue)))} if view.door.takes_phones else None,
    }


def scores_json(view: View, scores: Scores) -> State:
    say = language(view.settings.language)
    sheet = _leaders(say, scores.last_evening[:MOST_ON_SHEET])
    if scores.ended_after and not sheet and view.results and not view.settings.physical_chips:
        sheet = _finalists(say, view.results[-1])  # the evening had only tournaments
    return {
        "standings": _leaders(say, scores.standings[:MOST_LEADERS]),
        "ended_after": scores.ended_after,
        "sheet": sheet,
    }


def _leaders(say: Language, best_first: list[Winnings]) -> list[dict[str, Any]]:
    return leaders_json(say, [(one.player, one.seat, one.won, one.rounds) for one in best_first])


def _finalists(say: Language, result: Result) -> list[dict[str, Any]]:
    return [
        {
            "place": one.place,
            "name": say(tournament.name_of(one)),
            "chips": say(chips_sum(one.chips)),
            "rounds": "",
            "tone": "",
        }
        for one in result.standings
    ]


def _queue(length: int) -> Text:
    return (
        Plural("{count} guest is waiting", "{count} guests are waiting", length) if length else ""
    )


def _says(view: View) -> tuple[Wording, Wording]:
    """A headline, and a line under it."""
    status = table_status(view)
    if status.focus is Focus.PAUSE:
        title, text = status.lines
        stopped = Message("{title}. {text}", title=words.PAUSED, text=title[0])
        return (stopped,) if status.heading else title, text
    if status.focus is not Focus.BETS:
        return status.headline, status.news
    if status.notices:
        return status.question, status.news or status.notices[0]
    if status.contest and not status.contest.has_begun:
        return status.question, status.news or (SIGN_UP,)
    if status.contest and status.contest.is_decisive:
        return status.contest.call, status.news or status.question
    return status.question, status.news or ((Message("Shuffled"),) if view.shoe.shuffled else ())


def _tournament(say: Language, view: View, contest: TournamentView) -> dict[str, Any]:
    about = tournament.contest(view)
    assert about is not None
    lines = zip(standings_json(say, contest), contest.standings, strict=True)
    return {
        "call": fullest(say, about.call),
        "decisive": about.is_decisive,
        "podium": view.phase is Phase.PODIUM,
        "standings": [line | {"chips": say(chips_sum(one.chips))} for line, one in lines],
    }


def _is_taken(view: View, seat: SeatView) -> bool:
    if seat.hands or seat.betting.ready:
        return True
    if view.tournament and view.tournament.has_begun:
        own = view.tournament.standing(seat.player.id)
        return own is not None and not own.out
    return bool(seat.player.name or seat.player.has_played) and not seat.phone.is_free


def _seat(say: Language, view: View, seat: SeatView) -> dict[str, Any]:
    return {
        "seat": seat.seat,
        "name": say(seat.player.name or words.seat_name(seat.seat)),
        "bot": seat.player.is_computer,
        "chips": "" if seat.has_real_chips else say(chips_sum(seat.chips)),
        "says": say(_status(view, seat)),
        "paid": seat.net is not None,
        "tone": tone(seat.net),
        "ready": seat.betting.ready and not view.in_play,
        "turn": seat.seat == view.felt.turn or seat.prompt.in_round,
        "seconds": seat.seconds_left,
        "bet": _next_bet(say, view, seat),
        "side_bets": side_bets_json(say, seat),
        "side_bets_won": _side_bets_won(say, seat),
        "side_bets_lost": say(_side_bets_lost(seat)),
        "hands": [
            hand_json(say, hand)
            | {
                "bet": _stake(say, hand.bet) if view.in_play and not seat.has_real_chips else "",
                "doubled": hand.doubled,
                "focus": i == seat.focus,
            }
            for i, hand in enumerate(seat.hands)
        ],
    }


def _stake(say: Language, bet: Money) -> str:
    return say(Amount(bet, short=bet >= _LONG_BET))


def _side_bets_won(say: Language, seat: SeatView) -> str:
    chips = sum(bet.net or 0 for bet in side_bets.won(seat))
    if not chips or seat.has_real_chips:
        return ""
    return say(Amount(chips, signed=True, short=chips >= _LONG_BET))


def _side_bets_lost(seat: SeatView) -> Text:
    """With the result, which would otherwise not match the hand."""
    all_lost = seat.side_bets and all((bet.net or 0) < 0 for bet in seat.side_bets)
    return Message("Side bets lost") if all_lost and seat.net is not None else ""


def _next_bet(say: Language, view: View, seat: SeatView) -> str:
    if view.in_play or seat.hands or seat.has_real_chips or seat.prompt.topic is Topic.BUY_IN:
        return ""
    if view.bets_are_secret:
        return "?" if seat.betting.ready else ""
    return _stake(say, seat.betting.bet)


def _status(view: View, seat: SeatView) -> Text:
    if result := results.result_of(view, seat):
        is_long = not seat.has_real_chips and abs(seat.net or 0) >= LONG_SUM
        return result.total[-1] if is_long else result.total[0]
    if not view.in_play and seat.betting.ready:
        return Message("READY")
    if seat.prompt.topic is Topic.BUY_IN:
        return Message("OUT OF CHIPS")
    if not view.in_play:
        return ""
    if not seat.hands:
        return Message("Sitting out")
    if seat.insurance:
        return Message("INSURED")
    return Message("ALL IN") if not seat.has_real_chips and seat.chips < CHIP else ""
