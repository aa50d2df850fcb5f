"""What a guest reads on the simulator's page, in their language. The workbench stays English."""

from typing import Any

from upcard.blackjack.requests import Move
from upcard.contract.fittings import DEALER
from upcard.contract.message import Message, Text
from upcard.contract.prompt import MOVE_LABELS
from upcard.contract.view import Light, View
from upcard.languages import language
from upcard.web.common.guest_words import LOST, felt_print
from upcard.wording.words import seat_name

DARK = Message("The display is dark.")
_BUTTONS = {
    move.word: MOVE_LABELS[move] for move in (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT)
}
_BUTTONS["both"] = Message("both")


def page_words(view: View, powered: bool) -> dict[str, Any]:
    say = language(view.settings.language)
    pods = {seat.seat: _pod(seat_name(seat.seat), seat.player.language) for seat in view.seats}
    return {
        "status": {
            "text": say(
                _status(view) if powered else Message("The power is off. See “Log and faults”.")
            ),
            "urgent": not powered or view.displays.light is Light.DARK,
        },
        "words": {
            "language": view.settings.language,
            "lost": say(LOST),
            "print": "\n".join(map(say, felt_print(view.rules))),
            "pods": pods | {DEALER: _pod(Message("Dealer"), view.settings.language)},
        },
    }


def _pod(name: Message, code: str) -> dict[str, Any]:
    say = language(code)
    return {
        "language": code,
        "name": say(name),
        "buttons": {button: say(label) for button, label in _BUTTONS.items()},
        "lamp": [say(Message("Lamp off")), say(Message("Lamp on"))],
    }


def _status(view: View) -> Text:
    if view.displays.light is Light.DARK:
        return Message("The table is asleep. Press any button.")
    if view.pause:
        return Message("{title}. {text}", title=view.pause.title, text=view.pause.text)
    if view.dealing.card_for:
        return Message("Card for {whom}", whom=view.dealing.card_for.message)
    if view.round == 0 and view.deal_in is None:
        return Message("To play, press any seat's right, red button.")
    return view.announcement.message if view.announcement else ""
