"""What the panel is told of the table."""

import shutil
from functools import cache
from importlib.metadata import version
from typing import Any

from upcard.blackjack.money import to_number
from upcard.config.schema import USUAL_ROUNDS
from upcard.contract.commands import Reply
from upcard.contract.public import public_view
from upcard.contract.records import to_plain
from upcard.contract.trainer import Scorecard
from upcard.contract.view import AwayPlayer, RequestView, SeatView, View, Wish
from upcard.runtime.app import App
from upcard.screens.render.fonts import drawable
from upcard.web.common.feed import State
from upcard.web.panel.dealing import dealing
from upcard.web.panel.tournament import entry, results, tournament
from upcard.wording.coach import hand_name

_MOST_MISSED = 5
_FOR_FRESH_CHIPS = {Reply.APPROVE: "Give fresh chips", Reply.DENY: "Deny"}
_ANSWERS = {
    Wish.HANDOVER: {Reply.APPROVE: "Hand over", Reply.DENY: "Deny"},
    Wish.CROWD: {
        Reply.APPROVE: "Let in",
        Reply.ALLOW_ADDRESS: "Always allow this address",
        Reply.DENY: "Deny all from there",
    },
    Wish.NEW_NAME: _FOR_FRESH_CHIPS,
    Wish.NEW_PLAYER: _FOR_FRESH_CHIPS,
}


def table_state(app: App, view: View) -> State:
    """A seat's bet goes only in the public view, which leaves out a secret one."""
    real_chips = view.settings.physical_chips
    return {
        "view": to_plain(public_view(view)),
        "can_void": view.in_play,
        "dealing": dealing(view),
        "blackjack_pays": view.felt.rules.blackjack_pays,
        "held": view.operator_paused,
        "running": app.running,
        "players": [_player(app, view, seat) for seat in view.seats],
        "away": [_away(one, real_chips) for one in view.away],
        "requests": [_request(one) for one in view.door.requests],
        "allowed_addresses": view.door.allowed_addresses,
        "queue": [{"id": guest.phone, "name": guest.name} for guest in view.door.queue],
        "buy_in": to_number(view.newest_settings.buy_in),
        "real_chips": real_chips,
        "usual_rounds": USUAL_ROUNDS,
        "tournament": tournament(view),
        "results": results(view),
        "waiting": [
            {"number": one.number, "text": str(one.message)} for one in view.changes.waiting
        ],
        "waits_for_deal": view.changes.waits_for_deal,
        "facts": app.persistence.facts_stored,
        "health": _health(app),
    }


def _player(app: App, view: View, seat: SeatView) -> dict[str, Any]:
    return {
        "player": seat.player.id,
        "played": seat.player.has_played,
        "undrawable": bool(seat.player.name) and not drawable(str(seat.player.name)),
        "record": _record(seat.coach.record),
        "entry": entry(view, seat),
        "takes_phone": seat.seat in app.config.for_phones,
        "on_phone": seat.phone.plays,
        "free_for_phone": seat.phone.is_free,
    }


def _away(away: AwayPlayer, real_chips: bool) -> dict[str, Any]:
    chips = None if real_chips else to_number(away.chips)
    return {"name": str(away.player.name), "chips": chips, "player": away.player.id}


def _request(request: RequestView) -> dict[str, Any]:
    labels = _ANSWERS[request.wish]
    answers = [{"action": reply, "label": label} for reply, label in labels.items()]
    return {"number": request.number, "text": str(request.message), "answers": answers}


def _record(record: Scorecard) -> dict[str, Any]:
    missed = [str(hand_name(cell)) for cell in record.missed[:_MOST_MISSED]]
    own = {"accuracy": record.accuracy, "cost": to_number(record.cost), "missed": missed}
    return record._asdict() | own


def _health(app: App) -> dict[str, Any]:
    health, wiring = app.health, app.config.wiring
    displays = [
        {"name": display.name.capitalize(), "trouble": trouble and str(trouble.begins)}
        for number, display in wiring.displays.items()
        for trouble in [health.displays.get(number)]
    ]
    shoe = {"text": str(health.shoe or "The shoe answers"), "bad": bool(health.shoe)}
    broker = app.broker and app.broker.status
    return {
        "displays": displays,
        "shoe": shoe if wiring.shoe else None,
        "broker": broker and {"text": broker.text, "bad": not broker.is_healthy},
        "books": health.books,
        "disk_free": shutil.disk_usage(app.folder).free if app.folder.exists() else 0,
        "version": _version(),
    }


@cache
def _version() -> str:
    return version("upcard")
