"""Every prompt that a seat can be given."""

from upcard.blackjack.money import Money
from upcard.blackjack.requests import Move, NeedMove
from upcard.contract.message import Message
from upcard.contract.prompt import (
    HOLD_BOTH,
    HOLD_HIT,
    HOLD_STAND,
    MOVE_LABELS,
    TAP_DOUBLE,
    TAP_HIT,
    TAP_SPLIT,
    TAP_STAND,
    Action,
    Offer,
    Pause,
    Prompt,
    Topic,
)

YES, NO = Message("Yes"), Message("No")
_MENU = Offer(HOLD_BOTH, Message("Menu"), Action.OPEN_MENU)
_CLOSE = Offer(HOLD_BOTH, Message("Close"), Action.CLOSE_MENU)
_ASK_TO_VOID = Offer(HOLD_BOTH, Message("Void round"), Action.ASK_TO_VOID)
_CHANGE = Offer(TAP_HIT, Message("Change"), Action.NEXT_BET)
_NEXT = Offer(TAP_HIT, Message("Next"), Action.NEXT_ENTRY)
_VOID = Offer(TAP_HIT, Message("Void"), Action.VOID)
_NO = Offer(TAP_STAND, NO, Action.CLOSE_MENU)
_MOVES = {
    TAP_HIT: Move.HIT,
    TAP_STAND: Move.STAND,
    HOLD_HIT: Move.DOUBLE,
    HOLD_STAND: Move.SPLIT,
    HOLD_BOTH: Move.SURRENDER,
    TAP_DOUBLE: Move.DOUBLE,
    TAP_SPLIT: Move.SPLIT,
}

NOTHING = Prompt()
BET = Prompt(Topic.BET, (_CHANGE, Offer(TAP_STAND, Message("Ready"), Action.READY), _MENU))
READY = Prompt(Topic.BET, (_CHANGE, _MENU))
OUT = Prompt(Topic.BET, (Offer(TAP_STAND, Message("I'm in"), Action.READY), _MENU))
IN = Prompt(Topic.BET, (Offer(TAP_HIT, Message("Sit out"), Action.SIT_OUT), _MENU))
SIT_HERE = Prompt(Topic.SIT_HERE, (Offer(TAP_STAND, Message("Sit here"), Action.SIT_HERE),))
BUY_IN = Prompt(Topic.BUY_IN, (Offer(TAP_HIT, Message("Buy in"), Action.BUY_IN), _MENU))
MENU = Prompt(Topic.MENU, (_NEXT, Offer(TAP_STAND, Message("Choose"), Action.CHOOSE), _CLOSE))
PAIRING = Prompt(
    Topic.PAIRING, tuple(_CLOSE._replace(gesture=g) for g in (TAP_HIT, TAP_STAND, HOLD_BOTH))
)
INSURANCE = Prompt(
    Topic.INSURANCE, (Offer(TAP_HIT, YES, Move.INSURE), Offer(TAP_STAND, NO, Move.DECLINE))
)
VOID = Prompt(Topic.VOID, (_VOID, _NO))
# Yes is not on the button that chose the entry, so a double tap cannot give up the chips.
NEW_PLAYER = Prompt(Topic.NEW_PLAYER, (Offer(TAP_HIT, YES, Action.NEW_PLAYER), _NO))
# With no phone to key a card on, there must still be a way out of the round.
AWAITING_CARD = Prompt(offers=(_ASK_TO_VOID,))


def for_pause(pause: Pause, can_void: bool) -> Prompt:
    answers = ((TAP_HIT, pause.yes, Action.YES), (TAP_STAND, pause.no, Action.NO))
    offers = [Offer(gesture, label, action) for gesture, label, action in answers if label]
    return Prompt(Topic.PAUSE, (*offers, *[_ASK_TO_VOID] * can_void), serial=hash(pause))


def for_move(request: NeedMove, bet: Money, serial: int) -> Prompt:
    offers = (
        Offer(gesture, MOVE_LABELS[move], move, needs=bet * (move in request.unaffordable))
        for gesture, move in _MOVES.items()
        if move in request.moves + request.unaffordable
    )
    return Prompt(Topic.MOVE, tuple(offers), serial)
